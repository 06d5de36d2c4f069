/* What a discard keeps, and what undoing it brings back. */
#include "tree.h"

TEST(undo_merges_with_later_edits_or_says_why_not) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 9 >f", "sed -i s/5/five/ f; echo secret >u; chmod 600 u");
    tree_go(&tree, SECTION_UNSTAGED, "+five");
    DISCARD();
    run("echo later >>f");
    UNDO();
    assert_prints("xargs <f", "1 2 3 4 five 6 7 8 9 later\n");
    tree_select(&tree, SECTION_UNSTAGED, "-5", "+five");
    DISCARD();
    run("sed -i s/5/V/ f");
    assert_not_done(&tree, tree_undo(&tree), "f has since been edited in the same lines");
    assert_prints("sed -n 5p f; sed -n 5p .git/twain-discards/2.files/f", "V\nfive\n");
    tree_go_to_file(&tree, SECTION_UNTRACKED, "u");
    DISCARD();
    run("echo other >u");
    assert_not_done(&tree, tree_undo(&tree), "u has since been made anew");
    run("rm u");
    UNDO();
    assert_prints("cat u; stat -c %a u", "secret\n600\n");
    tree_go_to_file(&tree, SECTION_UNSTAGED, "f");
    STAGE();
    run("git commit -qm Second");
    assert_not_done(&tree, tree_undo(&tree), "HEAD has moved");
    tree_free(&tree);
}

TEST(a_staged_discard_keeps_the_unstaged_changes) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 9 >f",
              "sed -i -e s/2/two/ -e s/5/five/ f; git add f; sed -i -e s/8/eight/ -e s/five/V/ f");
    tree_go(&tree, SECTION_STAGED, "+two");
    DISCARD();
    assert_prints("git show :f | xargs; xargs <f", "1 2 3 4 five 6 7 8 9\n1 2 3 4 V 6 7 eight 9\n");
    tree_go(&tree, SECTION_STAGED, "+five");
    assert_not_done(&tree, tree_act(&tree, DEED_DISCARD), "unstaged changes to the same lines");
    tree_free(&tree);
}

TEST(what_only_the_index_had_is_kept_and_outlasts_pruning) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 3 >f", "echo only >n; echo 4 >>f; git add n f; rm n");
    char *before = strdup(output_of(FILES "; " ENTRIES));
    static const char *const paths[] = {"n", "f"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tree_go_to_file(&tree, SECTION_STAGED, paths[i]);
        DISCARD();
        step_free(&tree.history.at[--tree.history.len].step);
    }
    run("git prune --expire=now");
    UNDO();
    run("echo other >n; git add n");
    assert_not_done(&tree, tree_undo(&tree), "n has since been changed in the index");
    assert_prints("cat .git/twain-discards/1.files/n; git rm -qf n", "only\n");
    UNDO();
    assert_prints(FILES "; " ENTRIES, before);
    assert_prints("git show :n :f | xargs", "only 1 2 3 4\n");
    tree_go_to_file(&tree, SECTION_STAGED, "n");
    STAGE();
    run("git prune --expire=now");
    assert_not_done(&tree, tree_undo(&tree), "pruned what was staged of n");
    assert_prints("git ls-files", "f\n");
    free(before);
    tree_free(&tree);
}

TEST(a_discard_follows_the_settings_of_a_checkout) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "echo '* text eol=crlf' >.gitattributes; seq 2 >emptied; seq 5 >f; ln -s to l",
              "git config core.symlinks false; git config core.safecrlf true; rm l; : >emptied; "
              "sed -i -e 1d -e 5d f");
    tree_go(&tree, SECTION_UNSTAGED, "-2");
    DISCARD();
    tree_go(&tree, SECTION_UNSTAGED, "-5");
    assert_not_done(&tree, tree_act(&tree, DEED_STAGE), "CRLF");
    tree_go(&tree, SECTION_UNSTAGED, "-5");
    DISCARD();
    tree_go_to_file(&tree, SECTION_UNSTAGED, "l");
    DISCARD();
    assert_prints("cat emptied f l", "1\r\n2\r\n2\n3\n4\n5\nto");
    tree_free(&tree);
}

TEST(a_staged_discard_keeps_an_unstaged_mode_and_the_endings_of_other_lines) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "git config core.autocrlf true; echo 1 >m; printf 'a\\r\\nb\\r\\n' >f",
              "echo 2 >>m; sed -i s/a/A/ f; git add m f; chmod +x m; echo c >>f");
    tree_go_to_section(&tree, SECTION_STAGED);
    DISCARD();
    assert_prints("git diff --cached; test -x m && cat m f", "1\r\na\r\nb\r\nc\n");
    tree_free(&tree);
}

TEST(an_intended_file_that_has_gone_leaves_the_index) {
    for (int discards = 0; discards < 2; discards++) {
        WorkTree tree = {.context = NONE};
        tree_make(&tree, "echo 1 >f", "echo 2 >>f; echo i >i; git add -N i; rm i");
        tree_go_to_section(&tree, SECTION_UNSTAGED);
        assert_done(&tree, tree_act(&tree, discards ? DEED_DISCARD : DEED_STAGE));
        assert_prints("git status --porcelain", discards ? "" : "M  f\n");
        UNDO();
        assert_prints("git status --porcelain f", " M f\n");
        tree_free(&tree);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(undo_merges_with_later_edits_or_says_why_not),
        SCRATCH_TEST(a_staged_discard_keeps_the_unstaged_changes),
        SCRATCH_TEST(what_only_the_index_had_is_kept_and_outlasts_pruning),
        SCRATCH_TEST(a_discard_follows_the_settings_of_a_checkout),
        SCRATCH_TEST(a_staged_discard_keeps_an_unstaged_mode_and_the_endings_of_other_lines),
        SCRATCH_TEST(an_intended_file_that_has_gone_leaves_the_index),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
