/* How lines are laid out and highlighted, and that the place survives a change of layout. */
#include "screen/fixtures.h"

static bool is_split(Term *term) {
    return term_shows(term, "│");
}

TEST(the_width_chooses_the_layout) {
    make_pair();
    Term *term = page("old new");
    wait_for(term, "  10     - line 10.\n      10 + line 10 edited.\n");
    term_resize(term, 160, 24);
    wait_until(term, share_a_row(term, "10 - line 10.", "│  10 + line 10 edited."));
    term_resize(term, 159, 24);
    wait_until(term, !is_split(term) && term_find(term, "h help").col == 152);
    quit(term);
}

TEST(flags_fix_the_layout) {
    make_pair();
    Term *term = page("-s old new");
    wait_until(term, is_split(term));
    quit(term);
    term = term_start(200, 24, "twain -u old new");
    wait_for(term, "- line 10.\n");
    quit(term);
}

TEST(switching_and_resizing_keep_the_place) {
    make_pair();
    Term *term = page("old new");
    press_for_top(term, "15]2j", "line 148.");
    press_until(term, "s", is_split(term) && row_has(term, 1, "line 148."));
    press_until(term, "s", !is_split(term) && row_has(term, 1, "line 148."));
    term_resize(term, 1, 1);
    term_resize(term, 100, 40);
    wait_until(term, row_has(term, 39, "hunk 15/30") && row_has(term, 1, "line 148."));
    press_for_current(term, "3+", "+ line 150 edited.");
    press_until(term, "s", is_split(term));
    press_until(term, "s", !is_split(term) && current_has(term, "+ line 150 edited."));
    quit(term);
}

TEST(an_added_file_uses_the_full_width) {
    run("seq -s ' ' 100 115 >new");
    Term *term = page("-s /dev/null new");
    wait_until(term, share_a_row(term, "+ 100", "115"));
    assert_false(is_split(term));
    quit(term);
}

TEST(long_lines_wrap_at_words_with_the_panes_in_step) {
    run("{ echo short; echo after; } >old; { seq -s ' ' -f 'word%%g' 10 39; echo after; } >new");
    Term *term = page("-s old new");
    wait_until(term, share_a_row(term, "after", "after"));
    for (char word[] = "word10"; word[4] < '4'; word[4]++)
        for (word[5] = '0'; word[5] <= '9'; word[5]++)
            assert_true(term_find(term, word).col > 40);
    quit(term);
}

TEST(unwrapped_lines_scroll_sideways) {
    run("echo short >old; seq -s ' ' -f 'word%%g' 10 59 >new");
    Term *term = page("old new");
    wait_for(term, "word59");
    press_until(term, "w", !term_shows(term, "word59"));
    press(term, "70" RIGHT, "column 71");
    wait_until(term, term_shows(term, "word21") && !term_shows(term, "word10"));
    press(term, "70" LEFT, "word10");
    press(term, "G$", "word59");
    press(term, "^", "word10");
    press_until(term, "w", term_shows(term, "word10") && term_shows(term, "word59"));
    quit(term);
}

TEST(tabs_go_to_tab_stops) {
    run("printf 'start\\tone\\nab\\ttwo\\n' >new");
    Term *term = page("/dev/null new");
    wait_for(term, "+ start   one\n");
    wait_for(term, "+ ab      two\n");
    quit(term);
    term = page("--tabs=4 /dev/null new");
    wait_for(term, "+ ab  two\n");
    quit(term);
}

TEST(a_key_cycles_the_highlighting) {
    run("echo 'let first = stays(the, same, one);' >old;"
        "echo 'let primary = stays(the, same, two);' >new");
    Term *term = page("old new");
    wait_until(term, look_of(term, "two").bg == ADDED_WORD);
    assert_int_equal(look_of(term, "primary").bg, ADDED_WORD);
    assert_int_equal(look_of(term, "first").bg, REMOVED_WORD);
    assert_int_equal(look_of(term, "same, one").bg, KEPT);
    assert_int_equal(look_of(term, "same, two").bg, KEPT);
    press(term, "i", "highlight: middle");
    wait_until(term, look_of(term, "same, two").bg == ADDED_WORD);
    assert_int_equal(look_of(term, "let primary").bg, KEPT);
    press(term, "i", "highlight: none");
    wait_until(term, look_of(term, "two").bg == ADDED);
    quit(term);
}

