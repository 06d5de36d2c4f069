/* Taking a side of a conflict, and marking it resolved. */
#include "tree.h"

TEST(conflicts_take_a_side_and_are_resolved) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 30 >f; echo m >md; echo s >s",
              "git checkout -qb other; sed -i -e s/^3$/A/ -e s/^20$/B/ f; echo n >>md; git commit "
              "-qam O; git checkout -q main; sed -i -e s/^3$/a/ -e s/^20$/b/ f; git rm -q md; git "
              "commit -qam M; git -c merge.conflictStyle=diff3 merge other || echo t >>s");
    assert_contains(tree.text.ptr, "remark deleted by us, changed by them");
    assert_lacks(tree.text.ptr, "new file");
    char *before = strdup(output_of(FILES "; " ENTRIES));
    tree_go_to_file(&tree, SECTION_UNSTAGED, "s");
    STAGE();
    tree_go(&tree, SECTION_CONFLICTS, "+ B");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_not_done(&tree, tree_act(&tree, DEED_STAGE), "still has conflict markers");
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_BOTH));
    tree_go_to_file(&tree, SECTION_CONFLICTS, "md");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_OURS));
    tree_go_to_section(&tree, SECTION_CONFLICTS);
    STAGE();
    assert_prints("git status --porcelain; git show :f | grep -av '^[0-9]' | xargs",
                  "M  f\nM  s\na A B\n");
    while (tree.history.len > 0)
        UNDO();
    assert_prints(FILES "; " ENTRIES, before);
    free(before);
    tree_free(&tree);
}

TEST(a_side_is_taken_exactly_and_never_over_a_settled_file) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree,
              "echo 'lock -merge' >.gitattributes; seq 9 >f; echo 0 >lock; printf '\\0' >bin",
              "git checkout -qb other; sed -i -e 1d -e 9d f; printf T >>f; echo t | tee -a bin "
              ">lock; git commit -qam T; git checkout -q main; sed -i s/9/O/ f; echo o | tee -a "
              "bin >lock; git commit -qam O; git merge other || :");
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    run("git show :3:f | cmp - f");
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_not_done(&tree, tree_act(&tree, DEED_TAKE_OURS), "f has no conflict markers left");
    UNDO();
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_OURS));
    tree_go_to_section(&tree, SECTION_CONFLICTS);
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    assert_prints("cat f lock bin | tr '\\0\\n' '0 '", "2 3 4 5 6 7 8 O t 0t ");
    tree_free(&tree);
}

TEST(text_that_looks_like_markers_is_left_as_text) {
    static const char *const styles[] = {"merge", "diff3", "zdiff3"};
    for (size_t i = 0; i < COUNT_OF(styles); i++) {
        WorkTree tree = {.context = NONE};
        tree_make(&tree, "printf '%s\\n' '<<<<<<< a' 1 ======= 2 '>>>>>>> b' 3 4 5 B ======= b >f",
                  "git checkout -qb other; sed -i '9,$d' f; printf '%s\\n' T ======= t t >>f; git "
                  "commit -qam T; git checkout -q main; sed -i '9,$d' f; printf '%s\\n' o O "
                  "======= o P ======= >>f; git commit -qam O");
        run("! git -c merge.conflictStyle=%s merge other >/dev/null", styles[i]);
        for (int is_ours = 0; is_ours < 2; is_ours++) {
            tree_look(&tree);
            tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
            assert_done(&tree, tree_act(&tree, is_ours ? DEED_TAKE_OURS : DEED_TAKE_THEIRS));
            run("git show %s:f | cmp - f", is_ours ? "main" : "other");
            tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
            STAGE();
            UNDO();
            UNDO();
        }
        run("sed -i s/^P/edited/ f");
        tree_look(&tree);
        tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
        assert_not_done(&tree, tree_act(&tree, DEED_TAKE_OURS), "several lines that could part");
        tree_free(&tree);
    }
}

TEST(a_selection_settles_the_conflicts_that_it_touches) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 39 >f",
              "git checkout -qb other; sed -i s/0/T/ f; git commit -qam T; git checkout -q main; "
              "sed -i s/0/O/ f; git commit -qam O; git merge other || :");
    tree_select(&tree, SECTION_CONFLICTS, "+ 1T", " +2O");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    assert_prints("grep '[OT]' f | xargs", "1T 2T 3O 3T\n");
    tree_free(&tree);
}

TEST(markers_are_found_when_short_or_in_another_encoding) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree,
              "printf 'short conflict-marker-size=3\\nwide working-tree-encoding=UTF-16LE\\n' "
              ">.gitattributes; put() { echo $1 | tee short | iconv -t UTF-16LE >wide; }; put B",
              "git checkout -qb other; put T; git commit -qam T; git checkout -q main; put O; git "
              "commit -qam O; git merge other || :");
    static const char *const paths[] = {"short", "wide"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tree_go_to_file(&tree, SECTION_CONFLICTS, paths[i]);
        assert_not_done(&tree, tree_act(&tree, DEED_STAGE), "still has conflict markers");
    }
    tree_go_to_file(&tree, SECTION_CONFLICTS, "short");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    assert_prints("cat short", "T\n");
    tree_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(conflicts_take_a_side_and_are_resolved),
        SCRATCH_TEST(a_side_is_taken_exactly_and_never_over_a_settled_file),
        SCRATCH_TEST(text_that_looks_like_markers_is_left_as_text),
        SCRATCH_TEST(a_selection_settles_the_conflicts_that_it_touches),
        SCRATCH_TEST(markers_are_found_when_short_or_in_another_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
