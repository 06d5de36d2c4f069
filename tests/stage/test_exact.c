/* The cases in which staging by patches goes wrong, each with its right answer. */
#include "tree.h"

#define STAGE() assert_done(&tree, tree_act(&tree, DEED_STAGE))
#define DISCARD() assert_done(&tree, tree_act(&tree, DEED_DISCARD))
#define UNDO() assert_done(&tree, tree_undo(&tree))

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
    assert_refused(&tree, tree_act(&tree, DEED_STAGE), "f has a filter");
    tree_go(&tree, SECTION_UNSTAGED, "-5");
    assert_refused(&tree, tree_act(&tree, DEED_DISCARD), "t is shown through textconv");
    tree_select(&tree, SECTION_UNSTAGED, "+y", "+y");
    assert_refused(&tree, tree_act(&tree, DEED_STAGE), "link is a link");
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
        char *before = strdup(printed(FILES "; " ENTRIES));
        assert_refused(&tree, tree_act(&tree, i % 2 ? DEED_STAGE : DEED_DISCARD),
                       meddling[i / 2][1]);
        assert_prints(FILES "; " ENTRIES, before);
        free(before);
        run("rm -f .git/index.lock");
    }
    assert_refused(&tree, tree_undo(&tree), "no discard to undo");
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
    assert_refused(&tree, undoable_apply(tree.git, &done, &attempt, &tree.error),
                   "f has just changed");
    assert_prints("git diff; ls .git | grep lock", "");
    step_free(&done.step);
    strings_free(&attempt.paths);
    tree_free(&tree);
}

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
    assert_refused(&tree, tree_undo(&tree), "f has since been edited in the same lines");
    assert_prints("sed -n 5p f; sed -n 5p .git/twain-discards/2.files/f", "V\nfive\n");
    tree_go_to_file(&tree, SECTION_UNTRACKED, "u");
    DISCARD();
    run("echo other >u");
    assert_refused(&tree, tree_undo(&tree), "u has since been made anew");
    run("rm u");
    UNDO();
    assert_prints("cat u; stat -c %a u", "secret\n600\n");
    tree_go_to_file(&tree, SECTION_UNSTAGED, "f");
    STAGE();
    run("git commit -qm Second");
    assert_refused(&tree, tree_undo(&tree), "HEAD has moved");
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
    assert_refused(&tree, tree_act(&tree, DEED_DISCARD), "unstaged changes to the same lines");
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
    assert_refused(&tree, tree_act(&tree, DEED_DISCARD), "t is shown through textconv");
    tree_free(&tree);
}

TEST(a_file_and_a_folder_swap_places) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree,
              "echo 1 >a; mkdir b; echo 2 >b/c; mkdir l; echo 5 >l/m; mkdir ../outside; echo 6 "
              ">../outside/m",
              "rm -r a b l; mkdir a; echo 3 >a/x; echo 4 >b; ln -s ../outside l");
    char *before = strdup(printed(FILES "; " ENTRIES));
    tree_go_to_section(&tree, SECTION_UNTRACKED);
    STAGE();
    assert_prints("git ls-files", "a/x\nb\nl\n");
    UNDO();
    tree_go_to_file(&tree, SECTION_UNSTAGED, "l/m");
    assert_refused(&tree, tree_act(&tree, DEED_DISCARD), "cannot write l/m");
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

TEST(conflicts_take_a_side_and_are_resolved) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 30 >f; echo m >md; echo s >s",
              "git checkout -qb other; sed -i -e s/^3$/A/ -e s/^20$/B/ f; echo n >>md; git commit "
              "-qam O; git checkout -q main; sed -i -e s/^3$/a/ -e s/^20$/b/ f; git rm -q md; git "
              "commit -qam M; git -c merge.conflictStyle=diff3 merge other || echo t >>s");
    assert_contains(tree.text.ptr, "remark deleted by us, changed by them");
    assert_lacks(tree.text.ptr, "new file");
    char *before = strdup(printed(FILES "; " ENTRIES));
    tree_go_to_file(&tree, SECTION_UNSTAGED, "s");
    STAGE();
    tree_go(&tree, SECTION_CONFLICTS, "+ B");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    tree_go_to_file(&tree, SECTION_CONFLICTS, "f");
    assert_refused(&tree, tree_act(&tree, DEED_STAGE), "still has conflict markers");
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

