/* What must be read and what need not: strengths, folds, white space, conflicts and range-diffs. */
#include "screen/fixtures.h"

enum { OURS_WORD = 94, THEIRS_WORD = 25, CURSOR = 239 };

static bool is_same_look(TermCell a, TermCell b) {
    return a.bg == b.bg && a.bold == b.bold && a.reverse == b.reverse && a.underline == b.underline;
}

TEST(three_strengths_show_in_every_output) {
    static const char *const outputs[] = {"--paging=always -u",
                                          "--paging=always -s",
                                          "--paging=always --colors=none",
                                          "--paging=always --colors=16 -s",
                                          "--print",
                                          "--print -s --light --colors=24bit",
                                          "--print --colors=16",
                                          "--print --colors=none",
                                          "--color-only --colors=none",
                                          "--colors=none",
                                          "--paging=never --colors=mono",
                                          "--color-only",
                                          "--color-only --colors=24bit --theme=colorblind",
                                          "--color-only --colors=16"};
    write_file("old.c", SLICE("  verify(user,\n         hash);\n  audit(user, first);\n"));
    write_file("new.c",
               SLICE("\tverify(user, hash);\n\tok |= is_debug();\n\taudit(user, second);\n"));
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        Term *term = term_start(100, 24, "twain %s old.c new.c", outputs[i]);
        wait_for(term, "second);");
        TermCell kept = look_of(term, "user, hash");
        TermCell whole = look_of(term, "is_debug");
        TermCell word = look_of(term, "second");
        assert_true(is_same_look(kept, look_of(term, "user, second")));
        assert_false(is_same_look(kept, whole) || is_same_look(whole, word) ||
                     is_same_look(kept, word));
        term_close(term);
    }
}

TEST(indentation_is_quiet_unless_it_has_a_meaning) {
    run("for x in c py; do echo 'step(one)' >old.$x; echo '  step(one)' >new.$x; done");
    Term *term = page("old.c new.c");
    wait_until(term, look_of(term, "··").bg == QUIET);
    assert_true(share_a_row(term, "step(one)", "format"));
    assert_int_equal(look_of(term, "one").fg, MECHANICAL);
    quit(term);
    term = page("old.py new.py");
    wait_until(term, look_of(term, "··").bg == ADDED_WORD);
    assert_false(term_shows(term, "format"));
    quit(term);
}

TEST(an_edit_does_not_hide_a_change_of_indentation) {
    run("for x in c py; do printf 'if a:\\n    step(one, 1)\\n' >old.$x;"
        " printf 'if a:\\n  step(one, 2)\\n' >new.$x; done;"
        "printf 'go(a,\\n     step(one, 1))\\n' >old-call.py;"
        "printf 'go(a,\\n   step(one, 2))\\n' >new-call.py");
    static const struct {
        const char *operands;
        int mark;
    } cases[] = {{"old.c new.c", QUIET},
                 {"old.py new.py", REMOVED_WORD},
                 {"old-call.py new-call.py", QUIET}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Term *term = term_start(80, 24, "twain --print %s", cases[i].operands);
        wait_for(term, "one, 2");
        assert_int_equal(look_of(term, "··step").bg, cases[i].mark);
        term_close(term);
    }
}

TEST(only_mono_sends_attributes_down_a_pipe) {
    run("echo 'step(one)' >old; echo 'step(two)' >new");
    run("twain --print --colors=mono old new | grep -q '.\\[7mtwo'");
    run("twain --print --colors=none old new | grep -q 'step(two)'");
    Term *term = term_start(80, 24, "NO_COLOR=1 twain --print old new");
    wait_for(term, "two");
    assert_false(look_of(term, "two").reverse);
    term_close(term);
}

TEST(side_by_side_rows_say_what_they_are) {
    run("{ echo 'call(a_first_argument, and_a_much_longer_second);'; seq 20; echo old; } >old.c;"
        "{ printf 'call(\\n  a_first_argument, and_a_much_longer_second);\\n'; seq 20; echo;"
        "  echo old; } >new.c");
    Term *term = page("-s old.c new.c");
    wait_until(term, share_a_row(term, "- call(a_first", "+ call("));
    assert_true(share_a_row(term, "╱", "a_first") && share_a_row(term, "╱", "23 +"));
    for (int row = 2; row <= term_find(term, "old  ").row || row < 12; row++)
        assert_contains(term_row(term, row), "│");
    quit(term);
    run("echo gone >old.c; seq -s ' ' 100 130 >new.c");
    term = page("-s old.c new.c");
    wait_for(term, "130");
    assert_int_equal(term_cell(term, (TermPlace){term_find(term, "gone").row, 20}).bg, REMOVED);
    assert_int_equal(term_cell(term, (TermPlace){term_find(term, "130").row, 20}).bg, TERM_DEFAULT);
    quit(term);
}

