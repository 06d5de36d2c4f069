/* The strengths of a change can be told apart, whatever the theme and the terminal. */
#include "support/support.h"

#include "term/theme.h"

static void assert_apart(const Theme *theme, BgRole first, BgRole second) {
    Look a = theme_look(theme, style_of(first, FG_TEXT));
    Look b = theme_look(theme, style_of(second, FG_TEXT));
    if (theme->depth == DEPTH_24BIT || theme->depth == DEPTH_256)
        assert_int_not_equal(a.bg, b.bg);
    else /* many terminals have neither of these */
        assert_int_not_equal((a.attrs ^ b.attrs) & ~(unsigned)(ATTR_DIM | ATTR_ITALIC), 0);
}

/* How far a tint's furthest channel is from the terminal's black or white. */
static size_t loudness(const Theme *theme, BgRole role) {
    Colour tint = theme_look(theme, style_of(role, FG_TEXT)).bg;
    unsigned value = tint & COLOUR_VALUE;
    size_t least = 0xFF;
    size_t most = 0;
    for (unsigned i = 0, cube = value - 16; i < 3; i++, cube /= 6) {
        size_t level = tint & COLOUR_RGB ? value >> 8 * i & 0xFF
                       : value >= 232    ? 8 + 10 * (value - 232)
                       : cube % 6        ? 55 + 40 * (cube % 6)
                                         : 0;
        least = min_size(least, level);
        most = max_size(most, level);
    }
    return min_size(most, 0xFF - least);
}

static void assert_strengths_differ(const Theme *theme) {
    static const BgRole roles[SIDE_COUNT][5] = {
        {BG_DEL_KEPT, BG_MOVED_DEL, BG_DEL_QUIET, BG_DEL, BG_DEL_WORD},
        {BG_ADD_KEPT, BG_MOVED_ADD, BG_ADD_QUIET, BG_ADD, BG_ADD_WORD}};
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        for (size_t stronger = 2; stronger < COUNT_OF(roles[side]); stronger++)
            for (size_t weaker = 0; weaker < stronger; weaker++)
                assert_apart(theme, roles[side][weaker], roles[side][stronger]);
}

TEST(the_strengths_differ_in_every_theme) {
    static const Depth depths[] = {DEPTH_24BIT, DEPTH_256, DEPTH_16, DEPTH_NONE};
    for (size_t i = 0; i < 4 * COUNT_OF(depths); i++) {
        Theme theme;
        assert_true(theme_load(&theme, i % 2 ? "colorblind" : "", i % 4 < 2, depths[i / 4], NULL,
                               &(Palette){0}, NULL));
        assert_strengths_differ(&theme);
        if (theme.depth == DEPTH_24BIT || theme.depth == DEPTH_256) {
            assert_true(loudness(&theme, BG_DEL_QUIET) < loudness(&theme, BG_DEL));
            assert_true(loudness(&theme, BG_ADD_QUIET) < loudness(&theme, BG_ADD));
        }
    }
}

TEST(they_differ_in_colours_that_know_only_two) {
    static const char *const values[] = {"on #402030", "on #ffe0e8", "on 53", "blue", "blue bold"};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        Palette own = {0};
        Theme theme;
        assert_true(palette_set(&own, "added", values[i], NULL) &&
                    theme_load(&theme, "", false, DEPTH_24BIT, NULL, &own, NULL));
        Look whole = theme_look(&theme, style_of(BG_ADD, FG_TEXT));
        Look kept = theme_look(&theme, style_of(BG_ADD_KEPT, FG_TEXT));
        assert_memory_equal(&whole, &own.looks[BG_ADD], sizeof whole);
        assert_true(whole.bg ? kept.bg != whole.bg
                             : kept.attrs != whole.attrs && kept.fg == whole.fg);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_strengths_differ_in_every_theme),
        cmocka_unit_test(they_differ_in_colours_that_know_only_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
