/* Marks, filters, past searches, commands and saving. */
#include "screen/fixtures.h"

#include <unistd.h>

TEST(marks_outlast_a_change_of_layout) {
    make_pair();
    Term *term = page("old new");
    press(term, "''", "there has been no jump yet");
    press(term, "/line 100 ed\r\"a", "mark a is set");
    press_for_current(term, "Gs", "300");
    press_for_current(term, "'a", "line 100 edited");
    press_for_current(term, "''", "300");
    press_for_current(term, "''", "line 100 edited");
    press(term, "'x", "mark x is not set");
    press(term, "\"1", "a mark is named by a letter");
    press_for_current(term, "'$", "300");
    quit(term);
}

TEST(only_a_jump_that_moves_is_remembered) {
    Term *term = view("seq -f 'line %g.' 500 | twain");
    press_until(term, "10j200g5j", row_has(term, 0, "line 205."));
    press(term, "/absent\r", "pattern not found");
    press_until(term, "''", row_has(term, 0, "line 11."));
    press_until(term, "/line 400\r''", row_has(term, 0, "line 11.") && term_shows(term, "1 match"));
    quit(term);
}

TEST(a_filter_keeps_the_lines_of_text) {
    Term *term = view("seq -f 'line %g.' 20000 | twain -N");
    press_until(term, "5000g&000\\.\r",
                row_has(term, 0, " 1000 line 1000.") && row_has(term, 19, "20000."));
    wait_until(term, current_has(term, "line 5000.") && term_shows(term, "&000\\."));
    press(term, "/1\r", "match 2/12");
    press_until(term, "&\r", row_has(term, 0, "line 10000.") && row_has(term, 1, "line 10001."));
    press_until(term, "&![1-8]\\d*\\.\rg",
                row_has(term, 0, "line 9.") && row_has(term, 1, "line 90."));
    press(term, "&absent\r", "&absent matches nothing");
    press(term, "jG]yBe&(\r", "bad pattern");
    quit(term);
}

TEST(a_filter_keeps_hunks_under_their_file_and_commit) {
    make_repository();
    Term *term = view("git log -p --color | twain");
    press(term, "&^-bravo 60\r", "bravo 60 edited");
    wait_until(term, term_shows(term, "    Second") && term_shows(term, "b.txt") &&
                         term_shows(term, "bravo 63.") && !term_shows(term, "bravo 20") &&
                         !term_shows(term, "alpha") && !term_shows(term, "First"));
    press(term, "]]", "no next hunk");
    press(term, "g..", "no next change");
    press(term, "J", "no next commit");
    press_until(term, "&First\r", term_shows(term, "    First") && !term_shows(term, "bravo"));
    press_until(term, "&absent\r", row_has(term, 23, " &absent matches nothing  "));
    press(term, "]}Jz*ov.yYBP@xS&\r", "commit 2/2");
    quit(term);
    assert_false(holds("test -e .git/twain"));
}

TEST(the_tree_steps_over_what_a_filter_hides) {
    make_repository();
    Term *term = page("");
    press(term, "&(alpha|charlie) 40\r\t}", "file 3/3");
    press(term, "kk", "file 1/3");
    press(term, "&absent\r", "matches nothing");
    press(term, LEFT "jS&\r", "alpha 40");
    quit(term);
    assert_true(holds("git diff --cached --quiet"));
}

TEST(whole_file_keys_leave_what_a_filter_hides) {
    make_repository();
    Term *term = page("");
    press(term, "&(alpha|bravo) 40\r", "bravo 40 changed");
    press(term, "g}x", "the filter hides some of this file");
    press(term, "nXy", "discarded what the filter shows of a.txt");
    press(term, "U", "undone");
    press(term, "gS", "staged what the filter shows of 2 files");
    quit(term);
    assert_prints("git diff --cached | grep '^+[a-z]'", "+alpha 40 changed.\n+bravo 40 changed.\n");
    assert_true(holds("grep -q 'alpha 80 changed' a.txt"));
}