TEST(a_key_hides_the_numbers) {
    make_pair();
    Term *term = page("old new");
    press_for_top(term, "2]j", "17  17   line 17.");
    press(term, "#", "▸  line 17.\n   line 18.\n   line 19.\n - line 20.");
    press_for_top(term, "#", "17  17   line 17.");
    quit(term);
}

static void make_move(void) {
    run("git init -q; seq -f 'call_the_function(with, number_%%g);' 259 >a.c; echo 'int b;' >b.c;"
        "echo 'int a;' >>a.c; git add .; git commit -qm First;"
        "sed '$d; s/_100)/_100 + 1)/; 200d' a.c >>b.c; sed -i '$!d' a.c");
}

TEST(a_long_move_is_folded_around_its_edits) {
    make_move();
    Term *term = page("");
    wait_for(term, "moved to b.c:2, 2 edits");
    wait_for(term, "93 lines moved to b.c:5, unchanged");
    press_for_current(term, "2.", "- call_the_function(with, number_100);");
    press_for_current(term, ".", "number_200");
    press_for_current(term, "2.", "number_100 + 1");
    press(term, ".", "no next change");
    press_for_current(term, "2,", "number_200");
    press_for_current(term, "g6+", "93 lines moved");
    press_for_current(term, "o", "number_4)");
    press_for_current(term, "/number_150\r", "- call_the_function(with, number_150);");
    quit(term);
    assert_contains(output_of("git diff | twain --print --colors=none"), "number_150");
}

TEST(a_selection_takes_in_what_is_folded) {
    make_move();
    Term *term = page("");
    press_for_current(term, "g6+", "93 lines moved");
    press(term, "v+y", "copied 94 old lines");
    quit(term);
}

static void make_rename(void) {
    run("git init -q; for f in a b c; do seq -f \"fetch($f%%g);\" 4 | sed 'a one;\\ntwo;' >$f.c; "
        "done;"
        "git add .; git commit -qm First; sed -i 's/fetch/download/' ?.c;"
        "sed -i 's/download(c3/downlaod(c3/' c.c");
}

TEST(a_key_folds_all_that_is_mechanical) {
    make_rename();
    Term *term = term_start(140, 40, "twain --paging=always --tree");
    wait_for(term, "24 changed lines, 4 to read");
    wait_for(term, "h help");
    assert_true(share_a_row(term, "download(a2)", "repeat"));
    assert_int_equal(look_of(term, "download(a1)").bg, ADDED_WORD);
    assert_int_equal(look_of(term, "download(a2)").bg, QUIET);
    press(term, "*", "same edit, 10 more times in 3 files: fetch → download");
    wait_for(term, "8 lines repeated  fetch → download");
    wait_for(term, "near miss; elsewhere, 11 times: fetch → download");
    assert_true(share_a_row(term, "b.c", "0 to read") && share_a_row(term, "c.c", "2 to read"));
    assert_false(term_shows(term, "a2") || term_shows(term, "b1") || term_shows(term, "c4"));
    press_for_current(term, "2.", "fetch(c3)");
    press_for_current(term, "?b2\r", "download(b2)");
    press_until(term, "**", term_shows(term, "are folded") && !term_shows(term, "(b2)"));
    quit(term);
}

TEST(a_note_stays_out_of_folds) {
    make_rename();
    run("twain --add-note b.c:7 'is this one right?'");
    Term *term = term_start(80, 40, "twain --paging=always --mechanical=fold");
    wait_for(term, "note: is this one right?");
    assert_true(term_shows(term, "download(b3)") && !term_shows(term, "download(b2)"));
    quit(term);
}

