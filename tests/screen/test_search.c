/* Searching the content. */
#include "screen/fixtures.h"

#include <unistd.h>

TEST(it_searches_as_you_type_and_returns_on_cancel) {
    make_pair();
    Term *term = page("old new");
    press_for_current(term, "/line 25", "line 250.");
    press_until(term, "3", look_of(term, "line 253").bg == CURRENT_MATCH);
    press_for_top(term, CTRL_C, "old → new");
    quit(term);
}

TEST(matches_are_counted_and_stepped_through) {
    make_pair();
    Term *term = page("old new");
    press(term, "/edited\r", "match 1/30");
    wait_until(term, look_of(term, "edited").bg == CURRENT_MATCH);
    TermPlace second = term_find(term, "20 edited");
    assert_int_equal(term_cell(term, (TermPlace){second.row, second.col + 3}).bg, MATCH);
    press(term, "3n", "match 4/30");
    press(term, "N", "match 3/30");
    press(term, "3N", "wrapped to the bottom");
    press_for_current(term, "?1.0 edited\r", "line 190 edited");
    press_for_current(term, "n", "line 180 edited");
    quit(term);
}

TEST(case_matters_only_with_a_capital) {
    Term *term = view("printf 'Éclair\\néclair\\nÉCLAIR\\n' | twain --paging=always");
    press(term, "/éclair\r", "match 1/3");
    press(term, "/Éclair\r", "match 1/1");
    quit(term);
}

TEST(earlier_patterns_come_back) {
    make_pair();
    Term *term = page("old new");
    press_for_current(term, "/line 101\r", "line 101");
    press_for_current(term, "/line 201\r", "line 201");
    press(term, "/" UP, "/line 201");
    press_for_current(term, UP "\r", "line 101");
    press_until(term, "g", !current_has(term, "line 101"));
    press_for_current(term, "/\r", "line 101");
    quit(term);
}

TEST(a_match_may_cross_a_wrap) {
    run("seq -s ' ' -f 'word%%g' 10 39 >new");
    Term *term = page("/dev/null new");
    press(term, "/word15.*word25\r", "match 1/1");
    assert_true(term_find(term, "word15").row < term_find(term, "word25").row);
    wait_until(term, look_of(term, "word15").bg == CURRENT_MATCH &&
                         look_of(term, "word25").bg == CURRENT_MATCH);
    quit(term);
}

TEST(a_match_opens_a_folded_file) {
    make_repository();
    Term *term = page("");
    press_for_current(term, "Z/bravo 80 c\r", "bravo 80 changed");
    assert_lacks(term_screen(term), "alpha");
    quit(term);
}

TEST(it_reads_on_to_find_a_match) {
    Term *term = view_stream("{ seq 600000; echo needle; yes; } | twain");
    press_until(term, "/ne+dle\r", look_of(term, "needle").bg == CURRENT_MATCH);
    quit(term);
}

TEST(a_key_interrupts_a_search_that_waits_for_input) {
    int fifo = open_fifo();
    feed(fifo, output_of("seq 100"));
    Term *term = view_stream("twain <input");
    press(term, "/absent\r", "searching...");
    press(term, CTRL_C, "search interrupted");
    press(term, "n", "searching...");
    close(fifo);
    wait_for(term, "pattern not found");
    quit(term);
}

TEST(a_bad_pattern_gets_a_message) {
    make_pair();
    Term *term = page("old new");
    press(term, "n", "no search yet");
    press(term, "/(line", "bad pattern");
    press_until(term, "\r", row_has(term, 23, "bad pattern") && !term_shows(term, "/(line"));
    quit(term);
}

TEST(a_pattern_that_costs_too_much_is_stopped) {
    Term *term = view("printf '%060d!x\\n' 0 | twain --paging=always");
    press(term, "/(0|00)+x\r", "limit");
    quit(term);
}

TEST(a_search_outlasts_a_reload) {
    make_pair();
    Term *term = page("old new");
    press(term, "/edited\r", "match 1/30");
    run("sed -i '5s/line/edited/' new");
    press(term, "r", "reloaded");
    press(term, "gn", "match 1/31");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(it_searches_as_you_type_and_returns_on_cancel),
        TERM_TEST(matches_are_counted_and_stepped_through),
        TERM_TEST(case_matters_only_with_a_capital),
        TERM_TEST(earlier_patterns_come_back),
        TERM_TEST(a_match_may_cross_a_wrap),
        TERM_TEST(a_match_opens_a_folded_file),
        TERM_TEST(it_reads_on_to_find_a_match),
        TERM_TEST(a_key_interrupts_a_search_that_waits_for_input),
        TERM_TEST(a_bad_pattern_gets_a_message),
        TERM_TEST(a_pattern_that_costs_too_much_is_stopped),
        TERM_TEST(a_search_outlasts_a_reload),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
