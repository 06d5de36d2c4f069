/* Notes in real repositories: commands, exports and storage faults. */
#include "base/limits.h"
#include "review/commands.h"
#include "review/viewed.h"
#include "support/support.h"

#include <pthread.h>
#include <signal.h>
#include <sqlite3.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static Review review;
static Error error;
static Buffer output;
static int64_t id;

static void open_review(void) {
    review = (Review){database_new(), {.repo = repo_new()}, NULL};
}

static void close_review(void) {
    database_free(review.database);
    repo_free(review.git.repo);
}

static int enter(void **state) {
    int status = scratch_enter(state);
    run("git init -q -b main; seq -f 'línea %%g here' 9 >a.c; git add .; git commit -qm one");
    open_review();
    return status;
}

static int leave(void **state) {
    close_review();
    buffer_free(&output);
    return scratch_leave(state);
}

static bool add(const char *where, const char *text) {
    return note_add_at(&review, (NoteRequest){.where = where, .text = slice_of(text)}, &id, &error);
}

static const char *listed(NotesFormat format) {
    buffer_clear(&output);
    assert_true(notes_export(&review, format, false, &output, &error));
    return buffer_text(&output);
}

static size_t count_notes(void) {
    Notes notes = {0};
    assert_true(notes_list(&review, &notes, &error));
    size_t count = notes.len;
    notes_free(&notes);
    return count;
}

TEST(follows_amend_rebase_and_rename) {
    assert_true(add("a.c:5:7-7", "why?\nsay"));
    assert_contains(listed(NOTES_JSON),
                    "{\"id\":1,\"path\":\"a.c\",\"line\":5,\"col\":7,\"end_line\":5,\"end_col\":7,"
                    "\"state\":\"active\",\"quote\":\"5\",\"text\":\"why?\\nsay\",");
    run("sed -i 's/línea 5/row 5/' a.c; git commit -qa --amend -m one; git branch side;"
        "sed -i 1d a.c; git commit -qam two; git checkout -q side; echo z >>a.c;"
        "git commit -qam three; git rebase -q main; mv a.c b.c");
    assert_string_equal(listed(NOTES_QUICKFIX), "b.c:4:5: [file guessed] why? say\n");
    run("git add -A; git commit -qm four; git reflog expire --expire=now --all; git gc -q "
        "--prune=now;"
        "sed -i 's/row 5/row x/' b.c");
    assert_string_equal(listed(NOTES_QUICKFIX), "b.c:4:1: [outdated] why? say\n");
    run("git checkout -q b.c; mkdir sub");
    assert_int_equal(chdir("sub"), 0);
    assert_string_equal(listed(NOTES_QUICKFIX), "../b.c:4:5: why? say\n");
    run("git rm -q ../b.c");
    assert_string_equal(listed(NOTES_QUICKFIX), "../a.c:5:1: [outdated] why? say\n");
}

TEST(markdown_shows_words_in_their_line) {
    write_file("f", SLICE("one `two` three\n"));
    assert_true(add("f:1:5-9", "why"));
    assert_string_equal(
        listed(NOTES_MARKDOWN),
        "### `f:1:5-9` (note 1) on `` `two` ``\n\n```\none `two` three\n```\n\n> why\n\n");
}

TEST(markdown_keeps_code_in_its_fence) {
    write_file("x:`y.md", SLICE("\xEF\xBB\xBF````\033\r\n"));
    assert_true(add("x:`y.md:1", "```\nopen"));
    assert_string_equal(
        listed(NOTES_MARKDOWN),
        "### `` x:`y.md:1 `` (note 1)\n\n`````md\n````^[\n`````\n\n> ```\n> open\n\n");
}

TEST(bad_input_and_reading_create_nothing) {
    static const char *const rows[][2] = {
        {"a.c", "expected FILE"},    {"a.c:0", "no line 0"},       {"a.c:10", "no line 10"},
        {"a.c:1:3-2", "no columns"}, {"a.c:1:1-13", "no columns"}, {"gone:1", "No such"},
        {"../out:1", "outside"},     {".git/HEAD:1", "outside"},   {"bin:1", "binary"}};
    run("echo x >../out; head -c 9 /dev/zero >bin");
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        assert_false(add(rows[i][0], "x"));
        assert_contains(error.text, rows[i][1]);
    }
    assert_false(add("a.c:1", " \n"));
    buffer_add_repeat(&output, 'x', LIMIT_NOTE_BYTES + 1);
    assert_false(add("a.c:1", buffer_text(&output)));
    assert_contains(error.text, "64 KiB");
    assert_false(note_resolve(&review, 1, true, &error));
    assert_string_equal(listed(NOTES_JSON), "");
    assert_int_equal(review_stamp(&review), 0);
    run("test ! -e .git/twain");
}

TEST(edits_deletes_restores_and_marks) {
    WholeNote undo;
    assert_true(add("a.c:1", "one") && database_may_have_changed(review.database, 0));
    assert_false(database_may_have_changed(review.database, review_stamp(&review)));
    run("test \"$(stat -c %%a .git/twain " DB " | xargs)\" = '700 600'");
    assert_true(note_edit(&review, 1, SLICE("uno"), &error) &&
                note_resolve(&review, 1, true, &error));
    assert_true(note_delete(&review, 1, &undo, &error) && add("a.c:2", "two") && id == 2);
    assert_true(note_restore(&review, &undo, &error));
    whole_note_free(&undo);
    assert_string_equal(listed(NOTES_QUICKFIX), "a.c:1:1: [resolved] uno\na.c:2:1: two\n");
    ViewedMarks marks = {0};
    for (uint64_t digest = 1; digest <= 3; digest++)
        assert_true(viewed_set(&review, SLICE("a"), -digest, true, &error));
    assert_true(viewed_set(&review, SLICE("a"), UINT64_MAX, false, &error));
    assert_true(viewed_list(&review, &marks, &error));
    assert_true(viewed_has(&marks, SLICE("a"), UINT64_MAX - 1));
    assert_false(viewed_has(&marks, SLICE("a"), UINT64_MAX));
    vec_free(&marks);
}

