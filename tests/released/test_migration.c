/* A database that the released program wrote is read as it is, and migrated whole or not at all. */
#include "released/released.h"
#include "review/notes.h"

#include <signal.h>
#include <sqlite3.h>
#include <sys/wait.h>
#include <unistd.h>

static int add_row(void *out, int count, char **values, char **names) {
    (void)names;
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%c", values[i] ? values[i] : "NULL", i + 1 < count ? '|' : '\n');
    return 0;
}

static Buffer ask(const char *query) {
    sqlite3 *db;
    Buffer out = {0};
    assert_int_equal(sqlite3_open(DB, &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, query, add_row, &out, NULL), SQLITE_OK);
    sqlite3_close(db);
    return out;
}

static void assert_answer(const char *query, const char *expected) {
    Buffer answer = ask(query);
    assert_slice(buffer_slice(&answer), expected);
    buffer_free(&answer);
}

/* All that version 1 holds, but for whether note 1 is resolved. */
#define CONTENTS                                                                                   \
    "PRAGMA integrity_check; SELECT id, version, side, resolved AND id > 1, whole, line, "         \
    "start_byte,"                                                                                  \
    " end_line, end_byte, path, head, hex(quote), hex(text) FROM notes;"                           \
    "SELECT id, digest, hex(numbers), hex(text) FROM versions; SELECT * FROM viewed;"              \
    "SELECT * FROM sqlite_sequence"
#define STATE "PRAGMA user_version; SELECT resolved FROM notes WHERE id = 1"
#define SCHEMA "SELECT sql FROM sqlite_master ORDER BY name"

TEST(reading_and_failed_writes_change_nothing) {
    run(RELEASED "make-repository");
    put_back_database();
    run("twain --notes && twain --reviews && twain --review --notes && twain --since-review &&"
        "! twain --resolve-note 99 2>&1 && ! twain --reply 99 x 2>&1 && cmp " DB " " RELEASED
        "review.db");
}

TEST(the_first_write_keeps_everything) {
    run(RELEASED "make-repository && twain --add-note seen.txt:1 fresh");
    Buffer schema = ask(SCHEMA);
    put_back_database();
    Buffer before = ask(CONTENTS);
    run("twain --notes=json >../before && twain --reopen-note 1 && twain --notes=json | cmp - "
        "../before");
    assert_answer(STATE, "2\n0\n");
    assert_answer(CONTENTS, buffer_text(&before));
    assert_answer(SCHEMA, buffer_text(&schema));
    assert_prints("twain --import-notes ../before", "0 imported\n");
    buffer_free(&before);
    buffer_free(&schema);
}

/* SQLite lets its system calls be replaced, so the process can die at each of its writes in turn.
 */
static size_t writes_left;

static ssize_t write_or_die(int fd, const void *bytes, size_t count, int64_t at) {
    if (writes_left-- == 0)
        raise(SIGKILL);
    return pwrite(fd, bytes, count, (off_t)at);
}

static bool resolve_until_write(size_t writes) {
    sqlite3_vfs *system = sqlite3_vfs_find(NULL);
    writes_left = writes;
    system->xSetSystemCall(system, "pwrite64", (sqlite3_syscall_ptr)write_or_die);
    system->xSetSystemCall(system, "pwrite", (sqlite3_syscall_ptr)write_or_die);
    return note_resolve(&(Review){database_new(), {.repo = repo_new()}, NULL}, 1, true, NULL);
}

TEST(a_kill_at_any_write_loses_nothing) {
    run(RELEASED "make-repository");
    put_back_database();
    Buffer before = ask(CONTENTS);
    size_t kills = 0;
    for (int status = 1; status != 0; kills++) {
        put_back_database();
        pid_t child = fork();
        if (child == 0)
            _exit(!resolve_until_write(kills));
        assert_int_equal(waitpid(child, &status, 0), child);
        assert_true(status == 0 || WTERMSIG(status) == SIGKILL);
        assert_prints("twain --notes=quickfix | wc -l", "8\n");
        assert_answer(STATE, status == 0 ? "2\n1\n" : "1\n0\n");
        assert_answer(CONTENTS, buffer_text(&before));
    }
    buffer_free(&before);
    if (kills == 1)
        skip(); /* this SQLite writes by some other call */
    assert_true(kills > 10);
}

TEST(its_notes_show_in_the_review_of_their_branch) {
    static const char count[] = "twain --review main.. --notes=json | wc -l";
    run(RELEASED "make-repository && git branch -m topic &&"
                 "git branch main $(git commit-tree -m Root $(git mktree </dev/null)) && git "
                 "replace --graft topic main");
    put_back_database();
    assert_prints(count, "8\n");
    run("git replace -d HEAD && git reset -q --soft main && git commit -qam Rewritten");
    assert_prints(count, "8\n");
    run("twain --finish-round main.. && twain --reply 1 still");
    assert_prints(count, "9\n");
    assert_contains(output_of("twain --reviews"), "7 open notes of 8");
    run("git checkout -qb other main && git commit -q --allow-empty -m Other");
    assert_prints(count, "0\n");
}

TEST(a_large_file_that_was_kept_whole_is_followed_and_freed) {
    run(RELEASED "make-repository && seq -f 'noted line %%g of the text' 200000 >noted.txt");
    put_back_database();
    assert_answer(
        "DELETE FROM notes WHERE id > 1; DELETE FROM versions WHERE id NOT IN (SELECT version FROM "
        "notes);"
        "UPDATE notes SET path = CAST('noted.txt' AS BLOB), side = 1, whole = 1, resolved = 0, "
        "line = 150000,"
        " end_line = 150000, start_byte = 0, end_byte = 29, text = CAST('far' AS BLOB),"
        " quote = CAST('noted line 150000 of the text' AS BLOB);"
        "WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up LIMIT 200000)"
        " UPDATE versions SET numbers = x'', text = (SELECT CAST(group_concat('noted line ' || n ||"
        " ' of the text' || char(10), '') AS BLOB) FROM up)",
        "");
    assert_prints("sed -i 1,500d noted.txt && twain --notes=quickfix", "noted.txt:149500:1: far\n");
    run("twain --delete-note 1 && test $(wc -c <" DB ") -lt 200000");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(reading_and_failed_writes_change_nothing),
        SCRATCH_TEST(the_first_write_keeps_everything),
        SCRATCH_TEST(a_kill_at_any_write_loses_nothing),
        SCRATCH_TEST(its_notes_show_in_the_review_of_their_branch),
        SCRATCH_TEST(a_large_file_that_was_kept_whole_is_followed_and_freed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
