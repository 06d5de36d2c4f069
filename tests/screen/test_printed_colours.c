/* The colours of what is printed: readable before the background is known, and whole across tabs.
 */
#include "screen/fixtures.h"

#include <math.h>

typedef struct {
    int fg, bg;
} Scheme;

static int rgb_of(int colour, int usual) {
    static const int levels[] = {0, 95, 135, 175, 215, 255};
    if (colour == TERM_DEFAULT || (colour & TERM_RGB))
        return colour == TERM_DEFAULT ? usual : colour & 0xFFFFFF;
    if (colour >= 232)
        return (8 + 10 * (colour - 232)) * 0x010101;
    colour -= 16;
    return levels[colour / 36] << 16 | levels[colour / 6 % 6] << 8 | levels[colour % 6];
}

static double linear(int channel) {
    double value = (channel & 0xFF) / 255.0;
    return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4);
}

static double luminance(int rgb) {
    return 0.2126 * linear(rgb >> 16) + 0.7152 * linear(rgb >> 8) + 0.0722 * linear(rgb);
}

/* WCAG's ratio, from 1 to 21. */
static double contrast(TermCell cell, Scheme scheme) {
    double fg = luminance(rgb_of(cell.fg, scheme.fg)) + 0.05;
    double bg = luminance(rgb_of(cell.bg, scheme.bg)) + 0.05;
    return fg > bg ? fg / bg : bg / fg;
}

static double least_contrast(const char *flags, Scheme scheme) {
    enum { COLUMNS = 150, ROWS = 200, FIRST_FIXED_COLOUR = 16 };
    Term *term =
        term_start(COLUMNS, ROWS,
                   "cat " CASES "combined-conflict-unmerged.diff " CASES
                   "escape-sequences-in-content.diff " SOURCE_ROOT "/assets/sample.diff | twain %s",
                   flags);
    expect_exit(term, 0);
    assert_true(term_shows(term, "fetch"));
    double least = 21;
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        TermCell cell = term_cell(term, (TermPlace){i / COLUMNS, i % COLUMNS});
        bool is_terminals_own = cell.fg >= 0 && cell.fg < FIRST_FIXED_COLOUR;
        if (!is_terminals_own)
            least = fmin(least, contrast(cell, scheme));
    }
    return least;
}

TEST(an_unknown_background_gets_colours_for_both) {
    static const Scheme light = {0x000000, 0xffffff};
    static const Scheme dark = {0xcccccc, 0x1e1e1e};
    static const char *const flags[] = {"--paging=never", "--print --colors=24bit", "--color-only",
                                        "--print --theme=colorblind",
                                        "--print --theme=colorblind --colors=24bit"};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        assert_true(least_contrast(flags[i], light) >= 3);
        assert_true(least_contrast(flags[i], dark) >= 3);
    }
    assert_true(least_contrast("--print --dark", light) < 3);
    assert_true(least_contrast("--print --light", dark) < 3);
}

TEST(the_viewer_puts_no_black_text_on_its_dark_tints) {
    static const Scheme light = {0x000000, 0xffffff};
    static const char *const texts[] = {"line 10.", "line 10 edited", "1 file", "old →",
                                        "hunk 1/30"};
    make_pair();
    Term *term = view("twain old new");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        wait_for(term, texts[i]);
        assert_true(contrast(look_of(term, texts[i]), light) >= 3);
    }
    press_until(term, "/line 7\rv2j", look_of(term, "line 8.").bg == SELECTED);
    assert_true(contrast(look_of(term, "line 8."), light) >= 3);
    term_send(term, "v");
    quit(term);
}

static int keyword_colour(const char *command) {
    Term *term = term_start(80, 24, "%s old.c new.c", command);
    expect_exit(term, 0);
    return look_of(term, "return").fg;
}

TEST(a_background_or_a_colour_that_was_named_is_obeyed) {
    run("printf 'return 0;\\n%%s\\n' a >old.c; sed s/^a/b/ old.c >new.c; mkdir -p "
        "~/.config/twain/themes;"
        "echo 'inherit = dark' >~/.config/twain/themes/mine.ini;"
        "printf '[colors]\\nkeyword = 183' >named.ini");
    assert_int_not_equal(keyword_colour("twain"), KEYWORD);
    assert_int_equal(keyword_colour("twain --dark"), KEYWORD);
    assert_int_equal(keyword_colour("twain --theme=dark"), KEYWORD);
    assert_int_equal(keyword_colour("twain --theme=mine"), KEYWORD);
    assert_int_equal(keyword_colour("twain --config=named.ini"), KEYWORD);
    assert_int_equal(keyword_colour("COLORFGBG='15;0' twain"), KEYWORD);
}

TEST(in_git_add_patch_tabs_are_tinted) {
    run("git init -q && echo kept >f && git add f && printf '\\t\\tone\\ttwo\\n' >>f");
    Term *term = term_start(80, 24, "git -c interactive.diffFilter='twain --color-only' add -p");
    wait_for(term, "(1/1)");
    TermPlace end = term_find(term, "two");
    assert_int_equal(end.col, 24);
    for (int col = 0; col < 80; col++)
        assert_int_equal(term_cell(term, (TermPlace){end.row, col}).bg, col == 0   ? ADDED_SIGN
                                                                        : col < 27 ? ADDED
                                                                                   : TERM_DEFAULT);
    term_send(term, "y\r");
    expect_exit(term, 0);
    run("git diff --cached | twain --color-only | sed 's/" ESC "\\[[0-9;]*[mK]//g' |"
        "grep -qx '+\t\tone\ttwo'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(an_unknown_background_gets_colours_for_both),
        TERM_TEST(the_viewer_puts_no_black_text_on_its_dark_tints),
        TERM_TEST(a_background_or_a_colour_that_was_named_is_obeyed),
        TERM_TEST(in_git_add_patch_tabs_are_tinted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