TEST(a_mailed_patch_needs_no_repository) {
    run("rm -rf .git");
    NoteDraft draft = {.path = SLICE("src/far.c"),
                       .side = SIDE_NEW,
                       .version = {SLICE("}\n}\n"), (const uint32_t[]){7, 300}},
                       .range = range_of_lines(300, 300),
                       .text = SLICE("hm")};
    assert_true(note_add(&review, &draft, &id, &error));
    assert_string_equal(listed(NOTES_QUICKFIX), "src/far.c:300:1: hm\n");
    run("test -f ~/.local/state/twain/review.db");
}

static void assert_refused_untouched(const char *message) {
    run("cp -r .git/twain before");
    assert_false(add("a.c:1", "x"));
    assert_contains(error.text, message);
    assert_false(notes_export(&review, NOTES_JSON, false, &output, &error));
    run("diff -r before .git/twain && rm -r before");
}

TEST(newer_and_foreign_files_are_refused) {
    sqlite3 *db;
    assert_true(add("a.c:1", "x"));
    sqlite3_open(DB, &db);
    sqlite3_exec(db, "PRAGMA journal_mode = WAL; PRAGMA user_version = 3", NULL, NULL, NULL);
    sqlite3_close(db);
    assert_refused_untouched("schema version 3");
    write_file(DB, SLICE("x"));
    assert_refused_untouched("not twain's");
}

static void assert_succeeded(pid_t child) {
    int status = -1;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
}

static void kill_self(__attribute__((unused)) int number) {
    raise(SIGKILL);
}

/* Adds the longest note there can be, while no file may grow past `size`. */
static bool add_large_within(rlim_t size) {
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){size, size});
    buffer_add_repeat(&output, 'x', LIMIT_NOTE_BYTES);
    return add("a.c:1", buffer_text(&output));
}

TEST(writers_race_and_die) {
    pid_t children[4];
    for (size_t i = 0; i < COUNT_OF(children); i++)
        if ((children[i] = fork()) == 0)
            _exit(!(add("a.c:1", "x") && add("a.c:2", "y")));
    for (size_t i = 0; i < COUNT_OF(children); i++)
        assert_succeeded(children[i]);
    assert_int_equal(count_notes(), 8);
    /* SIGXFSZ strikes in the middle of a commit; the handler makes it a SIGKILL. */
    for (rlim_t size = 8 * KIB; size <= 64 * KIB; size *= 2) {
        pid_t child = fork();
        if (child == 0) {
            signal(SIGXFSZ, kill_self);
            _exit(add_large_within(size));
        }
        int status;
        assert_true(waitpid(child, &status, 0) == child && WTERMSIG(status) == SIGKILL);
        assert_int_equal(count_notes(), 8);
    }
    assert_true(add("a.c:1", "after"));
}

static void *add_second(void *is_added) {
    *(bool *)is_added = add("a.c:2", "y");
    return NULL;
}

TEST(a_look_during_another_threads_turn_reports_a_change) {
    assert_true(add("a.c:1", "x"));
    uint64_t stamp = review_stamp(&review);
    sqlite3 *holder;
    assert_int_equal(sqlite3_open(DB, &holder), SQLITE_OK);
    assert_int_equal(sqlite3_exec(holder, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    assert_false(database_may_have_changed(review.database, stamp));
    pthread_t writer;
    bool is_added = false;
    assert_int_equal(pthread_create(&writer, NULL, add_second, &is_added), 0);
    bool is_reported = false;
    for (int looks = 0; !is_reported && looks < 5000; looks++) {
        sqlite3_sleep(1);
        is_reported = database_may_have_changed(review.database, stamp);
    }
    sqlite3_close(holder);
    pthread_join(writer, NULL);
    assert_true(is_reported && is_added);
}

TEST(full_and_read_only_disks) {
    enum { NOBODY = 65534 };
    assert_true(add("a.c:1", "x"));
    pid_t child = fork();
    if (child == 0) {
        signal(SIGXFSZ, SIG_IGN);
        _exit(add_large_within(48 * KIB) || !strstr(error.text, "review.db"));
    }
    assert_succeeded(child);
    run("chmod a+rx ..; chmod 555 .git/twain; chmod 444 " DB);
    if ((child = fork()) == 0) {
        Notes notes = {0};
        _exit((geteuid() == 0 && setuid(NOBODY) != 0) || !notes_list(&review, &notes, &error) ||
              notes.len != 1 || note_resolve(&review, 1, true, &error) ||
              !strstr(error.text, "read-only"));
    }
    assert_succeeded(child);
}

#define REPO_TEST(name) cmocka_unit_test_setup_teardown(name, enter, leave)

int main(void) {
    const struct CMUnitTest tests[] = {
        REPO_TEST(follows_amend_rebase_and_rename),
        REPO_TEST(markdown_shows_words_in_their_line),
        REPO_TEST(markdown_keeps_code_in_its_fence),
        REPO_TEST(bad_input_and_reading_create_nothing),
        REPO_TEST(edits_deletes_restores_and_marks),
        REPO_TEST(a_mailed_patch_needs_no_repository),
        REPO_TEST(newer_and_foreign_files_are_refused),
        REPO_TEST(writers_race_and_die),
        REPO_TEST(a_look_during_another_threads_turn_reports_a_change),
        REPO_TEST(full_and_read_only_disks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
