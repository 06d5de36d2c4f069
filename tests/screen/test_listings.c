/* Blames, greps and source files. */
#include "screen/history_fixture.h"

#include <stdlib.h>

static void expect_editor(Term *term, const char *keys, const char *line, const char *path) {
    run("rm -f ~/opened");
    press_until(term, keys, holds("test -e ~/opened") && term_modes(term).alternate_screen);
    assert_contains(output_of("cat ~/opened"), line);
    assert_contains(output_of("cat ~/opened"), path);
}

static void prepare(void) {
    make_history();
    write_file("../home/editor", SLICE("echo \"$@\" >~/opening; mv ~/opening ~/opened\n"));
    setenv("EDITOR", "sh ~/editor", 1);
}

TEST(a_blame_has_a_margin_colour_and_keys) {
    static const char *const commands[] = {"git -c core.pager=twain blame src/new.c",
                                           "cd src && git blame --color-by-age -l new.c | twain"};
    prepare();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        wait_until(term, row_has(term, 2, " Ann      2021-01-05   3 int value_1 = 1;") &&
                             look_of(term, "two */").fg == COMMENT);
        press_for_current(term, "/Cy\r", "3 * 30");
        expect_editor(term, "e", "+32 ", "/src/new.c");
        press_for_commit(term, "B", "Triple", "3 * 30");
        press_for_commit(term, "q+B", "Begin", "value_31 ");
        press_until(term, "q-P", row_has(term, 0, "Move"));
        term_close(term);
    }
}

TEST(a_blame_of_the_past_leads_to_its_own_commits) {
    prepare();
    Term *term = view("git blame -s HEAD~2 -- old.c | twain");
    press_for_commit(term, "/value_30\rB", "Double", "2 * 30");
    expect_editor(term, "q+e", "+33 ", "/src/new.c");
}

TEST(long_lines_wrap_beside_the_margin) {
    run("git init -q && echo \"x = '$(seq -s ' ' 40)'\" >a.py && git add . && git commit -qm One");
    Term *term = term_start(80, 24, "git blame a.py | twain");
    expect_exit(term, 0);
    assert_true(row_has(term, 0, "1 x = '1 2 3"));
    assert_true(slice_span(slice_of(term_row(term, 1)), " ") > 30);
    assert_int_not_equal(look_of(term, "'1 2 3").fg, TERM_DEFAULT);
}

TEST(the_hits_of_a_grep_lead_to_files_and_commits) {
    static const char *const commands[] = {"git grep -n --color=always -C1 -F '* 30'",
                                           "cd src && git grep -n -C1 -F '* 30'",
                                           "git grep -n -C1 -F '* 30' HEAD~1"};
    prepare();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Buffer line = {0};
        buffer_printf(&line, "%s | twain --paging=always", commands[i]);
        Term *term = view(buffer_text(&line));
        expect_editor(term, "e", "+31 ", "/src/new.c");
        expect_editor(term, "+e", "+32 ", "/src/new.c");
        press_for_commit(term, "B", i < 2 ? "Triple" : "Double", "* 30");
        term_close(term);
        buffer_free(&line);
    }
}

TEST(a_hit_never_leads_outside) {
    prepare();
    run("echo text >../outside");
    Term *term = view("printf '../outside:1:text\\n/etc/passwd:1:root\\n' | twain --paging=always");
    press(term, "e", "this line names no file in the work tree");
    press_until(term, "+", !term_shows(term, "names no file"));
    press(term, "e", "this line names no file in the work tree");
    assert_false(holds("test -e ~/opened"));
}

TEST(a_source_file_has_numbers_and_colour) {
    prepare();
    Term *term = page("src/new.c");
    wait_until(term, row_has(term, 2, "  3 int value_1") && look_of(term, "two */").fg == COMMENT);
    press(term, "32gY", "copied src/new.c:32");
    expect_editor(term, "e", "+32 ", "/src/new.c");
    press_for_commit(term, "B", "Triple", "3 * 30");
    press_until(term, "qg#", strcmp(term_row(term, 2), " int value_1 = 1;") == 0);
    quit(term);
}

TEST(what_is_not_surely_known_stays_plain) {
    static const char *const lines[] = {
        "abcdef12 Fix the thing (part 2) again", "12:30:45: started",
        "d41d8cd98f00b204e9800998ecf8427e  notes (copy 2) b", "int main(void);"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        run("for i in 1 2; do echo '%s'; done >text.txt", lines[i]);
        Term *term = page("text.txt");
        wait_until(term, strcmp(term_row(term, 1), lines[i]) == 0);
        quit(term);
    }
    run("echo 'int x;' >x.c");
    assert_prints("twain --print --colors=none x.c", "int x;\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(a_blame_has_a_margin_colour_and_keys),
        TERM_TEST(a_blame_of_the_past_leads_to_its_own_commits),
        TERM_TEST(long_lines_wrap_beside_the_margin),
        TERM_TEST(the_hits_of_a_grep_lead_to_files_and_commits),
        TERM_TEST(a_hit_never_leads_outside),
        TERM_TEST(a_source_file_has_numbers_and_colour),
        TERM_TEST(what_is_not_surely_known_stays_plain),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
