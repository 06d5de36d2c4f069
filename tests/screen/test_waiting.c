/* No key and no frame waits for git or for a lock. Nothing here is timed: git stalls, or the lock
 * is held, until the test lets go, and the keys must work meanwhile. */
#include "screen/fixtures.h"

#include <sqlite3.h>

#define SLOWLY "PATH=~/bin:$PATH "

/* Makes ~/bin/git stall, if its arguments fit the shell's `pattern`, until ~/go exists. */
static void stall_git(const char *pattern) {
    Buffer script = {0};
    buffer_printf(&script,
                  "case \"$*\" in %s) echo $$ >>~/stalled;"
                  "until [ -e ~/go ] || [ ! -e ~/stalled ]; do sleep 0.05; done ;; esac",
                  pattern);
    install_git(buffer_text(&script));
    buffer_free(&script);
}

/* Whether the first to stall still does, and so was not waited out. */
static bool git_stalls(void) {
    return holds("test -s ~/stalled && kill -0 $(head -n 1 ~/stalled)");
}

static void browse(Term *term) {
    press(term, "G", "charlie 80 changed");
    press(term, "g/bravo 40\r", "match 1/");
    press(term, "h", "one line down");
    press_until(term, "qg", term_shows(term, "alpha 40 changed"));
}

TEST(keys_work_while_git_does_not_answer_at_all) {
    make_repository();
    run("git diff >../patch");
    stall_git("*");
    Term *term = view(SLOWLY "twain ../patch");
    wait_until(term, git_stalls());
    browse(term);
    assert_true(git_stalls());
    quit(term);
}

TEST(a_key_calls_off_the_wait_for_a_blob) {
    make_repository();
    stall_git("*cat-file*");
    Term *term = view(SLOWLY "twain");
    press(term, ".O", "Ctrl-C");
    wait_until(term, git_stalls());
    browse(term);
    assert_true(git_stalls());
    run("touch ~/go");
    press(term, ".Og", "alpha 1.");
    quit(term);
}

TEST(a_key_that_waits_for_a_filtered_refresh_keeps_its_turn) {
    make_repository();
    run("touch ~/go");
    stall_git("*' diff'*");
    Term *term = view(SLOWLY "twain");
    press(term, "&bravo 40\r", "&bravo 40");
    run("rm ~/go; : >~/stalled");
    press(term, "gS", "U undoes it");
    press(term, "U", "reading...");
    run("touch ~/go");
    wait_for(term, "undone");
    quit(term);
}

TEST(the_editor_does_not_open_after_another_key) {
    make_repository();
    stall_git("*cat-file*");
    Term *term = view(SLOWLY "EDITOR='touch ~/opened; :' twain");
    press(term, ".e", "finding the file");
    browse(term);
    run("touch ~/go");
    press(term, ".Og", "alpha 1.");
    quit(term);
    assert_false(holds("test -e ~/opened"));
}

TEST(a_note_is_saved_though_git_stalls_until_the_end) {
    make_repository();
    stall_git("*cat-file*");
    Term *term = view("git diff | " SLOWLY "twain");
    press(term, ".+cprecious\r", "saving");
    browse(term);
    assert_true(git_stalls());
    quit(term);
    assert_string_equal(listed(), "a.txt:40:1: precious\n");
}

TEST(a_note_that_only_git_could_place_is_not_filed_under_a_guess) {
    make_repository();
    run("git show >../patch && echo rewritten >a.txt");
    stall_git("*cat-file*");
    Term *term = view(SLOWLY "twain ../patch");
    press(term, ".+cprecious\r", "saving");
    quit(term);
    assert_contains(term_screen(term), "could not be saved:\na.txt:20: precious");
    assert_string_equal(listed(), "");
}

