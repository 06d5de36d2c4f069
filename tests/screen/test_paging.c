/* When twain opens its viewer, what it reads, and how it leaves. */
#include "screen/fixtures.h"

#include <unistd.h>

TEST(empty_input_exits_silently) {
    Term *term = term_start(80, 24, ": | twain && : | twain --paging=always");
    expect_exit(term, 0);
    assert_slice(term_raw(term), "");
}

TEST(one_screen_is_printed_and_stays) {
    run("echo 'a = one' >old; echo 'a = two' >new; diff -u old new >patch; :");
    Term *term = term_start(80, 24, "echo before; twain <patch && echo after");
    expect_exit(term, 0);
    assert_true(row_has(term, 0, "before"));
    assert_contains(term_screen(term), "1 + a = two\nafter\n");
    assert_int_equal(look_of(term, "two").bg, ADDED_WORD);
    assert_int_equal(look_of(term, "after").bg, TERM_DEFAULT);
}

TEST(the_prompt_must_fit_too) {
    Term *term = term_start(80, 24, "seq 23 | twain");
    expect_exit(term, 0);
    assert_string_equal(term_row(term, 0), "1");
    quit(view("seq 24 | twain"));
}

TEST(a_long_diff_that_folds_to_one_screen_is_still_paged) {
    Term *term = view("seq 500 >Cargo.lock; diff -u /dev/null Cargo.lock | twain");
    wait_for(term, "folded: lock file");
    press(term, "z", "5 + 5");
    quit(term);
}

TEST(paging_never_prints_into_the_scrollback) {
    make_pair();
    Term *term = term_start(80, 24, "twain --paging=never --mechanical=plain old new");
    expect_exit(term, 0);
    assert_contains(term_scrollback(term), "10 + line 10 edited.\n");
    assert_contains(term_screen(term), "300 + line 300 edited.\n");
}

TEST(paging_always_leaves_the_screen_as_it_was) {
    Term *term = view("echo before; echo short | twain --paging=always");
    wait_for(term, "short");
    quit(term);
    assert_contains(term_screen(term), "before\n\n");
    assert_lacks(term_screen(term), "short");
}

TEST(input_is_shown_as_it_arrives) {
    int fifo = open_fifo();
    feed(fifo, "--- a/f\n+++ b/f\n@@ -1,3 +1,3 @@\n first\n");
    Term *term = view_stream("twain <input");
    wait_for(term, "first");
    wait_for(term, "reading...");
    feed(fifo, "-a = one\n+a = t");
    press(term, "h", "one line down");
    term_send(term, "q");
    feed(fifo, "wo\n last\n");
    wait_until(term, look_of(term, "two").bg == ADDED_WORD);
    close(fifo);
    wait_for(term, "100%");
    quit(term);
}

TEST(slow_short_input_is_printed_in_the_end) {
    int fifo = open_fifo();
    feed(fifo, "early\n");
    Term *term = view_stream("twain <input");
    feed(fifo, "late\n");
    close(fifo);
    expect_exit(term, 0);
    assert_contains(term_screen(term), "early\nlate\n");
}

TEST(the_end_key_follows_input_until_interrupted) {
    int fifo = open_fifo();
    feed(fifo, output_of("seq -f 'early %g' 100"));
    Term *term = view_stream("twain <input");
    press(term, "G", "Ctrl-C stops");
    wait_for(term, "early 100");
    feed(fifo, "late\n");
    wait_for(term, "late");
    press(term, CTRL_C, "h help");
    quit(term);
    close(fifo);
}

TEST(quitting_never_drains_the_producer) {
    quit(view_stream("yes | twain"));
    quit(view_stream("twain -- yes"));
    quit(view_stream("{ seq 5000000 && touch drained; } | twain"));
    assert_true(holds("test ! -e drained"));
}

TEST(alone_it_shows_the_uncommitted_changes) {
    make_repository();
    run("git add b.txt");
    Term *term = view("cd src && twain");
    wait_for(term, "+ alpha 40 changed.");
    press(term, "J", "+ bravo 40 changed.");
    quit(term);
    term = term_start(80, 24, "git reset -q --hard && twain");
    expect_exit(term, 0);
    assert_contains(term_screen(term), "no uncommitted changes");
}

TEST(alone_outside_a_repository_it_shows_the_usage) {
    Term *term = term_start(100, 150, "twain");
    expect_exit(term, 2);
    assert_true(was_sent(term, "Usage:"));
}

TEST(a_command_is_shown) {
    make_pair();
    Term *term = page("-- diff -u old new");
    wait_for(term, "10 + line 10 edited.");
    press(term, "G", "100%");
    quit(term);
}

TEST(it_is_gits_pager) {
    make_repository();
    Term *term = view("git -c core.pager=twain log -p");
    wait_until(term, row_has(term, 0, "Second"));
    wait_until(term, look_of(term, "edited").bg == ADDED_WORD);
    press(term, "G", "100 + charlie 100.");
    wait_until(term, row_has(term, 0, "First") && row_has(term, 0, "src/c.txt"));
    quit(term);
}

TEST(other_text_keeps_its_colours) {
    Term *term = view("printf 'plain \\033[31mred\\033[m\\n' | twain --paging=always");
    wait_until(term, look_of(term, "red").fg == 1);
    assert_int_equal(look_of(term, "plain").fg, TERM_DEFAULT);
    quit(term);
}

TEST(a_missing_file_gets_one_line) {
    Term *term = term_start(80, 24, "twain absent");
    expect_exit(term, 2);
    assert_slice(term_raw(term), "twain: absent: No such file or directory\r\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(empty_input_exits_silently),
        TERM_TEST(one_screen_is_printed_and_stays),
        TERM_TEST(the_prompt_must_fit_too),
        TERM_TEST(a_long_diff_that_folds_to_one_screen_is_still_paged),
        TERM_TEST(paging_never_prints_into_the_scrollback),
        TERM_TEST(paging_always_leaves_the_screen_as_it_was),
        TERM_TEST(input_is_shown_as_it_arrives),
        TERM_TEST(slow_short_input_is_printed_in_the_end),
        TERM_TEST(the_end_key_follows_input_until_interrupted),
        TERM_TEST(quitting_never_drains_the_producer),
        TERM_TEST(alone_it_shows_the_uncommitted_changes),
        TERM_TEST(alone_outside_a_repository_it_shows_the_usage),
        TERM_TEST(a_command_is_shown),
        TERM_TEST(it_is_gits_pager),
        TERM_TEST(other_text_keeps_its_colours),
        TERM_TEST(a_missing_file_gets_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