TEST(an_open_fold_outlasts_a_reload) {
    make_rename();
    Term *term = term_start(80, 40, "twain --paging=always --mechanical=fold");
    wait_for(term, "8 lines repeated");
    press(term, "}+o", "download(b4)");
    run("echo 'int more;' >>c.c");
    press(term, "r", "int more;");
    assert_true(term_shows(term, "download(b4)") && !term_shows(term, "download(a4)"));
    quit(term);
}

TEST(printing_folds_only_when_a_flag_asks) {
    make_rename();
    run("mkdir -p ~/.config/twain; echo 'mechanical = fold' >~/.config/twain/config.ini");
    assert_contains(output_of("NO_COLOR=1 twain --print -- git diff"), "download(b2)");
    const char *folded = output_of("git diff | NO_COLOR=1 twain --print --mechanical=fold");
    assert_lacks(folded, "download(b2)");
    assert_contains(folded, "8 lines repeated");
    assert_prints("git diff | twain --json | grep -c '\"mechanical\":\"repeat\"}'", "20\n");
    assert_lacks(output_of("git diff | twain --json --mechanical=plain"), "mechanical");
}

TEST(a_long_commit_is_judged_after_the_first_screen) {
    run("seq -f 'fetch(%%g);' 8000 | sed 'a next;' >old.c; sed s/fetch/download/ old.c >new.c");
    Term *term = page("old.c new.c");
    wait_for(term, "2 of 16000 to read");
    quit(term);
}

static void make_reindent(void) {
    write_file("old.c", SLICE("if (a) {\n  one();\n}\nif (b) {\n  two(x,y);\n}\nthree();\n"));
    write_file("new.c",
               SLICE("if (all) {\n  if (a) {\n    one();\n  }\n  if (b) {\n    two(x, y);\n  }\n}\n"
                     "three(3);\n"));
    run("diff -u old.c new.c >patch; true");
}

TEST(a_key_ignores_white_space_in_a_pipe) {
    make_reindent();
    Term *term = view("cat patch | twain --paging=always");
    press_for_current(term, "/two.x,y\r", "-   two(x,y);");
    press_for_current(term, "W", "5 6       two(x, y);");
    wait_for(term, "ignoring white space");
    assert_true(term_shows(term, "1 + if (all) {\n 1 2     if (a) {\n"));
    press_for_current(term, ".", "- three();");
    press_until(term, "s", share_a_row(term, "two(x,y)", "two(x, y)"));
    press_until(term, "W", !term_shows(term, "ignoring") && term_shows(term, "-   one"));
    quit(term);
}

TEST(files_compared_without_white_space_can_get_it_back) {
    make_reindent();
    Term *term = page("-w old.c new.c");
    wait_for(term, "ignoring white space");
    press(term, "W", "-   one();");
    press_until(term, "W", term_shows(term, "ignoring") && !term_shows(term, "-   one();"));
    quit(term);
}

TEST(ignoring_and_folding_together_hide_no_new_line) {
    write_file("patch",
               SLICE("--- a.c\n+++ a.c\n@@ -1 +1,2 @@\n-pay(now);\n+  pay(now);\n+   pay(now);\n"));
    run("NO_COLOR=1 twain --print -w --mechanical=fold patch | grep -q '+ *pay'");
}

TEST(the_flags_leave_as_many_changes_as_git_does) {
    make_reindent();
    run("for flag in -w -b; do"
        "  test $(NO_COLOR=1 twain --print $flag <patch | grep -c '^[ 0-9]* [-+] ') ="
        "       $(git diff --no-index $flag old.c new.c | tail -n +6 | grep -c '^[-+]') || exit 1;"
        "done");
    run("for output in '' --json --numstat --color-only; do"
        "  twain $output <patch >exact && test -s exact && twain -w $output <patch >loose &&"
        "  cmp loose exact || exit 1; done");
}

static void make_conflicts(const char *style) {
    run("git init -qb main; git config merge.conflictStyle %s;"
        "{ echo 'send(conn, body, 30);'; seq 40; echo 'close(conn);'; } >a.c; git add .;"
        "git commit -qm First; git checkout -qb side; sed -i 's/30)/60)/; s/close/shut/' a.c;"
        "git commit -qam Side; git checkout -q main; sed -i 's/conn/link/' a.c; git commit -qam "
        "Main;"
        "git merge side >/dev/null; git diff >../patch",
        style);
}