TEST(syntax_is_coloured_over_the_tint) {
    run("echo 'return x; /* why */' >new.c");
    Term *term = page("/dev/null new.c");
    wait_until(term, look_of(term, "why").fg == COMMENT);
    assert_int_equal(look_of(term, "return").fg, KEYWORD);
    assert_int_equal(look_of(term, "return").bg, ADDED);
    quit(term);
}

TEST(wide_and_combining_text_keeps_the_divider_in_its_column) {
    write_file("old", SLICE("plain\n日本語のテキスト\ne\u0301a\u0308o\u0323\nनमस्ते दुनिया\n😀 🎉\n"
                            "x漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字漢字\n"));
    run("sed 's/$/ !/' old >new; echo last | tee -a old >>new");
    Term *term = page("-s old new");
    wait_for(term, "h help");
    int rows = term_find(term, "last").row;
    int divider = term_find(term, "│").col;
    assert_true(rows > 8);
    for (int row = term_find(term, "plain").row; row <= rows; row++)
        assert_int_equal(term_cell(term, (TermPlace){row, divider}).fg, look_of(term, "│").fg);
    quit(term);
}

TEST(no_input_byte_drives_the_terminal) {
    write_file("patch", SLICE("--- \"a/n\\033[2Jame\"\n+++ \"b/n\\033[2Jame\"\n@@ -0,0 +1,4 @@\n"
                              "+title\033]0;taken\aend\n+bare\rreturn\n+bad\377byte\n"
                              "+bidi\342\200\256mark\n"));
    Term *term = page("patch");
    wait_until(term, share_a_row(term, "bidi", "mark"));
    assert_true(share_a_row(term, "title", "]0;taken"));
    assert_true(share_a_row(term, "bare", "return"));
    assert_true(term_shows(term, "[2Jame"));
    assert_lacks(term_screen(term), "barereturn");
    assert_lacks(term_screen(term), "badbyte");
    assert_lacks(term_screen(term), "bidimark");
    quit(term);
    assert_false(was_sent(term, "\033]0;") || was_sent(term, "\aend") || was_sent(term, "\377") ||
                 was_sent(term, "\200\256"));
}

TEST(a_change_at_the_end_of_a_huge_line_is_reached) {
    run("yes word | head -n 2000000 | tr '\\n' ' ' | tee old >new;"
        "echo before >>old; echo after >>new");
    Term *term = view("diff -u old new >patch; twain -s patch");
    press_for_current(term, ".", "word");
    press_until(term, ".", look_of(term, "after").bg == ADDED_WORD);
    assert_int_equal(look_of(term, "before").bg, REMOVED_WORD);
    press_until(term, "^", !term_shows(term, "after"));
    press(term, "..", "after");
    press(term, "gw", "scroll sideways");
    press_for_current(term, ".", "word");
    press(term, ".", "after");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_width_chooses_the_layout),
        TERM_TEST(flags_fix_the_layout),
        TERM_TEST(switching_and_resizing_keep_the_place),
        TERM_TEST(an_added_file_uses_the_full_width),
        TERM_TEST(long_lines_wrap_at_words_with_the_panes_in_step),
        TERM_TEST(unwrapped_lines_scroll_sideways),
        TERM_TEST(tabs_go_to_tab_stops),
        TERM_TEST(a_key_cycles_the_highlighting),
        TERM_TEST(syntax_is_coloured_over_the_tint),
        TERM_TEST(wide_and_combining_text_keeps_the_divider_in_its_column),
        TERM_TEST(no_input_byte_drives_the_terminal),
        TERM_TEST(a_change_at_the_end_of_a_huge_line_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
