/* Programs built against the released library still compile, link and get the same answers. */
#include <twain.h>

#include <dlfcn.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)
#define TEXT(literal) ((TwText){literal, sizeof(literal) - 1})

#define SAME_TYPE(function, ...) _Static_assert(_Generic(&(function), __VA_ARGS__ : 1), #function)
SAME_TYPE(tw_unified, TwStatus (*)(TwText, TwText, size_t, TwString *));
SAME_TYPE(tw_parse, TwStatus (*)(TwText, TwLines *));
SAME_TYPE(tw_word_split, TwWordSplit (*)(TwText, TwText));
SAME_TYPE(tw_pair_runs, TwStatus (*)(const TwLine *, size_t, TwPairs *));
SAME_TYPE(tw_remap_spans, size_t (*)(TwSpan *, size_t, size_t, size_t, ptrdiff_t));

/* Every field takes whole words. */
#define WORDS(Type, count) _Static_assert(sizeof(Type) == (count) * sizeof(size_t), #Type)
#define AT(Type, field, word)                                                                      \
    _Static_assert(offsetof(Type, field) == (word) * sizeof(size_t), #field)
WORDS(TwText, 2);
AT(TwText, len, 1);
WORDS(TwString, 2);
AT(TwString, len, 1);
WORDS(TwSpan, 2);
AT(TwSpan, end, 1);
WORDS(TwLine, 5);
AT(TwLine, text, 1);
AT(TwLine, old_no, 3);
AT(TwLine, new_no, 4);
WORDS(TwLines, 2);
AT(TwLines, len, 1);
WORDS(TwPair, 2);
AT(TwPair, add, 1);
WORDS(TwPairs, 2);
AT(TwPairs, len, 1);
WORDS(TwWordSplit, 10);
AT(TwWordSplit, old_middle, 2);
AT(TwWordSplit, new_middle, 4);
AT(TwWordSplit, suffix, 6);
AT(TwWordSplit, prefix_points, 8);
AT(TwWordSplit, suffix_points, 9);

_Static_assert(TW_OK == 0 && TW_NO_MEMORY == 1 && TW_TOO_LARGE == 2 && TW_UTF16 == 3 &&
                   TW_CR_ONLY == 4,
               "TwStatus");
_Static_assert(TW_CONTEXT == 0 && TW_ADD == 1 && TW_DEL == 2 && TW_HUNK == 3 && TW_META == 4 &&
                   TW_NO_NEWLINE == 5,
               "TwKind");

static void assert_text(TwText actual, const char *expected) {
    assert_int_equal(actual.len, strlen(expected));
    assert_memory_equal(actual.ptr, expected, actual.len);
}

TEST(the_library_keeps_its_name_and_symbols) {
    static const char *const symbols[] = {"tw_unified", "tw_parse", "tw_word_split", "tw_pair_runs",
                                          "tw_remap_spans"};
    void *library = dlopen("libtwain.so.0", RTLD_NOW | RTLD_NOLOAD);
    assert_non_null(library);
    for (size_t i = 0; i < sizeof symbols / sizeof *symbols; i++)
        assert_non_null(dlsym(library, symbols[i]));
    dlclose(library);
}

TEST(texts_are_diffed_parsed_and_paired) {
    TwString diff;
    assert_int_equal(tw_unified(TEXT("a\nb\nc\n"), TEXT("a\nb\nd"), 1, &diff), TW_OK);
    assert_string_equal(diff.ptr, "@@ -2,2 +2,2 @@ a\n b\n-c\n+d\n\\ No newline at end of file\n");
    TwLines lines;
    assert_int_equal(tw_parse((TwText){diff.ptr, diff.len}, &lines), TW_OK);
    static const size_t expected[][3] = {
        {TW_HUNK, 0, 0}, {TW_CONTEXT, 2, 2}, {TW_DEL, 3, 0}, {TW_ADD, 0, 3}, {TW_NO_NEWLINE, 0, 0}};
    assert_int_equal(lines.len, 5);
    for (size_t i = 0; i < 5; i++) {
        size_t line[] = {lines.at[i].kind, lines.at[i].old_no, lines.at[i].new_no};
        assert_memory_equal(line, expected[i], sizeof line);
    }
    assert_text(lines.at[2].text, "-c");
    TwPairs pairs;
    assert_int_equal(tw_pair_runs(lines.at, lines.len, &pairs), TW_OK);
    assert_true(pairs.len == 1 && pairs.at[0].del == 2 && pairs.at[0].add == 3);
    free(pairs.at);
    free(lines.at);
    free(diff.ptr);
}

TEST(unreadable_patches_keep_their_statuses) {
    TwLines lines;
    assert_int_equal(tw_parse(TEXT("\xFF\xFE-\0-\0-\0 \0a\0\n\0"), &lines), TW_UTF16);
    assert_int_equal(tw_parse(TEXT("--- a\r+++ b\r@@ -1 +1 @@\r-a\r+b\r"), &lines), TW_CR_ONLY);
}

TEST(words_are_split_and_spans_remapped) {
    TwWordSplit split = tw_word_split(TEXT("é(30);"), TEXT("é(limit);"));
    assert_text(split.prefix, "é(");
    assert_text(split.old_middle, "30");
    assert_text(split.new_middle, "limit");
    assert_text(split.suffix, ");");
    assert_true(split.prefix_points == 2 && split.suffix_points == 2);
    TwSpan spans[] = {{0, 2}, {3, 5}, {6, 8}};
    assert_int_equal(tw_remap_spans(spans, 3, 2, 6, -1), 2);
    assert_true(spans[0].end == 2 && spans[1].start == 5 && spans[1].end == 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_library_keeps_its_name_and_symbols),
        cmocka_unit_test(texts_are_diffed_parsed_and_paired),
        cmocka_unit_test(unreadable_patches_keep_their_statuses),
        cmocka_unit_test(words_are_split_and_spans_remapped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
