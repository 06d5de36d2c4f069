/* The built-in languages. samples.txt holds "== FILE NAME" and then marked lines, for each. */
#include "base/asset.h"
#include "base/limits.h"
#include "io/file.h"
#include "syntax/invariants.h"
#include "syntax/languages.h"
#include "syntax/marked.h"

typedef struct {
    const Language *language;
    Slice marked;
} Sample;

static Languages *languages;
static Buffer sample_file;
static VEC(Sample) samples;

static const Language *named(const char *path) {
    return languages_find(languages, slice_of(path), SLICE(""));
}

static int load(__attribute__((unused)) void **state) {
    languages = languages_new(NULL);
    assert_true(file_read(SOURCE_ROOT "/tests/syntax/samples.txt", MIB, &sample_file, NULL));
    for (Slice rest = buffer_slice(&sample_file); slice_skip(&rest, "== ");) {
        const Language *language = languages_find(languages, slice_cut(&rest, '\n'), SLICE(""));
        Slice marked = slice_head(rest, slice_find(rest, SLICE("\n== ")));
        assert_true(vec_push(&samples, (Sample){language, marked}));
        rest = slice_from(rest, marked.len + 1);
    }
    return 0;
}

static int unload(__attribute__((unused)) void **state) {
    vec_free(&samples);
    buffer_free(&sample_file);
    languages_free(languages);
    return 0;
}

TEST(samples_get_their_marks) {
    for (size_t i = 0; i < samples.len; i++) {
        assert_marks(samples.at[i].language, samples.at[i].marked, "");
        assert_marks(samples.at[i].language, samples.at[i].marked, "\r");
    }
}

TEST(every_language_loads_and_has_a_sample) {
    size_t files = 0;
    for (size_t i = 0; i < asset_count; i++)
        files += slice_starts(slice_of(assets[i].name), "languages/") &&
                 slice_find(assets[i].text, SLICE("[files]")) != NONE;
    size_t distinct = 0;
    for (size_t i = 0; i < samples.len; i++) {
        size_t first = 0;
        while (samples.at[first].language != samples.at[i].language)
            first++;
        distinct += first == i;
    }
    assert_int_equal(distinct, files);
    assert_null(languages_problem(languages));
}

