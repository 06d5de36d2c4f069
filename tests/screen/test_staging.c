/* Staging, discarding and committing from the viewer. tests/stage has the exact cases. */
#include "screen/fixtures.h"

TEST(bare_twain_shows_all_and_stages_hunk_after_hunk) {
    make_repository();
    run("echo fresh >new.txt; git add b.txt");
    Term *term = view("twain");
    wait_for(term, "Unstaged (2)");
    press_for_current(term, "J", "Untracked (1)");
    press_for_current(term, "J", "Staged (1)");
    press_for_current(term, "g.", "alpha 40");
    press(term, "S", "staged a hunk of a.txt; U undoes it");
    wait_until(term, current_has(term, "alpha 80"));
    assert_prints("git diff --cached --numstat", "1\t1\ta.txt\n2\t2\tb.txt\n");
    term_send(term, "SSS");
    wait_until(term, current_has(term, "Unstaged (0)"));
    assert_prints("git diff", "");
    press(term, "S", "there is no change here");
    press_until(term, "UUUU",
                term_shows(term, "Unstaged (2)") && holds("git diff --cached --quiet a.txt"));
    assert_prints("git status --porcelain", " M a.txt\nM  b.txt\n M src/c.txt\n?? new.txt\n");
    quit(term);
}

TEST(a_lone_new_file_opens_the_viewer_unless_it_is_left_out) {
    run("git init -q . && echo fresh >new.txt && git config status.showUntrackedFiles normal");
    Term *term = view("twain");
    wait_for(term, "new.txt  new file");
    quit(term);
    term = term_start(80, 24, "twain --no-untracked; twain --numstat; twain | wc -c");
    wait_for(term, "no uncommitted changes\n0\n");
    expect_exit(term, 0);
}

TEST(code_moves_into_an_untracked_file) {
    make_repository();
    run("git reset -q --hard; seq -f 'call_the_function(with, number_%%g);' 6 >../block; "
        "cat ../block >>a.txt; git commit -qam Third; git show HEAD~:a.txt >a.txt; cp ../block "
        "new.c");
    Term *term = view("twain");
    wait_until(term,
               term_shows(term, "moved to new.c:1") && term_shows(term, "moved from a.txt:101"));
    quit(term);
}

TEST(the_tree_stages_a_folder_and_a_section) {
    make_repository();
    run("mkdir src/deep; echo d >src/deep/d.txt; git add -N src/deep");
    Term *term = view("twain");
    press(term, "\tjj", "S stage folder");
    press(term, "S", "staged 2 files in src/");
    press(term, "g" LEFT, "S stage all");
    press(term, "S", "staged 2 files;");
    assert_prints("git diff", "");
    quit(term);
}

TEST(a_discard_asks_and_is_undone_after_quitting) {
    make_repository();
    run("cp a.txt ~/a.txt");
    Term *term = view("twain");
    press(term, ".X", "discard a hunk of a.txt? (y/n)");
    term_send(term, ESC "[200~yy" ESC "[201~");
    press(term, "n", "nothing discarded");
    run("cmp a.txt ~/a.txt");
    press(term, "Xy", "discarded a hunk of a.txt");
    run("! grep -q 'alpha 40 changed' a.txt");
    quit(term);
    assert_contains(output_of("twain --discards"), "\tdiscarded a hunk of a.txt\n");
    assert_prints("twain --undo-discard; twain --undo-discard 2>&1; cmp a.txt ~/a.txt",
                  "undone: discarded a hunk of a.txt\ntwain: there is no discard to undo\n");
}

TEST(keys_typed_for_a_refused_prompt_do_nothing) {
    make_repository();
    Term *term = view("twain");
    press(term, "+cStop. Xy", "ignored: Stop. Xy");
    press_until(term, "\r", !term_shows(term, "ignored"));
    term_send(term, ESC "[200~SXy" ESC "[201~");
    quit(term);
    assert_prints("git status --porcelain", " M a.txt\n M b.txt\n M src/c.txt\n");
    term = view("git show | twain");
    press(term, ".X", "cannot be staged");
    press_for_current(term, "y.", "alpha 60");
    assert_false(was_sent(term, ESC "]52"));
    quit(term);
}

TEST(two_files_that_are_compared_are_no_change_to_either) {
    make_repository();
    static const char *const commands[] = {"git diff --no-index a.txt b.txt | twain",
                                           "git diff HEAD:a.txt HEAD:b.txt | twain"};
    run("git commit -qam Third");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        press(term, ".S", "cannot be staged");
        quit(term);
    }
}