TEST(options_typed_as_in_less_change_only_the_look) {
    Term *term = view("seq -f 'Line %g.' 500 | LESSSECURE=1 twain");
    press(term, "50g-S", "long lines scroll sideways");
    press_until(term, "-N", row_has(term, 0, "50 Line 50."));
    press(term, "-i", "searches already ignore case");
    press(term, "/LINE 70\r", "pattern not found");
    press(term, "-In", "match 1/1");
    press(term, "/line 8\\d\\.\rnnn", "match 4/10");
    press(term, "-N", "match 2/10");
    quit(term);

    make_repository();
    term = view("git log -p | twain");
    press(term, "]-S", "long lines scroll sideways");
    quit(term);
    term = page("");
    press(term, "/alpha 40 ch\r-S", "w wraps. Stage or unstage? (y/n)");
    press(term, "\r-x", "-x is no option here");
    press(term, "4\"a", "mark a is set");
    assert_true(holds("git diff --cached --quiet && test ! -e .git/twain/review.db"));
    press(term, "-Sy", "staged a hunk of a.txt");
    press(term, "/bravo 40 ch\r+-S", "staged a hunk of b.txt");
    quit(term);
}

TEST(a_filter_applies_to_what_comes_later) {
    int fifo = open_fifo();
    feed(fifo, "one error\ntwo\n");
    Term *term = view_stream("twain --paging=always <input");
    press_until(term, "&error\r", !term_shows(term, "two") && term_shows(term, "&error  "));
    feed(fifo, "three\nfour error\n");
    wait_until(term, row_has(term, 1, "four error"));
    close(fifo);
    quit(term);

    make_pair();
    term = page("old new");
    press_until(term, "&line 5[05] \r",
                row_has(term, 7, "line 50 edited") && !term_shows(term, "line 60"));
    run("sed -i '55s/\\./ too./' new");
    press_until(term, "r", term_shows(term, "line 55 too") && !term_shows(term, "line 10 "));
    quit(term);
}

TEST(searches_are_remembered_between_runs) {
    run("seq -f 'line %%g.' 500 >text");
    Term *term = page("text");
    press(term, "/line 300\r/line 400\r", "line 400.");
    quit(term);
    term = page("text");
    press(term, "n", "line 400.");
    press(term, "/" UP UP "\r", "line 300.");
    quit(term);
    assert_prints("stat -c %a ~/.local/state/twain/searches", "600\n");

    run("seq 20000 >>~/.local/state/twain/searches");
    term = page("text");
    press(term, "/line 200\r", "line 200.");
    quit(term);
    assert_true(holds("cd ~/.local/state/twain && test $(wc -c <searches) -lt 20000"));
    term = view("LESSHISTFILE=- twain text");
    press(term, "/line 100\r", "line 100.");
    quit(term);
    assert_prints("tail -n 2 ~/.local/state/twain/searches", "20000\nline 200\n");
}

#define run_typed(term, keys, output)                                                              \
    do {                                                                                           \
        press(term, keys, output "\n\nPress Enter");                                               \
        press(term, "\r", "h help");                                                               \
    } while (0)

TEST(commands_run_where_the_user_was) {
    make_repository();
    run("mkdir ../temporary");
    Term *term = view("cd src && SHELL=sh TMPDIR=$PWD/../../temporary git -c "
                      "core.pager=\"PS1='ready> ' twain\" log -p");
    run_typed(term, "!echo \"in $(basename $PWD)\"\r", "in src");
    run_typed(term, "|cat >piped; echo $((6 * 7))x\r", "42x");
    assert_true(holds("git log -p --decorate | cmp - src/piped"));
    run_typed(term, "/alpha 20 ed\rvj|tr a-z A-Z\r", "ALPHA 20 EDITED.\nALPHA 21.");
    press(term, "!echo $((2 + 2))y; exit 3\r", "4y\n\nPress Enter");
    press(term, "\r", "status 3");
    press(term, "!\r", "ready>");
    press(term, "exit 0\r", "h help");
    quit(term);
    assert_prints("ls ../temporary", "");
}

TEST(a_pipe_takes_a_mark_first) {
#define ENDS "sed -n '1p;$p' | xargs\r"
    run("printf '#!/bin/sh\\nwc -l' >count; chmod +x count");
    Term *term = view("seq 500 | SHELL=sh COUNT=./count twain");
    run_typed(term, "50g\"a100g|a" ENDS, "50 122");
    run_typed(term, "|." ENDS, "100 122");
    run_typed(term, "|^" ENDS, "1 122");
    run_typed(term, "|$" ENDS, "100 500");
    run_typed(term, "10g|\r" ENDS, "10 32");
    run_typed(term, "|a " ENDS, "10 50");
    run_typed(term, "| awk 'END { print NR \"a\" }'\r", "500a");
    run_typed(term, "|./count | sed s/$/b/\r", "500b");
    run_typed(term, "|$COUNT | sed s/$/c/\r", "500c");
    quit(term);
}

