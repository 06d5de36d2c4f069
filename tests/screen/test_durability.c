/* Typed text is never lost, and reading alone writes nothing. */
#include "screen/fixtures.h"

#include <signal.h>
#include <unistd.h>

TEST(plain_paging_creates_nothing_but_past_searches) {
    make_repository();
    run("find . ~ | sort >../before");
    Term *term = view("git diff | twain");
    press(term, "tz}ol", "there are no notes");
    quit(term);
    assert_true(holds("find . ~ | sort | cmp - ../before"));
    term = view("git diff | twain");
    press(term, "/bravo\r", "match 1/");
    quit(term);
    assert_prints("find . ~ -type f | grep -cvxFf ../before", "1\n");
}

TEST(a_confirmed_note_survives_being_killed) {
    make_repository();
    Term *term = page("");
    press(term, ".+ckept\r", "note saved");
    term_signal(term, SIGKILL);
    assert_int_equal(term_wait_exit(term), 128 + SIGKILL);
    assert_contains(listed(), "kept");
    assert_prints("find .git/twain -perm /077", "");
}

TEST(a_hang_up_saves_what_was_being_typed) {
    make_repository();
    Term *term = page("");
    press(term, ".+chalf a thought", "half a thought");
    term_hang_up(term);
    term_wait_exit(term);
    assert_contains(listed(), "(unfinished) half a thought");
}

TEST(a_hang_up_under_git_saves_it_too) {
    make_repository();
    Term *term = view("git -c core.pager=twain diff");
    press(term, ".+chalf a thought", "half a thought");
    term_hang_up(term);
    term_wait_exit(term);
    assert_contains(listed(), "(unfinished) half a thought");
}

/* Closing a terminal sends two: the shell's and the kernel's. Fifty are sure to meet the saving. */
static void hang_up_repeatedly(Term *term) {
    run("pid=$(cat ../pid); kill -HUP $pid; for i in $(seq 50); do kill -HUP $pid; done 2>&1; :");
    assert_int_equal(term_wait_exit(term), 128 + SIGHUP);
}

TEST(further_hang_ups_do_not_cut_the_saving_short) {
    make_repository();
    Term *term = view("echo $$ >../pid; exec twain");
    press(term, ".+chalf a thought", "half a thought");
    hang_up_repeatedly(term);
    assert_contains(listed(), "half a thought");
}

TEST(a_hang_up_saves_what_the_editor_had_written) {
#ifdef __SANITIZE_THREAD__
    skip(); /* it holds a signal back until waitpid returns, and that waits for the signal */
#endif
    make_repository();
    write_file("../editor", SLICE("echo half a thought >\"$1\"; echo editing; exec sleep 999\n"));
    Term *term = view("echo $$ >../pid; EDITOR='sh ../editor' exec twain");
    press(term, ".+C", "editing");
    hang_up_repeatedly(term);
    assert_contains(listed(), "half a thought");
}

TEST(two_viewers_write_at_once) {
    make_repository();
    Term *left = page("");
    Term *right = page("");
    press(left, ".cfrom the left", "from the left");
    press(right, ".+cfrom the right", "from the right");
    term_send(left, "\r");
    term_send(right, "\r");
    wait_for(left, "note saved");
    wait_for(right, "note saved");
    press(left, "g", "note: from the right");
    press(right, "g", "note: from the left");
    quit(left);
    quit(right);
}

TEST(a_read_only_store_keeps_the_typed_text) {
    make_repository();
    run("twain --add-note b.txt:1 earlier && chmod -R a-w .git/twain");
    /* Root may write anywhere, until it gives that right up. */
    const char *as_user = geteuid() == 0 ? "setpriv --bounding-set=-dac_override" : "";
    if (!holds("%s true", as_user))
        skip();
    Term *term = term_start(80, 24, "%s twain", as_user);
    wait_for(term, "%");
    press(term, ".+cprecious\r", "not saved");
    wait_for(term, "note on line 40: precious");
    run("chmod -R u+w .git/twain");
    press(term, "\r", "note saved");
    quit(term);
    assert_contains(listed(), "precious");
}

TEST(text_that_a_full_disk_refused_is_printed_on_exit) {
    make_repository();
    Term *term = view("ulimit -f 1; twain");
    press(term, ".+cprecious\r", "not saved");
    term_send(term, CTRL_C);
    quit(term);
    assert_contains(term_screen(term), "could not be saved:\na.txt:40: precious");
}

TEST(a_newer_store_is_left_untouched) {
    make_repository();
    /* SQLite keeps the schema's version in bytes 60 to 63. */
    run("twain --add-note b.txt:1 earlier && cd .git/twain &&"
        "printf '\\177' | dd of=review.db bs=1 seek=63 conv=notrunc 2>&1 && cp review.db ~");
    Term *term = view_stream("twain");
    wait_for(term, "newer");
    press_until(term, ".", current_has(term, "alpha 40") && !term_shows(term, "newer"));
    press(term, "x", "newer");
    assert_lacks(term_screen(term), "✓");
    quit(term);
    assert_true(holds("cmp .git/twain/review.db ~/review.db"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(plain_paging_creates_nothing_but_past_searches),
        TERM_TEST(a_confirmed_note_survives_being_killed),
        TERM_TEST(a_hang_up_saves_what_was_being_typed),
        TERM_TEST(a_hang_up_under_git_saves_it_too),
        TERM_TEST(further_hang_ups_do_not_cut_the_saving_short),
        TERM_TEST(a_hang_up_saves_what_the_editor_had_written),
        TERM_TEST(two_viewers_write_at_once),
        TERM_TEST(a_read_only_store_keeps_the_typed_text),
        TERM_TEST(text_that_a_full_disk_refused_is_printed_on_exit),
        TERM_TEST(a_newer_store_is_left_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