TEST(quitting_lets_a_slow_step_end_and_says_if_it_failed) {
    make_repository();
    run("echo 'a.txt filter=slow' >.git/info/attributes; git config filter.slow.clean cat; git "
        "config filter.slow.required true; git config filter.slow.smudge 'sleep 1; ! test -e "
        ".git/fails && cat'; touch .git/fails");
    Term *term = view("twain");
    press(term, "Xyq", "twain: nothing done: git: a.txt: smudge filter slow failed");
    expect_exit(term, 0);
    run("rm .git/fails");
    term = view("twain");
    term_send(term, "Xyq");
    expect_exit(term, 0);
    run("git diff --quiet a.txt");
}

TEST(a_stale_view_is_refreshed_instead) {
    make_repository();
    Term *term = view("twain");
    run("sed -i 's/40 changed/40 again/' a.txt");
    press(term, ".S", "nothing done: a.txt has changed since it was drawn");
    wait_for(term, "alpha 40 again");
    run("touch .git/index.lock");
    press(term, "S", "holds index.lock");
    run("rm .git/index.lock; git diff --cached --quiet");
    quit(term);
}

TEST(what_git_pipes_in_is_staged_on_the_same_paths) {
    make_repository();
    Term *term = view("git -c core.pager=twain diff -U9 a.txt");
    press(term, ".S", "staged a hunk of a.txt");
    wait_for(term, "Unstaged (1)");
    quit(term);
    term = view("git diff -U20 --cached | twain");
    press(term, ".S", "unstaged a hunk of a.txt");
    quit(term);
    term = view("cd src; git -c core.pager=twain diff -U9 --relative");
    press(term, ".S", "staged a hunk of c.txt");
    quit(term);
    assert_prints("git diff --cached --numstat", "1\t1\tsrc/c.txt\n");
    term = view("git diff HEAD | twain");
    press(term, ".S", "cannot be staged");
    quit(term);
    term = view("git diff -U9 b.txt | twain");
    run("git add b.txt");
    press(term, ".S", "the index has changed since this was drawn");
    run("git diff --quiet b.txt");
    quit(term);
}

TEST(a_piped_diff_is_refreshed_after_an_edit_or_called_stale) {
    make_repository();
    run("printf '#!/bin/sh\\nsed -i s/\"alpha 41\"/\"typed 41\"/\\\\;1d \"$2\"\\n' >~/ed; chmod +x "
        "~/ed");
    Term *term = view("git diff | twain --editor ~/ed");
    press(term, ".e", "typed 41");
    quit(term);
    term = view("git diff HEAD~ | twain --editor ~/ed");
    press(term, ".e", "stale");
    quit(term);
}

TEST(a_failing_hook_is_shown_and_the_message_is_kept) {
    make_repository();
    run("git add a.txt; cd .git; "
        "printf '#!/bin/sh\\necho No ticket named >&2; exit 1\\n' >hooks/commit-msg; chmod +x "
        "hooks/commit-msg; "
        "git config commit.verbose true; git config core.editor 'sed -i 1s/^/Typed/'");
    Term *term = view("twain");
    press(term, ":commit\r", "No ticket named");
    wait_for(term, "Press Enter");
    press(term, "\r", "the message is kept");
    run("rm .git/hooks/commit-msg");
    press(term, ":commit\r", " TypedTyped");
    run("git add b.txt");
    press(term, ":amend\r", " TypedTypedTyped");
    wait_for(term, "Unstaged (1)");
    quit(term);
    assert_prints("git log -2 --format=%B; git status --porcelain",
                  "TypedTypedTyped\n\nSecond\n\n M src/c.txt\n");
}

TEST(a_kept_message_has_its_own_hash_signs) {
    make_repository();
    run("git add a.txt; ln -s /bin/false .git/hooks/commit-msg; git config commit.cleanup "
        "scissors; git config core.editor 'sed -i 1s/^/#12/'");
    Term *term = view("twain");
    press(term, ":commit\r", "Press Enter");
    press(term, "\r", "the message is kept");
    quit(term);
    assert_prints("cat .git/twain-message", "#12\n");
}

