/* The tree, the finder, folds, context and moved code. */
#include "screen/fixtures.h"

TEST(the_tree_lists_files_and_follows_the_view) {
    make_repository();
    Term *term = page("");
    press_until(term, "t", share_a_row(term, "▸M a.txt", "+2 −2 │"));
    wait_for(term, "src/");
    press(term, "}", "▸M b.txt");
    press_until(term, "t", !term_shows(term, "│"));
    quit(term);
}

TEST(the_tree_takes_the_focus) {
    make_repository();
    Term *term = page("");
    press_until(term, "\t", look_of(term, "M a.txt").bg == SELECTED);
    press(term, "jjj", "file 3/3"); /* the work tree's folders are stops too */
    press(term, "kk", "file 2/3");
    press_until(term, "\t", look_of(term, "M b.txt").bg != SELECTED);
    press_for_current(term, "2j", "bravo 37.");
    quit(term);
}

TEST(the_tree_of_a_log_is_grouped_by_commit) {
    make_repository();
    Term *term = view("git log -p | twain --tree");
    wait_until(term, share_a_row(term, "First", "│") && term_shows(term, "A a.txt"));
    assert_true(term_find(term, "M c.txt").row < term_find(term, "First").row);
    assert_true(term_find(term, "First").row < term_find(term, "A a.txt").row);
    quit(term);
}

TEST(the_finder_jumps_to_a_file) {
    make_repository();
    Term *term = page("");
    press_until(term, "Fsct", row_has(term, 1, "src/c.txt") && row_has(term, 23, "1/3"));
    press_for_current(term, "\r", "src/c.txt");
    press_for_current(term, "F" DOWN "\r", "b.txt");
    press(term, "Fzzz\r", "no file matches");
    quit(term);
}

TEST(files_fold) {
    make_repository();
    Term *term = page("");
    press_until(term, "z", term_shows(term, "folded") && !term_shows(term, "alpha"));
    press(term, "z", "alpha 40 changed");
    press_until(term, "Z", term_shows(term, "src/c.txt") && !term_shows(term, "changed."));
    press(term, "Z}", "bravo 40 changed");
    quit(term);
}

TEST(lock_files_and_generated_files_start_folded) {
    run("mkdir old new; echo pinned >new/Cargo.lock; echo '// @generated' >new/table.c");
    Term *term = page("old new");
    wait_for(term, "folded: lock file");
    wait_for(term, "folded: generated file");
    assert_lacks(term_screen(term), "pinned");
    quit(term);
    term = page("--no-fold old new");
    wait_for(term, "pinned");
    quit(term);
}

TEST(context_grows_from_a_blob) {
    make_repository();
    Term *term = view("rm *.txt; git show --format= | twain");
    press(term, "+o", "⋯ 6 lines ⋯");
    wait_for(term, "7   7   alpha 7.");
    press(term, "o", "1   1   alpha 1.");
    quit(term);
}

TEST(context_grows_from_the_work_tree) {
    make_repository();
    Term *term = view("git diff a.txt | twain --paging=always");
    press(term, "Og", "1   1   alpha 1.");
    press(term, "G", "100 100   alpha 100.");
    press_until(term, "Og", term_shows(term, "⋯ 36 lines ⋯") && !term_shows(term, "alpha 1."));
    quit(term);
}

TEST(context_grows_for_compared_files) {
    make_pair();
    Term *term = page("old new");
    press(term, "+2o", "5   5   line 5.");
    press(term, "O", "15  15   line 15.");
    quit(term);
}

TEST(context_that_does_not_match_is_refused) {
    make_repository();
    Term *term =
        view("git diff | grep -v ^index >../patch; sed -i s/alpha/omega/ a.txt; twain ../patch");
    press(term, "+o", "does not match");
    assert_lacks(term_screen(term), "omega");
    quit(term);
    term = view("cd ..; twain patch");
    press(term, "+o", "no git repository");
    quit(term);
}

TEST(moved_code_is_tinted_and_its_ends_are_linked) {
    make_repository();
    run("git reset -q --hard; seq -f 'call_the_function(with, number_%%g);' 6 >../block;"
        "cat ../block >>a.txt; git commit -qam Third; git show HEAD~:a.txt >a.txt;"
        "sed 's/^/    /; s/number_4/other/' ../block >>b.txt");
    Term *term = page("");
    wait_for(term, "moved to b.txt:101");
    wait_for(term, "moved from a.txt:101");
    assert_int_equal(look_of(term, "- call_the").fg, MOVE);
    assert_int_equal(look_of(term, "    call_the").bg, KEPT);
    assert_int_equal(look_of(term, "other").bg, ADDED_WORD);
    press(term, ".m", "file 2/2");
    press(term, "m", "file 1/2");
    quit(term);
}

TEST(beside_the_tree_the_view_scrolls_four_rows_at_a_time) {
    make_pair();
    Term *term = page("--tree -U999 old new");
    press_for_current(term, "21j", "line 20.");
    assert_true(row_has(term, 1, "old"));
    press_until(term, "j", current_has(term, "20 edited") && row_has(term, 1, "line 4."));
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_tree_lists_files_and_follows_the_view),
        TERM_TEST(the_tree_takes_the_focus),
        TERM_TEST(beside_the_tree_the_view_scrolls_four_rows_at_a_time),
        TERM_TEST(the_tree_of_a_log_is_grouped_by_commit),
        TERM_TEST(the_finder_jumps_to_a_file),
        TERM_TEST(files_fold),
        TERM_TEST(lock_files_and_generated_files_start_folded),
        TERM_TEST(context_grows_from_a_blob),
        TERM_TEST(context_grows_from_the_work_tree),
        TERM_TEST(context_grows_for_compared_files),
        TERM_TEST(context_that_does_not_match_is_refused),
        TERM_TEST(moved_code_is_tinted_and_its_ends_are_linked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