TEST(what_is_large_is_folded_and_looking_changes_nothing) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "echo '*.o' >.gitignore; echo same >touched", ":");
    run("mkdir -p pkg/deps; cd pkg; echo small >small; echo x >a.o; seq 300000 >big; git init -q "
        "nested; cd deps; touch $(seq 250) ../../touched");
    static const char repository[] = "find .git -type f -printf '%p %s %T@\\n' | sort";
    char *before = strdup(printed(repository));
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

TEST(what_only_the_index_had_is_kept_and_outlasts_pruning) {
    WorkTree tree = {.context = NONE};
    tree_make(&tree, "seq 3 >f", "echo only >n; echo 4 >>f; git add n f; rm n");
    char *before = strdup(printed(FILES "; " ENTRIES));
    static const char *const paths[] = {"n", "f"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        tree_go_to_file(&tree, SECTION_STAGED, paths[i]);
        DISCARD();
        step_free(&tree.history.at[--tree.history.len].step);
    }
    run("git prune --expire=now");
    UNDO();
    run("echo other >n; git add n");
    assert_refused(&tree, tree_undo(&tree), "n has since been changed in the index");
    assert_prints("cat .git/twain-discards/1.files/n; git rm -qf n", "only\n");
    UNDO();
    assert_prints(FILES "; " ENTRIES, before);
    assert_prints("git show :n :f | xargs", "only 1 2 3 4\n");
    tree_go_to_file(&tree, SECTION_STAGED, "n");
    STAGE();
    run("git prune --expire=now");
    assert_refused(&tree, tree_undo(&tree), "pruned what was staged of n");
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
    assert_refused(&tree, tree_act(&tree, DEED_STAGE), "CRLF");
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

TEST(the_rest_of_a_file_stays_in_sight_under_ignore_stat) {
    WorkTree tree = {.context = 0};
    tree_make(&tree, "seq 5 >f", "sed -i -e 1d -e 5d f; git config core.ignoreStat true");
    tree_go(&tree, SECTION_UNSTAGED, "-1");
    STAGE();
    assert_prints("git status --porcelain", "MM f\n");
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
    assert_refused(&tree, tree_act(&tree, DEED_TAKE_OURS), "f has no conflict markers left");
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
        assert_refused(&tree, tree_act(&tree, DEED_TAKE_OURS), "several lines that could part");
        tree_free(&tree);
    }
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
        assert_refused(&tree, tree_act(&tree, DEED_STAGE), "still has conflict markers");
    }
    tree_go_to_file(&tree, SECTION_CONFLICTS, "short");
    assert_done(&tree, tree_act(&tree, DEED_TAKE_THEIRS));
    assert_prints("cat short", "T\n");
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
        SCRATCH_TEST(undo_merges_with_later_edits_or_says_why_not),
        SCRATCH_TEST(a_staged_discard_keeps_the_unstaged_changes),
        SCRATCH_TEST(a_change_that_a_textconv_hides_is_listed),
        SCRATCH_TEST(a_file_and_a_folder_swap_places),
        SCRATCH_TEST(conflicts_take_a_side_and_are_resolved),
        SCRATCH_TEST(what_is_large_is_folded_and_looking_changes_nothing),
        SCRATCH_TEST(flags_outlast_unstaging_and_the_first_commit_is_not_needed),
        SCRATCH_TEST(what_only_the_index_had_is_kept_and_outlasts_pruning),
        SCRATCH_TEST(a_discard_follows_the_settings_of_a_checkout),
        SCRATCH_TEST(a_staged_discard_keeps_an_unstaged_mode_and_the_endings_of_other_lines),
        SCRATCH_TEST(the_rest_of_a_file_stays_in_sight_under_ignore_stat),
        SCRATCH_TEST(an_intended_file_that_has_gone_leaves_the_index),
        SCRATCH_TEST(a_side_is_taken_exactly_and_never_over_a_settled_file),
        SCRATCH_TEST(text_that_looks_like_markers_is_left_as_text),
        SCRATCH_TEST(plumbing_sees_a_staged_or_discarded_file_as_clean),
        SCRATCH_TEST(a_repository_takes_the_place_of_a_file),
        SCRATCH_TEST(a_selection_settles_the_conflicts_that_it_touches),
        SCRATCH_TEST(markers_are_found_when_short_or_in_another_encoding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
