/* Actions by name, and keys that have none. */
#include "screen/fixtures.h"

TEST(the_palette_finds_an_action_and_shows_its_key) {
    make_repository();
    Term *term = page("");
    press_until(term, ":nxfile", row_has(term, 1, "next-file") && row_has(term, 1, " } "));
    press(term, "\r", "file 2/3");
    press(term, ":whole file", "expand-file");
    press(term, "\r", "bravo 1.");
    quit(term);
}

TEST(a_count_and_a_choice_go_with_it) {
    make_repository();
    Term *term = page("");
    press(term, "2:next-file\r", "file 3/3");
    press_until(term, ":fold", row_has(term, 1, "fold ") && row_has(term, 2, "fold-all"));
    press_until(term, DOWN "\r", term_shows(term, "folded"));
    press_until(term, "g", term_shows(term, "a.txt") && !term_shows(term, "alpha"));
    quit(term);
}

TEST(it_reaches_an_action_that_has_lost_its_key) {
    make_repository();
    run("printf '[keys]\\ndown = }\\n' >../ini");
    Term *term = page("--config ../ini");
    press_until(term, ":next-file", row_has(term, 1, "next-file") && !row_has(term, 1, "}"));
    press(term, "\r", "file 2/3");
    quit(term);
}

TEST(a_wrong_name_or_none_runs_nothing) {
    make_repository();
    Term *term = page("");
    press(term, ":zzz", "no such action");
    press(term, "\r", "no action is called zzz");
    press(term, ":", "Enter runs");
    press_until(term, "\r", !term_shows(term, "Enter runs") && row_has(term, 3, "alpha 37."));
    press(term, ":next-file", "Enter runs");
    press(term, CTRL_C, "file 1/3");
    quit(term);
}

TEST(quitting_works_as_in_less_and_in_vi) {
    static const char *const ways[] = {":q", ":q\r", ":q!\r", ":quit\r", "h:q\r"};
    make_pair();
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        Term *term = page("old new");
        term_send(term, ways[i]);
        expect_exit(term, 0);
    }
}

TEST(an_unbound_key_says_so) {
    make_pair();
    Term *term = page("old new");
    press(term, ESC "[24~", "F12 is not bound; h lists the keys");
    press_until(term, "j", !term_shows(term, "not bound"));
    press(term, "hé", "é is not bound");
    press(term, "z", "fold does nothing here");
    term_send(term, "q");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_palette_finds_an_action_and_shows_its_key),
        TERM_TEST(a_count_and_a_choice_go_with_it),
        TERM_TEST(it_reaches_an_action_that_has_lost_its_key),
        TERM_TEST(a_wrong_name_or_none_runs_nothing),
        TERM_TEST(quitting_works_as_in_less_and_in_vi),
        TERM_TEST(an_unbound_key_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
