/* The help, and the hints in the status line. */
#include "screen/fixtures.h"

static void expect_guidance(const char *command, const char *hint, const char *main_key) {
    Term *term = view(command);
    wait_for(term, hint);
    press(term, "h", "Most useful here");
    int top = term_find(term, "Most useful here").row;
    wait_until(term, row_has(term, top + 14, "Moving"));
    assert_in_range(term_find(term, main_key).row, top + 1, top + 12);
    term_close(term);
}

TEST(each_kind_of_input_has_its_own_first_keys) {
    make_repository();
    expect_guidance("seq 100 | twain", "/ search  h help", "only the lines or hunks");
    expect_guidance("git show | twain", "] next hunk  h help", "write a note");
    expect_guidance("git log -p | twain", "T commits  h help", "list the commits");
    expect_guidance("git log --oneline | twain --paging=always", "@ open", "named on this line");
    expect_guidance("git blame a.txt | twain", "B commit", "to change this line");
}

TEST(the_help_can_be_searched) {
    Term *term = view("seq 100 | twain");
    press_until(term, "h/HUNK",
                term_shows(term, "previous hunk") && !term_shows(term, "line down"));
    press(term, "\r", "help on HUNK");
    press_until(term, "/Z", row_has(term, 1, "fold or open every file") && !term_row(term, 2)[0]);
    press(term, "zz", "nothing matches");
    press(term, "\r" CTRL_C, "Most useful here");
    press(term, "q", "h help");
    quit(term);
}

TEST(hints_give_way_to_the_help_key) {
    Term *term = view("seq 100 | twain");
    press(term, "G", "q quit  h help");
    term_resize(term, 18, 24);
    wait_until(term, strcmp(term_row(term, 23), " 100%      h help") == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(each_kind_of_input_has_its_own_first_keys),
        TERM_TEST(the_help_can_be_searched),
        TERM_TEST(hints_give_way_to_the_help_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