TEST(a_conflict_is_settled_from_the_palette) {
    make_repository();
    run("exec >/dev/null; git stash "
        "-q; "
        "sed -i 's/alpha 40/ours/' a.txt; git commit -qam Third; ! git stash pop");
    Term *term = view("twain");
    wait_for(term, "changed by both");
    press(term, ".S", "still has conflict markers");
    press(term, ":take-theirs\r", "took theirs in a.txt");
    press(term, ":mark-resolved\r", "resolved a.txt");
    wait_for(term, "Conflicts (0)");
    quit(term);
    assert_prints("git show :a.txt | sed -n 40p", "alpha 40 changed.\n");
}

TEST(commands_get_the_facts_as_they_are) {
    make_repository();
    write_file("-x $(touch pwned) 'y", SLICE("one\n"));
    run("git add .; git commit -qm Third; printf "
        "'%%s\\n' '[commands]' "
        "'F2 = ! printf <%%s> {file}:{line} \"{file}\" {commit}' 'F3 = | git apply -R' "
        "\"K = sh -c 'echo \\$TWAIN_FILE; exit 3'\" 'F4 = {file}' >~/config");
    Term *term = view_stream("git log -p --abbrev-commit | twain --config ~/config");
    wait_for(term, "the program cannot come from the diff");
    press(term, "." ESC "OQ", "<./-x $(touch pwned) 'y:1><{file}><");
    assert_contains(term_screen(term), output_of("git log -1 --format='<%h>'"));
    wait_for(term, "Press Enter");
    press(term, "\r", "ran printf");
    press(term, "K", "Press Enter");
    press(term, "\r", "sh exited with status 3");
    press(term, "." ESC "OR", "ran git apply");
    quit(term);
    assert_prints("git diff --numstat; find . -name pwned", "1\t1\ta.txt\n");
}

TEST(the_selection_is_copied_as_a_patch) {
    make_pair();
    run("diff -U0 old new | sed 's/^+++ new/+++ old/' >no-context.diff; diff -u old new "
        ">plain.diff; true");
    Term *term = page("-s no-context.diff");
    press(term, ".." ESC "y", "copied a hunk of old as a patch");
    write_file("sent", copied_base64(term));
    quit(term);
    run("git init -q; git add old");
    assert_prints("base64 -d sent | git apply --unidiff-zero; grep edited old",
                  "line 20 edited.\n");
}

TEST(operands_mean_what_they_mean_to_git_diff) {
    make_repository();
    run("git add b.txt; git branch side HEAD~; git branch src");
    static const char *const operands[] = {"--staged",    "--staged HEAD~", "HEAD~", "side..HEAD",
                                           "side...HEAD", "./src",          "."};
    for (size_t i = 0; i < COUNT_OF(operands); i++)
        run("git diff %s >~/expected && test -s ~/expected && echo junk | twain %s | cmp - "
            "~/expected",
            operands[i], operands[i]);
    assert_prints("twain nothing 2>&1; twain src 2>&1; twain --staged a b 2>&1; true",
                  "twain: nothing: No such file or directory, and no such revision\n"
                  "twain: src is both a revision and a path; write ./src or src~0\n"
                  "twain: --staged takes at most one revision or path\n");
    assert_contains(output_of("twain HEAD:a.txt 2>&1; true"), "no such revision\n");
    assert_prints("echo text >side; twain side", "text\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(bare_twain_shows_all_and_stages_hunk_after_hunk),
        TERM_TEST(a_lone_new_file_opens_the_viewer_unless_it_is_left_out),
        TERM_TEST(code_moves_into_an_untracked_file),
        TERM_TEST(the_tree_stages_a_folder_and_a_section),
        TERM_TEST(a_discard_asks_and_is_undone_after_quitting),
        TERM_TEST(keys_typed_for_a_refused_prompt_do_nothing),
        TERM_TEST(two_files_that_are_compared_are_no_change_to_either),
        TERM_TEST(quitting_lets_a_slow_step_end_and_says_if_it_failed),
        TERM_TEST(a_stale_view_is_refreshed_instead),
        TERM_TEST(what_git_pipes_in_is_staged_on_the_same_paths),
        TERM_TEST(a_piped_diff_is_refreshed_after_an_edit_or_called_stale),
        TERM_TEST(a_failing_hook_is_shown_and_the_message_is_kept),
        TERM_TEST(a_kept_message_has_its_own_hash_signs),
        TERM_TEST(a_conflict_is_settled_from_the_palette),
        TERM_TEST(commands_get_the_facts_as_they_are),
        TERM_TEST(the_selection_is_copied_as_a_patch),
        TERM_TEST(operands_mean_what_they_mean_to_git_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
