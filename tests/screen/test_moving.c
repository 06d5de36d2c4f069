/* less's keys, the steps through a diff, the bars and the help. */
#include "screen/fixtures.h"

#include <stdio.h>

enum { PAGE = 22, HALF = PAGE / 2 };

/* Under the file's heading, rows 1 to 1000 have their numbers in angle brackets. */
static Term *page_numbers(void) {
    run("seq -f '<%%g>' 1000 >new");
    Term *term = view("tty >terminal; twain /dev/null new");
    press_for_top(term, "j", "<1>");
    return term;
}

TEST(less_keys_scroll_as_in_less) {
    static const struct {
        const char *keys;
        int rows;
    } moves[] = {
        {"j", 1},         {DOWN, 1},         {ESC "OB", 1},  {"\r", 1},       {"\016", 1},
        {"\005", 1},      {"15j", 15},       {"k", -1},      {UP, -1},        {"\020", -1},
        {"\031", -1},     {"3k", -3},        {" ", PAGE},    {"f", PAGE},     {"\006", PAGE},
        {"\026", PAGE},   {ESC "[6~", PAGE}, {"b", -PAGE},   {"\002", -PAGE}, {ESC "[5~", -PAGE},
        {ESC "v", -PAGE}, {"d", HALF},       {"\004", HALF}, {"u", -HALF},    {"\025", -HALF},
        {"7f", 7},
    };
    Term *term = page_numbers();
    int top = 1;
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        char line[16];
        snprintf(line, sizeof line, "<%d>", top += moves[i].rows);
        press_for_top(term, moves[i].keys, line);
    }
    quit(term);
}

TEST(jumps_reach_the_ends_and_a_line) {
    Term *term = page_numbers();
    press_until(term, "G", row_has(term, PAGE, "<1000>") && row_has(term, 23, "100%"));
    press_for_top(term, "jjk", "<978>");
    press_for_top(term, "g", "new file");
    press_for_top(term, "kkj", "<1>");
    press_for_current(term, "400g", "<39");
    press_for_current(term, "600G", "<59");
    press_for_current(term, "25%", "<24");
    press(term, ESC "[F", "<1000>");
    press_for_top(term, ESC "[H", "new file");
    press_until(term, "12", row_has(term, 23, " 12"));
    press_for_top(term, CTRL_C "j", "<1>");
    quit(term);
}

TEST(plain_text_has_no_top_bar) {
    Term *term = view("seq -f '<%g>' 1000 | twain");
    wait_until(term, row_has(term, 0, "<1>"));
    press_until(term, " ", row_has(term, 0, "<24>"));
    press_until(term, "400g", row_has(term, 0, "<400>"));
    quit(term);
}

TEST(the_current_line_moves_alone_or_is_carried) {
    Term *term = page_numbers();
    press_for_current(term, "+++", "<4>");
    wait_until(term, row_has(term, 1, "<1>"));
    press_for_current(term, "j", "<5>");
    wait_until(term, row_has(term, 1, "<2>"));
    press_for_current(term, "2-", "<3>");
    press_for_current(term, "30+", "<33>");
    quit(term);
}

TEST(steps_go_by_hunk_file_and_commit) {
    make_repository();
    Term *term = view("git log -p | twain");
    press(term, "]", "file 1/6  hunk 1/2");
    press(term, "]", "file 1/6  hunk 2/2");
    press(term, "]", "file 2/6  hunk 1/2");
    press(term, "[", "file 1/6  hunk 2/2");
    press_for_current(term, "2}", "src/c.txt");
    press_for_current(term, "{", "b.txt");
    press(term, "J", "commit 2/2");
    wait_until(term, row_has(term, 0, "First") && row_has(term, 1, "commit "));
    press(term, "J", "no next commit");
    press(term, "K", "commit 1/2");
    press(term, "K", "no previous commit");
    press_for_current(term, ".", "alpha 20");
    press_for_current(term, "2.", "bravo 20");
    press_for_current(term, ",", "alpha 60");
    quit(term);
}

TEST(steps_reach_what_is_on_the_last_screen) {
    make_pair();
    Term *term = page("old new");
    press(term, "29]", "hunk 29/30");
    press(term, "]", "hunk 30/30");
    press(term, "]", "no next hunk");
    press(term, "[", "hunk 29/30");
    quit(term);
}

TEST(the_top_bar_names_the_commit_and_file) {
    make_repository();
    Term *term = view("git log -p | twain");
    press_until(term, "}}5j", row_has(term, 0, "Second  ›  b.txt") && row_has(term, 0, "+2 −2"));
    assert_true(row_has(term, 0, output_of("git rev-parse --short=7 HEAD | tr -d '\\n'")));
    press_until(term, "J}50j", row_has(term, 0, "First  ›  a.txt") && row_has(term, 0, "+100"));
    quit(term);
}

TEST(help_lists_the_keys_and_goes_back) {
    make_pair();
    Term *term = page("old new");
    press_until(term, "5]h", share_a_row(term, "j Down Enter", "one line down"));
    press_until(term, "G", share_a_row(term, "h F1", "this help"));
    press(term, "q", "hunk 5/30");
    press(term, ESC "OP", "one line down");
    press(term, ESC, "hunk 5/30");
    quit(term);
}

TEST(redraw_repairs_the_screen) {
    Term *term = page_numbers();
    wait_for(term, "h help");
    run("printf '\\033[2;1Hnoise' >$(cat terminal)");
    wait_for(term, "noise");
    press_until(term, "\014", !term_shows(term, "noise") && row_has(term, 1, "1 + <1>"));
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(less_keys_scroll_as_in_less),
        TERM_TEST(jumps_reach_the_ends_and_a_line),
        TERM_TEST(plain_text_has_no_top_bar),
        TERM_TEST(the_current_line_moves_alone_or_is_carried),
        TERM_TEST(steps_go_by_hunk_file_and_commit),
        TERM_TEST(steps_reach_what_is_on_the_last_screen),
        TERM_TEST(the_top_bar_names_the_commit_and_file),
        TERM_TEST(help_lists_the_keys_and_goes_back),
        TERM_TEST(redraw_repairs_the_screen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
