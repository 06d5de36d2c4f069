/* Marks, filters and past searches. */
#include "screen/fixtures.h"

#include <unistd.h>

TEST(marks_outlast_a_change_of_layout) {
    make_pair();
    Term *term = page("old new");
    press(term, "''", "there has been no jump yet");
    press(term, "/line 100 ed\r\"a", "mark a is set");
    press_for_current(term, "Gs", "300");
    press_for_current(term, "'a", "line 100 edited");
    press_for_current(term, "''", "300");
    press_for_current(term, "''", "line 100 edited");
    press(term, "'x", "mark x is not set");
    press(term, "\"1", "a mark is named by a letter");
    press_for_current(term, "'$", "300");
    quit(term);
}

TEST(only_a_jump_that_moves_is_remembered) {
    Term *term = view("seq -f 'line %g.' 500 | twain");
    press_until(term, "10j200g5j", row_has(term, 0, "line 205."));
    press(term, "/absent\r", "pattern not found");
    press_until(term, "''", row_has(term, 0, "line 11."));
    press_until(term, "/line 400\r''", row_has(term, 0, "line 11.") && term_shows(term, "1 match"));
    quit(term);
}

TEST(a_filter_keeps_the_lines_of_text) {
    Term *term = view("seq -f 'line %g.' 20000 | twain -N");
    press_until(term, "5000g&000\\.\r",
                row_has(term, 0, " 1000 line 1000.") && row_has(term, 19, "20000."));
    wait_until(term, current_has(term, "line 5000.") && term_shows(term, "&000\\."));
    press(term, "/1\r", "match 2/12");
    press_until(term, "&\r", row_has(term, 0, "line 10000.") && row_has(term, 1, "line 10001."));
    press_until(term, "&![1-8]\\d*\\.\rg",
                row_has(term, 0, "line 9.") && row_has(term, 1, "line 90."));
    press(term, "&absent\r", "&absent matches nothing");
    press(term, "jG]yBe&(\r", "bad pattern");
    quit(term);
}

TEST(a_filter_keeps_hunks_under_their_file_and_commit) {
    make_repository();
    Term *term = view("git log -p --color | twain");
    press(term, "&^-bravo 60\r", "bravo 60 edited");
    wait_until(term, term_shows(term, "    Second") && term_shows(term, "b.txt") &&
                         term_shows(term, "bravo 63.") && !term_shows(term, "bravo 20") &&
                         !term_shows(term, "alpha") && !term_shows(term, "First"));
    press(term, "]]", "no next hunk");
    press(term, "g..", "no next change");
    press(term, "J", "no next commit");
    press_until(term, "&First\r", term_shows(term, "    First") && !term_shows(term, "bravo"));
    quit(term);
    assert_false(holds("test -e .git/twain"));
}

TEST(a_filter_applies_to_what_comes_later) {
    int fifo = open_fifo();
    feed(fifo, "one error\ntwo\n");
    Term *term = view_stream("twain --paging=always <input");
    press_until(term, "&error\r", !term_shows(term, "two") && term_shows(term, "&error  "));
    feed(fifo, "three\nfour error\n");
    wait_until(term, row_has(term, 1, "four error"));
    close(fifo);
    quit(term);

    make_pair();
    term = page("old new");
    press_until(term, "&line 5[05] \r",
                row_has(term, 7, "line 50 edited") && !term_shows(term, "line 60"));
    run("sed -i '55s/\\./ too./' new");
    press_until(term, "r", term_shows(term, "line 55 too") && !term_shows(term, "line 10 "));
    quit(term);
}

TEST(searches_are_remembered_between_runs) {
    run("seq -f 'line %%g.' 500 >text");
    Term *term = page("text");
    press(term, "/line 300\r/line 400\r", "line 400.");
    quit(term);
    term = page("text");
    press(term, "n", "line 400.");
    press(term, "/" UP UP "\r", "line 300.");
    quit(term);
    assert_string_equal(output_of("stat -c %a ~/.local/state/twain/searches"), "600\n");

    run("seq 20000 >>~/.local/state/twain/searches");
    term = page("text");
    press(term, "/line 200\r", "line 200.");
    quit(term);
    assert_true(holds("cd ~/.local/state/twain && test $(wc -c <searches) -lt 20000"));
    term = view("LESSHISTFILE=- twain text");
    press(term, "/line 100\r", "line 100.");
    quit(term);
    assert_string_equal(output_of("tail -n 2 ~/.local/state/twain/searches"), "20000\nline 200\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(marks_outlast_a_change_of_layout),
        TERM_TEST(only_a_jump_that_moves_is_remembered),
        TERM_TEST(a_filter_keeps_the_lines_of_text),
        TERM_TEST(a_filter_keeps_hunks_under_their_file_and_commit),
        TERM_TEST(a_filter_applies_to_what_comes_later),
        TERM_TEST(searches_are_remembered_between_runs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