TEST(a_conflict_marks_what_each_side_changed) {
    make_conflicts("diff3");
    Term *term = page("../patch");
    wait_until(term, look_of(term, "link").bg == OURS_WORD);
    wait_until(term, look_of(term, "60)").bg == THEIRS_WORD);
    assert_int_not_equal(look_of(term, "conn, body, 60").bg, THEIRS_WORD);
    press_until(term, ";;+", current_has(term, "close(link)"));
    press(term, ";", "no next conflict");
    term_resize(term, 170, 40);
    wait_until(term,
               share_a_row(term, "send(link", "60)") && share_a_row(term, "<<< HEAD", ">>> side"));
    assert_true(term_shows(term, "send(conn, body, 30)") && share_a_row(term, "close(link)", "▸"));
    quit(term);
}

TEST(with_no_base_the_sides_are_compared) {
    make_conflicts("merge");
    Term *term = page("../patch");
    wait_until(term, look_of(term, "30);").bg == OURS_WORD);
    assert_int_equal(look_of(term, "conn, body").bg, THEIRS_WORD);
    assert_int_not_equal(look_of(term, "body").bg, OURS_WORD);
    quit(term);
}

TEST(either_side_of_a_conflict_takes_a_note) {
    make_conflicts("merge");
    Term *term = term_start(170, 30, "twain --paging=always -- git diff");
    wait_for(term, "send(link");
    press(term, ";+" LEFT "cmine\r", "note: mine");
    press(term, RIGHT "ctheirs\r", "note: theirs");
    assert_true(term_find(term, "note: mine").col < 80 && term_find(term, "note: theirs").col > 80);
    quit(term);
    const char *notes = output_of("twain --notes=quickfix");
    assert_contains(notes, "a.c:2:");
    assert_contains(notes, "a.c:4:");
}

TEST(a_range_diff_has_commits_roles_and_marks) {
    run("git init -qb main; git commit -q --allow-empty -m Base; for v in one two; do"
        "  git checkout -qb $v main; for n in $(seq 11); do"
        "    { seq -f \"line %%g of $n\" 20; echo \"wait_for(server, $v);\"; } >f$n.c;"
        "    git add .; git commit -qm \"Add file $n\"; done; done");
    Term *term = view("git range-diff --color=always main one two | twain");
    wait_until(term, look_of(term, "two);").bg == ADDED_WORD);
    assert_int_equal(look_of(term, "one);").bg, REMOVED_WORD);
    assert_int_equal(look_of(term, "line 20").fg, PLUS);
    press_until(term, "JJ", row_has(term, 0, "Add file 3") && term_shows(term, "commit 3/11"));
    press_until(term, ".", look_of(term, "wait_for").bg == CURSOR);
    press_for_top(term, "]", "@@ f4.c");
    press_for_top(term, "KK", "Add file 3");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(three_strengths_show_in_every_output),
        TERM_TEST(an_edit_does_not_hide_a_change_of_indentation),
        TERM_TEST(only_mono_sends_attributes_down_a_pipe),
        TERM_TEST(indentation_is_quiet_unless_it_has_a_meaning),
        TERM_TEST(side_by_side_rows_say_what_they_are),
        TERM_TEST(a_key_hides_the_numbers),
        TERM_TEST(a_long_move_is_folded_around_its_edits),
        TERM_TEST(a_selection_takes_in_what_is_folded),
        TERM_TEST(a_key_folds_all_that_is_mechanical),
        TERM_TEST(a_note_stays_out_of_folds),
        TERM_TEST(an_open_fold_outlasts_a_reload),
        TERM_TEST(printing_folds_only_when_a_flag_asks),
        TERM_TEST(a_long_commit_is_judged_after_the_first_screen),
        TERM_TEST(a_key_ignores_white_space_in_a_pipe),
        TERM_TEST(files_compared_without_white_space_can_get_it_back),
        TERM_TEST(ignoring_and_folding_together_hide_no_new_line),
        TERM_TEST(the_flags_leave_as_many_changes_as_git_does),
        TERM_TEST(a_conflict_marks_what_each_side_changed),
        TERM_TEST(with_no_base_the_sides_are_compared),
        TERM_TEST(either_side_of_a_conflict_takes_a_note),
        TERM_TEST(a_range_diff_has_commits_roles_and_marks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
