/* When the input or the machine fails, what was read stays viewable and the cause is named. */
#include "screen/fixtures.h"

#include <unistd.h>

static void browse_and_leave_in_trouble(Term *term) {
    press_until(term, "gj", strcmp(term_row(term, 0), "2") == 0);
    term_send(term, "q");
    expect_exit(term, 2);
}

TEST(the_producer_is_killed) {
    Term *term = view_stream("twain -- sh -c 'seq 100; kill -9 $$'");
    wait_for(term, "ended by a signal");
    browse_and_leave_in_trouble(term);
}

TEST(the_producer_fails) {
    Term *term = view_stream("twain -- sh -c 'seq 100; echo it broke >&2; exit 3'");
    wait_for(term, "status 3: it broke");
    browse_and_leave_in_trouble(term);
    assert_contains(term_screen(term), "it broke");
}

TEST(the_pipe_ends_inside_a_hunk) {
    make_pair();
    Term *term = view("diff -u old new | head -n 43 | twain");
    press(term, "G", "truncated");
    quit(term);
}

TEST(the_producer_stalls) {
    Term *term = view_stream("twain -- sh -c 'seq 100; exec sleep 999'");
    press(term, "G", "Ctrl-C stops");
    press_until(term, "g", strcmp(term_row(term, 0), "1") == 0);
    quit(term);
}

TEST(the_producer_never_ends) {
    Term *term = view_stream("yes endless | twain");
    press(term, "G", "Ctrl-C stops");
    press(term, CTRL_C, "h help");
    press(term, "g", " line 1 ");
    quit(term);
}

TEST(the_disk_fills_while_spilling) {
    Term *term = view_stream("seq 3000000 | { ulimit -f 6000; twain; }");
    press(term, "G", "File too large");
    browse_and_leave_in_trouble(term);
}

TEST(memory_runs_out) {
    if (!holds("ulimit -v 60000; ASAN_OPTIONS= twain --version 2>&1"))
        skip(); /* a sanitizer needs terabytes of address space */
    Term *term = view_stream("{ seq 100; head -c 70000000 /dev/zero | tr '\\0' x; echo; } |"
                             "{ ulimit -v 60000; twain; }");
    press(term, "G", "out of memory");
    press_until(term, "gj", strcmp(term_row(term, 0), "2") == 0);
    term_send(term, "q");
    assert_in_range(term_wait_exit(term), 0, 2);
    assert_true(term_restored(term));
}

TEST(the_file_shrinks_while_open) {
    run("seq 1000000 >text");
    Term *term = page("text");
    assert_int_equal(truncate("text", 10), 0);
    press(term, "G", "shrank");
    browse_and_leave_in_trouble(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_producer_is_killed),
        TERM_TEST(the_producer_fails),
        TERM_TEST(the_pipe_ends_inside_a_hunk),
        TERM_TEST(the_producer_stalls),
        TERM_TEST(the_producer_never_ends),
        TERM_TEST(the_disk_fills_while_spilling),
        TERM_TEST(memory_runs_out),
        TERM_TEST(the_file_shrinks_while_open),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