TEST(a_saved_diff_applies_and_replaces_nothing) {
    run("git init -q && printf 'a\\r\\n\\033[1mb\\n\\tc ' >f && git add f && printf 'a\\r\\nd "
        "\\r\\n\\033[1mb\\n\\tc' >f");
    static const char *const commands[] = {"git diff --color | twain --paging=always",
                                           "git diff | twain --paging=always"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        run("rm -f ~/f.patch; echo mine >~/f");
        Term *term = view(commands[i]);
        press(term, ":save\r~/f\r", "File exists");
        press(term, ".patch\r", "saved 12 lines to");
        quit(term);
        assert_true(holds("git diff | cmp - ~/f.patch"));
        assert_prints("cat ~/f", "mine\n");
    }
    Term *term = view_stream("{ seq 300000; printf end; } | tee given | twain");
    press(term, ":save\rcopy\r", "saved 300001 lines to copy");
    assert_true(holds("cmp given copy"));
}

TEST(input_that_has_not_ended_is_not_piped) {
    int fifo = open_fifo();
    feed(fifo, "one\n");
    Term *term = view_stream("twain --paging=always <input");
    press(term, "|touch ran\r", "reading... 1 lines");
    press(term, CTRL_C, "nothing was piped: interrupted");
    press(term, ":save\rpart\r", "reading... 1 lines");
    press(term, CTRL_C, "part has only the start of the input");
    assert_prints("cat part", "one\n");
    assert_false(holds("test -e ran"));
    close(fifo);
}

TEST(a_prompt_that_cannot_open_still_takes_the_line) {
    Term *term = view("seq 100 | twain");
    press_until(term, "Equit\r", row_has(term, 23, "there is no note here"));
    press_until(term, ":approve\rquite good\r", row_has(term, 23, "this is no review"));
    press(term, "h&quit q\r", "filter does nothing here");
    press(term, "\"q", "set-mark does nothing here");
    press(term, "!qq\r", "shell does nothing here");
    wait_for(term, "Most useful here");
}

TEST(a_secure_pager_only_looks) {
    static const char *const keys[][2] = {{"!touch ran\r", "shell"},
                                          {"|touch ran\r", "pipe"},
                                          {":save\rran\r", "save"},
                                          {"e", "edit is"},
                                          {"C", "note-in-editor"},
                                          {"cquit\r", "note is"},
                                          {"S", "stage"},
                                          {"Xy", "discard"},
                                          {":amend\r", "amend"},
                                          {":commit\r", "commit"},
                                          {"x", "viewed"},
                                          {"B", "blame"},
                                          {ESC "[15~", "run-touch"}};
    make_repository();
    run("printf '[commands]\\nF5 = touch ran\\n' >../own.ini; git diff >../before; find . ~ | sort "
        ">>../before");
    Term *term = view("LESSSECURE=1 EDITOR='touch ran' twain --config=../own.ini");
    press_for_current(term, "/40 changed\r", "alpha 40 changed");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press_until(term, keys[i][0],
                    row_has(term, 23, keys[i][1]) &&
                        row_has(term, 23, "not allowed under LESSSECURE"));
        press(term, "\"a", "mark a is set");
    }
    quit(term);
    assert_true(holds("{ git diff; find . ~ | sort; } | cmp - ../before"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(marks_outlast_a_change_of_layout),
        TERM_TEST(only_a_jump_that_moves_is_remembered),
        TERM_TEST(a_filter_keeps_the_lines_of_text),
        TERM_TEST(a_filter_keeps_hunks_under_their_file_and_commit),
        TERM_TEST(the_tree_steps_over_what_a_filter_hides),
        TERM_TEST(whole_file_keys_leave_what_a_filter_hides),
        TERM_TEST(options_typed_as_in_less_change_only_the_look),
        TERM_TEST(a_filter_applies_to_what_comes_later),
        TERM_TEST(searches_are_remembered_between_runs),
        TERM_TEST(commands_run_where_the_user_was),
        TERM_TEST(a_pipe_takes_a_mark_first),
        TERM_TEST(a_saved_diff_applies_and_replaces_nothing),
        TERM_TEST(input_that_has_not_ended_is_not_piped),
        TERM_TEST(a_prompt_that_cannot_open_still_takes_the_line),
        TERM_TEST(a_secure_pager_only_looks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
