#include "support/support.h"

#include <stdlib.h>

TEST(splits_on_code_points) {
    static const struct {
        const char *old, *new, *old_middle, *new_middle;
        size_t prefix, suffix;
    } cases[] = {
        {"aa", "aaa", "", "a", 2, 0},
        {"abab", "ababab", "", "ab", 4, 0},
        {"value = 1", "value = 21", "", "2", 8, 1},
        {"foo(a)", "foo(b)", "a", "b", 4, 1},
        {"↑", "↓", "↑", "↓", 0, 0},
        {"é↑日", "é↓日", "↑", "↓", 1, 1},
        {"é", "ĩ", "é", "ĩ", 0, 0}, /* the last bytes are equal */
        {"e\u0301", "e\u0300", "\u0301", "\u0300", 1, 0},
        {"\xE2\x86!", "↑!", "\xE2\x86", "↑", 0, 1},
        {"\xFF\xFEx", "\xFF\xFEy", "x", "y", 2, 0},
        {"same", "same", "", "", 4, 0},
        {NULL, "new", "", "new", 0, 0},
        {NULL, NULL, "", "", 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        TwWordSplit split = tw_word_split(slice_of(cases[i].old), slice_of(cases[i].new));
        assert_slice(split.old_middle, cases[i].old_middle);
        assert_slice(split.new_middle, cases[i].new_middle);
        assert_int_equal(split.prefix_points, cases[i].prefix);
        assert_int_equal(split.suffix_points, cases[i].suffix);
    }
}

TEST(finds_a_change_at_any_offset) {
    char a[1100];
    char b[sizeof a];
    memset(a, 'x', sizeof a);
    for (size_t at = 0; at < sizeof a; at++) {
        memcpy(b, a, sizeof a);
        b[at] = 'y';
        TwWordSplit split = tw_word_split((Slice){a, sizeof a}, (Slice){b, sizeof b});
        assert_int_equal(split.prefix.len, at);
        assert_int_equal(split.suffix.len, sizeof a - at - 1);
    }
}

/* `markers` has a character for each line, and `expected` two digits for each pair. */
static void assert_pairs(const char *markers, const char *expected) {
    static const char kinds[] = " +-@m\\";
    TwLine lines[10] = {0};
    for (size_t i = 0; markers[i]; i++)
        lines[i].kind = (TwKind)(strchr(kinds, markers[i]) - kinds);
    TwPairs pairs;
    assert_int_equal(tw_pair_runs(lines, strlen(markers), &pairs), TW_OK);
    Buffer found = {0};
    for (size_t i = 0; i < pairs.len; i++)
        buffer_printf(&found, "%s%zu%zu", i ? " " : "", pairs.at[i].del, pairs.at[i].add);
    assert_string_equal(buffer_text(&found), expected);
    buffer_free(&found);
    free(pairs.at);
}

TEST(pairs_by_position) {
    assert_pairs("--+", "02");
    assert_pairs("-++", "01");
    assert_pairs("+ -+", "23");
    assert_pairs("--++", "02 13");
    assert_pairs("--+-++", "02 34");
    assert_pairs("-\\+\\", "02");
    assert_pairs("--\\+++", "03 14");
    assert_pairs("- +", "");
    assert_pairs("-@+", "");
    assert_pairs("+-", "");
    assert_pairs("", "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(splits_on_code_points),
        cmocka_unit_test(finds_a_change_at_any_offset),
        cmocka_unit_test(pairs_by_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