TEST(keys_work_while_a_reload_stalls) {
    make_repository();
    Term *term = view("mkdir ~/bin; " SLOWLY "twain");
    stall_git("*diff*");
    press(term, "r", "reloading");
    wait_until(term, git_stalls());
    browse(term);
    assert_true(git_stalls());
    quit(term);
}

TEST(writing_does_not_wait_for_the_search_for_renamed_files) {
    make_repository();
    run("git checkout -qb other && for i in $(seq 3); do echo $i >other$i; done &&"
        "git add other* && git commit -qm Other &&"
        "for i in $(seq 3); do twain --add-note other$i:1 away; done && git checkout -q @~");
    stall_git("*diff-index*|*rev-list*|*ls-files*");
    Term *term = view(SLOWLY "twain");
    wait_until(term, git_stalls());
    press(term, "x", "1/3 viewed");
    press(term, ".+cmine\r", "note: mine");
    assert_true(git_stalls());
    quit(term);
}

static sqlite3 *lock_notes(void) {
    sqlite3 *db;
    run("twain --add-note a.txt:40 earlier");
    assert_int_equal(sqlite3_open(".git/twain/review.db", &db), SQLITE_OK);
    assert_int_equal(sqlite3_exec(db, "BEGIN EXCLUSIVE", NULL, NULL, NULL), SQLITE_OK);
    return db;
}

TEST(keys_work_while_the_notes_are_locked) {
    make_repository();
    sqlite3 *lock = lock_notes();
    Term *term = page("");
    browse(term);
    press(term, ".+cmine\r", "saving");
    press(term, "G", "charlie 80 changed");
    assert_false(was_sent(term, "locked")); /* which it says once it has waited in vain */
    sqlite3_close(lock);
    press_until(term, "g", term_shows(term, "note: earlier") && term_shows(term, "note: mine"));
    quit(term);
}

TEST(quitting_under_a_lock_shows_what_could_not_be_saved) {
    make_repository();
    sqlite3 *lock = lock_notes();
    Term *term = page("");
    press(term, ".+cprecious\r", "saving");
    quit(term);
    sqlite3_close(lock);
    assert_contains(term_screen(term), "could not be saved:\na.txt:40: precious");
}

TEST(a_short_diff_is_printed_under_a_lock_with_a_warning) {
    make_repository();
    sqlite3 *lock = lock_notes();
    Term *term = term_start(200, 40, "git diff a.txt | twain");
    expect_exit(term, 0);
    sqlite3_close(lock);
    assert_contains(term_screen(term), "alpha 80 changed");
    assert_contains(term_screen(term), "notes are not shown: another program has locked");
}

TEST(a_mark_may_be_stored_after_its_file_has_left_the_view) {
    make_repository();
    sqlite3 *lock = lock_notes();
    Term *term = page("--watch");
    press_for_current(term, "}}}", "c.txt");
    press(term, "x", "saving");
    run("git checkout -q b.txt src/c.txt");
    wait_gone(term, "c.txt");
    sqlite3_close(lock);
    wait_for(term, "note: earlier");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(keys_work_while_git_does_not_answer_at_all),
        TERM_TEST(a_key_calls_off_the_wait_for_a_blob),
        TERM_TEST(a_key_that_waits_for_a_filtered_refresh_keeps_its_turn),
        TERM_TEST(the_editor_does_not_open_after_another_key),
        TERM_TEST(a_note_is_saved_though_git_stalls_until_the_end),
        TERM_TEST(a_note_that_only_git_could_place_is_not_filed_under_a_guess),
        TERM_TEST(keys_work_while_a_reload_stalls),
        TERM_TEST(writing_does_not_wait_for_the_search_for_renamed_files),
        TERM_TEST(keys_work_while_the_notes_are_locked),
        TERM_TEST(quitting_under_a_lock_shows_what_could_not_be_saved),
        TERM_TEST(a_short_diff_is_printed_under_a_lock_with_a_warning),
        TERM_TEST(a_mark_may_be_stored_after_its_file_has_left_the_view),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
