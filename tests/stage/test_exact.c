/* The cases in which staging by patches goes wrong, each with its right answer. */
#include "tree.h"

TEST(the_middle_of_a_block_keeps_its_place) {
    WorkTree tree = {.context = NONE, .options.layout = LAYOUT_SPLIT};
    tree_make(&tree, "printf 'one a\\ntwo b\\nthree c\\n' >f",
              "printf 'one A\\nnew\\ntwo B\\nthree C\\n' >f");
    tree_select(&tree, SECTION_UNSTAGED, "+two B", "+two B");
    STAGE();
    assert_prints("git show :f", "one a\ntwo B\nthree c\n");
    tree.options.layout = LAYOUT_UNIFIED;
    UNDO();
    tree_select(&tree, SECTION_UNSTAGED, "+two B", "+two B");
    STAGE();
    assert_prints("git show :f", "one a\ntwo b\ntwo B\nthree c\n");
    run("git add f");
    tree_look(&tree);
    tree_select(&tree, SECTION_STAGED, "-two b", "-two b");
    STAGE();
    assert_prints("git show :f", "one A\nnew\ntwo b\ntwo B\nthree C\n");
    tree_free(&tree);
}

TEST(a_line_gets_its_newline_when_another_follows) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "printf 'a\\nb' >f; printf 'a\\r\\nb' >g",
              "printf 'a\\nb\\nc' >f; printf 'a\\r\\nb\\r\\nd' >g");
    tree_select(&tree, SECTION_UNSTAGED, "+c", "+c");
    STAGE();
    tree_select(&tree, SECTION_UNSTAGED, "+d", "+d");
    STAGE();
    assert_prints("git show :f :g", "a\nb\nca\r\nb\r\nd");
    tree_free(&tree);
}

TEST(without_context_a_line_lands_by_its_number) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 6 >f", "sed -i -e '1i top' -e 2d -e '4a mid' f");
    tree_go(&tree, SECTION_UNSTAGED, "+mid");
    STAGE();
    assert_prints("git show :f | xargs", "1 2 3 4 mid 5 6\n");
    tree_go(&tree, SECTION_UNSTAGED, "-2");
    DISCARD();
    assert_prints("xargs <f", "top 1 2 3 4 mid 5 6\n");
    tree_free(&tree);
}

TEST(words_go_alone) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo 'send(conn, 30);' >f", "echo 'send(repo, log, conn, timeout);' >f");
    tree_go(&tree, SECTION_UNSTAGED, "+send(repo, log, conn, timeout);");
    tree.viewport.selection = (Selection){.kind = SELECTED_WORDS, .words = {11, 14}};
    STAGE();
    assert_prints("git show :f", "send(log, conn, 30);\n");
    tree_go(&tree, SECTION_UNSTAGED, "+send(repo, log, conn, timeout);");
    tree.viewport.selection = (Selection){.kind = SELECTED_WORDS, .words = {22, 29}};
    DISCARD();
    assert_prints("cat f", "send(repo, log, conn, 30);\n");
    tree_free(&tree);
}

TEST(ignored_white_space_is_left_alone) {
    WorkTree tree = {.context = NONE, .options.space = SPACE_IGNORE_ALL};
    tree_make(&tree, "printf 'a\\nb\\nc\\n' >f", "printf ' a\\nnew\\n b\\n c\\n' >f");
    tree_go(&tree, SECTION_UNSTAGED, "+new");
    STAGE();
    assert_prints("git show :f", "a\nnew\nb\nc\n");
    tree_free(&tree);
}

TEST(a_checkout_keeps_its_line_endings) {
    WorkTree tree = {.context = 0};
    tree_make(&tree,
              "printf 'k\\r\\nl\\r\\n' >kept; git add kept; git config core.autocrlf true; printf "
              "'a\\r\\nb\\r\\nc\\r\\n' >f",
              "printf 'A\\r\\nb\\r\\nC\\r\\n' >f; printf 'k\\r\\nL\\r\\n' >kept");
    tree_go(&tree, SECTION_UNSTAGED, "+C");
    DISCARD();
    assert_prints("cat f", "A\r\nb\r\nc\r\n");
    tree_go(&tree, SECTION_UNSTAGED, "+A");
    STAGE();
    tree_go(&tree, SECTION_UNSTAGED, "+L");
    STAGE();
    assert_prints("git show :f :kept", "A\nb\nc\nk\r\nL\r\n");
    tree_free(&tree);
}