TEST(an_unclosed_string_ends_with_its_line) {
    static const char *const paths[] = {"a.c",  "a.cc",   "a.py",  "a.js",   "a.go",  "a.java",
                                        "a.kt", "a.json", "a.yml", "a.toml", "a.css", "a.md"};
    static const char *const lines[] = {"x = \"a", "x = 'a", "x = \"a\\", "x = \"${ {"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        for (size_t j = 0; j < COUNT_OF(lines); j++)
            assert_int_equal(lexer_run(named(paths[i]), 0, slice_of(lines[j]), NULL), 0);
}

TEST(a_byte_order_mark_is_not_a_word) {
    assert_marks(named("a.cs"), SLICE(UTF8_BOM "‹k using› ‹t System›;"), "");
}

TEST(only_lines_within_the_limit_get_tokens) {
    Buffer line = {0};
    Tokens tokens = {0};
    buffer_add_repeat(&line, '/', LIMIT_SYNTAX_LINE_BYTES);
    lexer_run(named("a.c"), 0, buffer_slice(&line), &tokens);
    assert_int_equal(tokens.len, 1);
    assert_int_equal(tokens.at[0].end, line.len);
    buffer_add_byte(&line, '/');
    lexer_run(named("a.c"), 0, buffer_slice(&line), &tokens);
    assert_int_equal(tokens.len, 0);
    vec_free(&tokens);
    buffer_free(&line);
}

TEST(hunks_are_guessed_from_their_first_lines) {
    static const struct {
        const char *path, *opening, *hunk;
    } cases[] = {
        {"a.c", "/*", " * more\n * text"},
        {"a.c", "/*", "see http://a.b\nend. */\nint x; /* y */"},
        {"a.c", "/*", "\n   the rest of a long sentence\r"},
        {"a.c", "", "*p = 1;\n/* a\n */"},
        {"a.c", "", "    * b);\n/* a */"},
        {"a.c", "", "glob(\"*/\");"},
        {"a.c", "", ""},
        {"a.rs", "/*", "text */"},
        {"a.jsx", "x = <p>", "  read the rest of this // here\n</p>"},
        {"a.tsx", "</p>", "  <b>a</b>\n  // text"},
        {"a.jsx", "", "// a comment\nreturn (\n<p>\n</p>"},
        {"a.js", "`", "<p>\n</p>\n`;"},
        {"a.py", "\"\"\"", "    More.\n    \"\"\"\n    return 1"},
        {"a.py", "\"\"\"", "    >>> f(1)"},
        {"a.py", "", "def f():\n    \"\"\"\n    Text."},
        {"a.py", "", "    \"\"\"One line.\"\"\""},
        {"a.js", "`", "  <b>text</b>\n`;"},
        {"a.js", "", "x = `\n`;"},
        {"a.html", "<!--", "text -->"},
        {"a.xml", "<a", "  b=\"c\">"},
        {"a.ml", "(*", "text *)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Slice lines[4];
        size_t count = 0;
        for (Slice rest = slice_of(cases[i].hunk); rest.len;)
            lines[count++] = slice_cut(&rest, '\n');
        const Language *language = named(cases[i].path);
        if (lexer_guess(language, lines, count) !=
            lexer_run(language, 0, slice_of(cases[i].opening), NULL))
            fail_msg("wrong guess for %s: %s", cases[i].path, cases[i].hunk);
    }
}

TEST(only_plain_code_is_beyond_doubt) {
    static const struct {
        const char *path, *hunk;
        bool is_outside;
    } cases[] = {
        {"a.c", "    total += 1;", true},
        {"a.c", "    RED,\n    GREEN,", true},
        {"a.c", "\n", false},
        {"a.c", " * such as this;\n * or that", false},
        {"a.c", "    total += 1;\n*/", false},
        {"a.cpp", "text\n)\";", false},
        {"a.py", "    self.count = 0", true},
        {"a.py", "    Twice the count.", false},
        {"a.py", "    >>> for x in y:", false},
        {"a.sh", "echo done;", false}, /* a here-document may hold anything */
        {"a.ini", "key = value", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Slice lines[2];
        size_t count = 0;
        for (Slice rest = slice_of(cases[i].hunk); rest.len;)
            lines[count++] = slice_cut(&rest, '\n');
        if (lexer_starts_outside(named(cases[i].path), lines, count) != cases[i].is_outside)
            fail_msg("wrong doubt for %s: %s", cases[i].path, cases[i].hunk);
    }
}

/* Scraps of the language's own sample, cut anywhere, some repeated past the patterns' budget. */
static void add_scraps(Buffer *line, Slice text, Random *random) {
    for (size_t scraps = random_below(random, 8); scraps; scraps--) {
        Slice scrap = slice_from(text, random_below(random, text.len));
        scrap = slice_head(slice_cut(&scrap, '\n'), 1 + random_below(random, 12));
        for (size_t n = random_below(random, 30) ? 1 : random_below(random, 200); n; n--)
            buffer_add(line, scrap);
        if (random_below(random, 4) == 0)
            buffer_add_text(line, random_below(random, 2) ? "語" : "\x80\xFF");
    }
}

TEST(any_line_lexes_soundly) {
    Random random = {1};
    Buffer text = {0};
    Buffer line = {0};
    for (size_t i = 0; i < samples.len; i++) {
        buffer_clear(&text);
        add_unmarked(&text, samples.at[i].marked);
        LexState at = 0;
        for (size_t round = 0; round < 500; round++) {
            buffer_clear(&line);
            add_scraps(&line, buffer_slice(&text), &random);
            at = round % 8 ? at : 0;
            if (!lexes_soundly(samples.at[i].language, &at, buffer_slice(&line)))
                fail_msg("sample %zu: %s", i, buffer_text(&line));
        }
    }
    buffer_free(&line);
    buffer_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_get_their_marks),
        cmocka_unit_test(every_language_loads_and_has_a_sample),
        cmocka_unit_test(an_unclosed_string_ends_with_its_line),
        cmocka_unit_test(a_byte_order_mark_is_not_a_word),
        cmocka_unit_test(only_lines_within_the_limit_get_tokens),
        cmocka_unit_test(hunks_are_guessed_from_their_first_lines),
        cmocka_unit_test(only_plain_code_is_beyond_doubt),
        cmocka_unit_test(any_line_lexes_soundly),
    };
    return cmocka_run_group_tests(tests, load, unload);
}
