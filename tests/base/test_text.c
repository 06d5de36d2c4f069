/* Untrusted text: clusters, widths, stand-ins and JSON. */
#include "support/support.h"

#include "base/glyph.h"
#include "base/json.h"
#include "base/utf8.h"

static void assert_shown(const char *text, const char *expected, size_t width) {
    Buffer out = {0};
    glyph_add_safe(&out, slice_of(text), "");
    assert_slice(buffer_slice(&out), expected);
    assert_int_equal(glyph_width(slice_of(text)), width);
    buffer_free(&out);
}

TEST(what_could_drive_a_terminal_or_hide_gets_a_stand_in) {
    assert_shown("a\033[2Jb", "a^[[2Jb", 7);
    assert_shown("\r\b\177", "^M^H^?", 6);
    assert_shown("\xC2\x9B", "<U+009B>", 8);
    assert_shown("caf\xE9", "caf<E9>", 7);
    assert_shown("a\xE2\x80\xAE!\xE2\x80\xAC", "a<U+202E>!<U+202C>", 18);
    assert_shown("a\u200Bb", "a<U+200B>b", 10);
    assert_shown("a\u200Db", "a<U+200D>b", 10);
    assert_shown("\u3164", "<U+3164>", 8);
    assert_shown(UTF8_BOM "x", "<BOM>x", 6);
    assert_shown("\u0301x", "<U+0301>x", 9);
    assert_shown("e\u0301\u0301\u0301\u0301\u0302", "e\u0301\u0301\u0301\u0301<U+0302>", 9);
}

TEST(ordinary_writing_is_left_alone) {
    assert_shown("庭の木", "庭の木", 6);
    assert_shown("cafe\u0301", "cafe\u0301", 4);
    assert_shown("हिन्दी", "हिन्दी", 5);
    assert_shown("می\u200Cروم", "می\u200Cروم", 5);
}

TEST(disputed_emoji_are_cut_to_a_certain_width_unless_they_must_be_exact) {
    assert_shown("👩\u200D🍳", "👩", 2);
    assert_shown("☀\uFE0F", "☀", 1);
    assert_shown("👋🏽", "👋", 2);
    assert_shown("😀\U000E0068\U000E0069", "😀<U+E0068><U+E0069>", 20);
    Glyph glyph;
    glyph_read(SLICE("👋🏽"), 0, true, &glyph);
    assert_slice(((Slice){glyph.shown, glyph.shown_len}), "👋<U+1F3FD>");
}

TEST(a_cluster_is_found_from_any_of_its_bytes) {
    static const char *const pieces[] = {"a",    " ",  "\u0301", "\u200D", "👩", "🇳", "🇴",
                                         "\xFF", "庭", "ᄀ",     "ᅡ",     "्",  "क", "\uFE0F"};
    Random random = {7};
    Buffer text = {0};
    for (int round = 0; round < 2000; round++) {
        buffer_clear(&text);
        for (size_t count = 1 + random_below(&random, 12); count > 0; count--)
            buffer_add_text(&text, pieces[random_below(&random, COUNT_OF(pieces))]);
        Slice all = buffer_slice(&text);
        for (size_t start = 0, end; start < all.len; start = end) {
            end = cluster_end(all, start);
            for (size_t at = start; at < end; at++)
                assert_int_equal(cluster_start(all, at), start);
        }
    }
    buffer_free(&text);
}

TEST(json_keeps_offsets_and_escapes_controls) {
    Buffer out = {0};
    json_add_string(&out, SLICE("\"\\\t\033\xFF\0é\xE2\x80\xAE\xE2\x80\xAC"));
    assert_slice(buffer_slice(&out), "\"\\\"\\\\\\t\\u001b\uFFFD\\u0000é\\u202e\\u202c\"");
    buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(what_could_drive_a_terminal_or_hide_gets_a_stand_in),
        SCRATCH_TEST(ordinary_writing_is_left_alone),
        SCRATCH_TEST(disputed_emoji_are_cut_to_a_certain_width_unless_they_must_be_exact),
        SCRATCH_TEST(a_cluster_is_found_from_any_of_its_bytes),
        SCRATCH_TEST(json_keeps_offsets_and_escapes_controls),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