TEST(a_hunk_leaves_the_mode_and_the_heading_alone_takes_it) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 9 >f", "sed -i -e 1d -e 9d f; chmod +x f");
    tree_go(&tree, SECTION_UNSTAGED, "-1");
    STAGE();
    assert_prints("git diff --cached --summary", "");
    tree_select(&tree, SECTION_UNSTAGED, "diff --git a/f b/f", "diff --git a/f b/f");
    STAGE();
    assert_prints("git diff --cached --numstat --summary",
                  "0\t1\tf\n mode change 100644 => 100755 f\n");
    tree_free(&tree);
}

TEST(new_deleted_and_renamed_files_go_in_parts) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 30 >old; printf 'x\\ny\\n' >gone",
              "mv old new; sed -i -e 1d -e 30d new; rm gone; printf 'p\\nq\\n' >fresh");
    assert_contains(tree.text.ptr, "rename from old\nrename to new\n");
    tree_go(&tree, SECTION_UNSTAGED, "-30");
    STAGE();
    tree_select(&tree, SECTION_UNSTAGED, "-x", "-x");
    STAGE();
    tree_select(&tree, SECTION_UNTRACKED, "+q", "+q");
    STAGE();
    assert_prints("git status --porcelain; git show :gone :fresh",
                  "AM fresh\nMD gone\nRM old -> new\ny\nq\n");
    tree_go(&tree, SECTION_UNSTAGED, "-y");
    STAGE();
    tree_go(&tree, SECTION_STAGED, "-30");
    STAGE();
    assert_prints("git diff --cached --name-status", "A\tfresh\nD\tgone\nR100\told\tnew\n");
    tree_free(&tree);
}

TEST(what_has_no_lines_of_its_own_goes_whole) {
    WorkTree tree = {.context = 0};
    tree_make(&tree,
              "git config filter.up.clean 'tr a-z A-Z'; git config filter.up.smudge 'tr A-Z a-z'; "
              "git config diff.back.textconv tac; printf 'f filter=up\\nt diff=back\\n' "
              ">.gitattributes; printf 'a\\nb\\nc\\n' >f; seq 5 >t; ln -s x link; printf '\\0a' "
              ">bin; git init -q sub; git -C sub commit -q --allow-empty -m 1",
              "printf 'x\\nb\\nz\\n' >f; sed -i -e 1d -e 5d t; ln -sf y link; printf '\\0b' >bin; "
              "git -C sub commit -q --allow-empty -m 2");
    tree_go(&tree, SECTION_UNSTAGED, "+X");
    assert_not_done(&tree, tree_act(&tree, DEED_STAGE), "f has a filter");
    tree_go(&tree, SECTION_UNSTAGED, "-5");
    assert_not_done(&tree, tree_act(&tree, DEED_DISCARD), "t is shown through textconv");
    tree_select(&tree, SECTION_UNSTAGED, "+y", "+y");
    assert_not_done(&tree, tree_act(&tree, DEED_STAGE), "link is a link");
    tree_go_to_section(&tree, SECTION_UNSTAGED);
    STAGE();
    assert_prints("git diff; git show :f", "X\nB\nZ\n");
    UNDO();
    tree_go_to_section(&tree, SECTION_UNSTAGED);
    DISCARD();
    assert_prints("git status --porcelain; cat f", " M sub\na\nb\nc\n");
    tree_free(&tree);
}

TEST(nothing_is_done_to_what_has_changed_or_under_a_lock) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 20 >f", "echo new >>f");
    static const char *const meddling[][2] = {
        {"sed -i 1d f", "f has changed"},
        {"chmod +x f", "f has changed"},
        {"git update-index --cacheinfo 100644,$(seq 2 21 | git hash-object -w --stdin),f",
         "f has changed"},
        {"touch .git/index.lock", "index.lock"}};
    for (size_t i = 0; i < 2 * COUNT_OF(meddling); i++) {
        run("git reset -q --hard; echo new >>f");
        tree_look(&tree);
        tree_go(&tree, SECTION_UNSTAGED, "+new");
        run("%s", meddling[i / 2][0]);
        char *before = strdup(output_of(FILES "; " ENTRIES));
        assert_not_done(&tree, tree_act(&tree, i % 2 ? DEED_STAGE : DEED_DISCARD),
                        meddling[i / 2][1]);
        assert_prints(FILES "; " ENTRIES, before);
        free(before);
        run("rm -f .git/index.lock");
    }
    assert_not_done(&tree, tree_undo(&tree), "no discard to undo");
    tree_free(&tree);
}

TEST(the_index_is_checked_again_under_its_lock) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 3 >f", "echo 4 >>f");
    Done done = {0};
    Attempt attempt = {0};
    tree_go(&tree, SECTION_UNSTAGED, "+4");
    assert_done(&tree, tree_plan(&tree, DEED_STAGE, &done.step));
    run("echo 5 >>f; git add f");
    assert_not_done(&tree, undoable_apply(tree.git, &done, &attempt, &tree.error),
                    "f has just changed");
    assert_prints("git diff && find .git -name '*lock*'", "");
    step_free(&done.step);
    strings_free(&attempt.paths);
    tree_free(&tree);
}

TEST(a_change_that_a_textconv_hides_is_listed) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree,
              "git config diff.top.textconv 'head -1'; echo 't diff=top' >.gitattributes; seq 5 >t",
              "echo 6 >>t; echo u >u; git init -q nested");
    tree_go_to_file(&tree, SECTION_UNSTAGED, "t");
    STAGE();
    tree_go_to_section(&tree, SECTION_UNTRACKED);
    STAGE();
    assert_prints("git status --porcelain", "M  t\nA  u\n?? nested/\n");
    tree_go_to_file(&tree, SECTION_STAGED, "t");
    STAGE();
    run("sed -i 1d t");
    tree_look(&tree);
    tree_go(&tree, SECTION_UNSTAGED, "+2");
    assert_not_done(&tree, tree_act(&tree, DEED_DISCARD), "t is shown through textconv");
    tree_free(&tree);
}

TEST(a_file_and_a_folder_swap_places) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree,
              "echo 1 >a; mkdir b; echo 2 >b/c; mkdir l; echo 5 >l/m; mkdir ../outside; echo 6 "
              ">../outside/m",
              "rm -r a b l; mkdir a; echo 3 >a/x; echo 4 >b; ln -s ../outside l");
    char *before = strdup(output_of(FILES "; " ENTRIES));
    tree_go_to_section(&tree, SECTION_UNTRACKED);
    STAGE();
    assert_prints("git ls-files", "a/x\nb\nl\n");
    UNDO();
    tree_go_to_file(&tree, SECTION_UNSTAGED, "l/m");
    assert_not_done(&tree, tree_act(&tree, DEED_DISCARD), "cannot write l/m");
    tree_go_to_section(&tree, SECTION_UNTRACKED);
    DISCARD();
    tree_go_to_section(&tree, SECTION_UNSTAGED);
    DISCARD();
    assert_prints("git status --porcelain; cat ../outside/m", "6\n");
    UNDO();
    UNDO();
    assert_prints(FILES "; " ENTRIES, before);
    free(before);
    tree_free(&tree);
}

TEST(what_is_large_is_folded_and_looking_changes_nothing) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo '*.o' >.gitignore; echo same >touched", ":");
    run("mkdir -p pkg/deps; cd pkg; echo small >small; echo x >a.o; seq 300000 >big; git init -q "
        "nested; cd deps; touch $(seq 250) ../../touched");
    static const char repository[] = "find .git -type f -printf '%p %s %T@\\n' | sort";
    char *before = strdup(output_of(repository));
    tree_look(&tree);
    assert_prints(repository, before);
    free(before);
    assert_contains(tree.text.ptr, "b/pkg/deps/\nnew file mode 100644\nfolded 250 files\n");
    assert_contains(tree.text.ptr, "folded 2.0 MB\n");
    assert_contains(tree.text.ptr, "folded another repository\n");
    assert_contains(tree.text.ptr, "+small\n");
    assert_lacks(tree.text.ptr, "a.o");
    assert_lacks(tree.text.ptr, "touched");
    tree_go_to_file(&tree, SECTION_UNTRACKED, "pkg/deps/");
    STAGE();
    assert_prints("git ls-files pkg | wc -l", "250\n");
    UNDO();
    tree_go_to_section(&tree, SECTION_UNTRACKED);
    DISCARD();
    assert_prints("ls pkg", "a.o\nnested\n");
    strings_add(&tree.opened, SLICE("pkg/deps/"));
    UNDO();
    tree_go_to_file(&tree, SECTION_UNTRACKED, "pkg/deps/250");
    tree_free(&tree);
}

TEST(flags_outlast_unstaging_and_the_first_commit_is_not_needed) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo 1 >f", "echo 2 >>f; git add f; git update-index --skip-worktree f");
    tree_go(&tree, SECTION_STAGED, "+2");
    STAGE();
    assert_prints("git ls-files -v; git show :f", "S f\n1\n");
    run("git update-index --no-skip-worktree f; git checkout -q --orphan unborn");
    tree_look(&tree);
    tree_go_to_section(&tree, SECTION_STAGED);
    STAGE();
    assert_prints("git status --porcelain", "?? f\n");
    tree_free(&tree);
}

TEST(the_rest_of_a_file_stays_in_sight_under_ignore_stat) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 5 >f", "sed -i -e 1d -e 5d f; git config core.ignoreStat true");
    tree_go(&tree, SECTION_UNSTAGED, "-1");
    STAGE();
    assert_prints("git status --porcelain", "MM f\n");
    tree_free(&tree);
}

TEST(plumbing_sees_a_staged_or_discarded_file_as_clean) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo 1 >f; echo 1 >g", "echo 2 >>f; echo 2 >>g");
    tree_go(&tree, SECTION_UNSTAGED, "+2");
    STAGE();
    tree_go(&tree, SECTION_UNSTAGED, "+2");
    DISCARD();
    assert_prints("git diff-files; git diff-index --name-only HEAD", "f\n");
    tree_free(&tree);
}

TEST(a_repository_takes_the_place_of_a_file) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo 1 >s", "rm s; git init -q s; git -C s commit -q --allow-empty -m 1");
    tree_go_to_section(&tree, SECTION_UNSTAGED);
    STAGE();
    assert_prints("git status --porcelain", "T  s\n");
    tree_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(the_middle_of_a_block_keeps_its_place),
        SCRATCH_TEST(a_line_gets_its_newline_when_another_follows),
        SCRATCH_TEST(without_context_a_line_lands_by_its_number),
        SCRATCH_TEST(words_go_alone),
        SCRATCH_TEST(ignored_white_space_is_left_alone),
        SCRATCH_TEST(a_checkout_keeps_its_line_endings),
        SCRATCH_TEST(a_hunk_leaves_the_mode_and_the_heading_alone_takes_it),
        SCRATCH_TEST(new_deleted_and_renamed_files_go_in_parts),
        SCRATCH_TEST(what_has_no_lines_of_its_own_goes_whole),
        SCRATCH_TEST(nothing_is_done_to_what_has_changed_or_under_a_lock),
        SCRATCH_TEST(the_index_is_checked_again_under_its_lock),
        SCRATCH_TEST(a_change_that_a_textconv_hides_is_listed),
        SCRATCH_TEST(a_file_and_a_folder_swap_places),
        SCRATCH_TEST(what_is_large_is_folded_and_looking_changes_nothing),
        SCRATCH_TEST(flags_outlast_unstaging_and_the_first_commit_is_not_needed),
        SCRATCH_TEST(the_rest_of_a_file_stays_in_sight_under_ignore_stat),
        SCRATCH_TEST(plumbing_sees_a_staged_or_discarded_file_as_clean),
        SCRATCH_TEST(a_repository_takes_the_place_of_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
