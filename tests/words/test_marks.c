#include "base/limits.h"
#include "invariants.h"
#include "support/support.h"

static Aligner *aligner;
static RunMarks marks;
static TestLines old_lines, new_lines;
static Buffer old_text, new_text, shown;

static RunText compute(Highlight mode, Slice old, Slice new) {
    test_lines_split(&old_lines, old);
    test_lines_split(&new_lines, new);
    RunText run = {old_lines.at, new_lines.at, old_lines.len, new_lines.len};
    assert_true(marks_compute(aligner, mode, run.old_lines, run.old_count, run.new_lines,
                              run.new_count, &marks));
    const char *broken = check_marks(&run, &marks);
    if (broken)
        fail_msg("%s:\n%.*s\n--\n%.*s", broken, SLICE_ARGS(slice_head(old, 999)),
                 SLICE_ARGS(slice_head(new, 999)));
    return run;
}

/* Computes the marks of the two buffers, and empties them for the next case. */
static void compute_built(Highlight mode) {
    compute(mode, buffer_slice(&old_text), buffer_slice(&new_text));
    buffer_clear(&old_text);
    buffer_clear(&new_text);
}

static void add_to_both(Slice text) {
    buffer_add(&old_text, text);
    buffer_add(&new_text, text);
}

static void strip_notation(Buffer *out, const char *text) {
    for (buffer_clear(out); *text; text++)
        if (!strchr("[]~", *text))
            buffer_add_byte(out, *text);
}

static void assert_side(const RunText *run, Span lines, const char *expected) {
    buffer_clear(&shown);
    for (size_t i = lines.start; i < lines.end; i++) {
        const LineMarks *line = &marks.lines.at[i];
        Slice text = run_text_line(run, i);
        buffer_printf(&shown, "%s%s", i > lines.start ? "\n" : "", line->matched ? "" : "~");
        size_t at = 0;
        for (size_t k = 0; k < line->span_count; k++) {
            Span span = marks.spans.at[line->first_span + k];
            buffer_printf(&shown, "%.*s[%.*s]", SLICE_ARGS(slice_range(text, at, span.start)),
                          SLICE_ARGS(slice_range(text, span.start, span.end)));
            at = span.end;
        }
        buffer_add(&shown, slice_from(text, at));
    }
    assert_string_equal(buffer_text(&shown), expected);
}

/* Brackets stand around each span, and a tilde before each line that is not matched. */
static void assert_marks(Highlight mode, const char *old, const char *new) {
    strip_notation(&old_text, old);
    strip_notation(&new_text, new);
    RunText run = compute(mode, buffer_slice(&old_text), buffer_slice(&new_text));
    assert_side(&run, (Span){0, run.old_count}, old);
    assert_side(&run, (Span){run.old_count, marks.lines.len}, new);
    buffer_clear(&old_text);
    buffer_clear(&new_text);
}

static void assert_words(const char *a, const char *b) {
    assert_marks(HIGHLIGHT_WORDS, b, a);
    assert_marks(HIGHLIGHT_WORDS, a, b);
}

static size_t marked_bytes(void) {
    size_t total = 0;
    for (size_t i = 0; i < marks.spans.len; i++)
        total += marks.spans.at[i].end - marks.spans.at[i].start;
    return total;
}

TEST(marks_by_position) {
    assert_marks(HIGHLIGHT_MIDDLE, "f([a, same, b])\n~extra", "f([x, same, y])");
    assert_marks(HIGHLIGHT_MIDDLE, "caf[e]!", "caf[e\u0301]!");
    assert_marks(HIGHLIGHT_MIDDLE, "[a\u0301]", "[e\u0301]");
    assert_marks(HIGHLIGHT_MIDDLE, "[🇩🇪] x", "[🇩🇰] x");
    assert_marks(HIGHLIGHT_NONE, "~f(a)", "~f(b)\n~g()");
    assert_int_equal(marks.lines.at[0].partner, 0);
    assert_int_equal(marks.lines.at[2].partner, NONE);
}

TEST(marks_each_changed_word) {
    assert_words("foo([a])", "foo([b])");
    assert_words("value = [1]", "value = [21]");
    assert_words("rc = [send](conn, req, [30]);", "rc = [post](conn, req, [timeout]);");
    assert_words("the [quick] and [lazy] dog", "the [slow] and [keen] dog");
    assert_words("call(a, b)", "call(a, [x,] b)");
    assert_words("point([a, b]);", "point([x, y]);");
    assert_words("  total += [price];", "      total += [cost];");
    assert_words("a_long_function_name_v[1]();", "a_long_function_name_v[2]();");
}

TEST(sees_through_wrapping) {
    assert_words("draw(canvas, left, top, [red]);", "draw(canvas, left,\n     top, [blue]);");
    assert_words("one two three four\nfive six seven eight\nnine",
                 "one [and] two three\nfour five six\nseven eight nine");
}

TEST(leaves_unrelated_lines_alone) {
    assert_words("~return compute(total);", "~log_warning(message, level);");
    assert_int_equal(marks.lines.at[0].partner, 0);
    assert_words("~only removed", "");
}

TEST(partners_skip_inserted_lines) {
    assert_words("int width = [1];\nint height = [2];",
                 "~// the size\nint width = [10];\n~check();\nint height = [20];");
    assert_int_equal(marks.lines.at[0].partner, 1);
    assert_int_equal(marks.lines.at[1].partner, 3);
    assert_words("open([old_name]);", "open([name]);\n~shutdown_everything(now);");
}

TEST(reads_any_script) {
    assert_words("今日は[晴れ]です、明日も[暑]いでしょう",
                 "今日は[曇り]です、明日も[寒]いでしょう");
    assert_words("ฉันชอบกิน[ข้าว]มาก", "ฉันชอบกิน[ปู]มาก");
    assert_words("un [café] très noir", "un [thé] très noir");
    assert_words("byte [\xFF] here \xFE", "byte [\xC3] here \xFE");
}

TEST(a_change_is_never_invisible) {
    assert_words("x = 1;", "x = 1;[  ]");
    assert_words("x = 1;", "x = 1;[\r]");
    assert_words("    x", "    [  ]x");
    assert_words("  x", "[\t]  x");
    assert_words("[\t]x", "[    ]x");
    assert_words("a = b+c", "a [ ]= b[ ]+[ ]c");
    assert_words("foobar", "foo[ ]bar");
    assert_words("a[ ]b", "a[\u00A0]b");
    assert_words("x", "[\uFEFF]x");
    assert_words("admin", "ad[\u200B]min");
    assert_words("a[d]min", "a[d\u200D]min");
    assert_words("[ ]", "[\t]");
    assert_words("count = [1];", "count = [2];[ \r]");
    assert_words("count = [1];\r", "count = [2];\r");
}

TEST(aligns_large_blocks) {
    const size_t count = 900;
    for (size_t distinct = 0; distinct <= 1; distinct++) {
        for (size_t i = 0; i < count; i++) {
            if (distinct && i == count / 2)
                buffer_add_text(&new_text, "inserted\n");
            buffer_printf(&old_text, "sum = add(old, %zu, old);\n", i * distinct);
            buffer_printf(&new_text, "    sum = add(young, %zu, young);\n", i * distinct);
        }
        compute_built(HIGHLIGHT_WORDS);
        assert_int_equal(marks.lines.at[count - 1].partner, count - 1 + distinct);
        assert_int_equal(marks.spans.len, 4 * count);
        assert_int_equal(marked_bytes(), 2 * strlen("oldyoung") * count);
    }
}

TEST(finds_few_changes_in_a_minified_line) {
    for (size_t calls = 4000; calls <= 100000; calls *= 25) {
        for (size_t i = 0; i < calls; i++) {
            buffer_printf(&old_text, "f(a,%zu,item);", i);
            buffer_printf(&new_text, "f(a,%zu,%s);", i, i % (calls / 4) ? "item" : "items");
        }
        buffer_add_byte(&new_text, '\r');
        compute_built(HIGHLIGHT_WORDS);
        assert_int_equal(marks.spans.len, 9);
        assert_int_equal(marked_bytes(), 4 * strlen("itemitems") + 1);
    }
}

TEST(finds_a_change_at_the_end_of_a_huge_word) {
    buffer_add_repeat(&old_text, 'a', 10 * MIB);
    buffer_add_repeat(&new_text, 'a', 10 * MIB);
    buffer_add_byte(&new_text, 'b');
    compute_built(HIGHLIGHT_WORDS);
    assert_int_equal(marked_bytes(), 1);
}

TEST(falls_back_to_the_middle) {
    for (size_t i = 0; i <= LIMIT_RUN_LINES; i++) {
        buffer_add_text(&old_text, "a same b\n");
        buffer_add_text(&new_text, "x same y\n");
    }
    compute_built(HIGHLIGHT_WORDS);
    assert_int_equal(marks.spans.len, marks.lines.len);

    Random random = {1}; /* noise from two symbols has the most pairs and no anchors */
    for (size_t i = 0; i < LIMIT_RUN_BYTES / 2; i++) {
        buffer_add_byte(&old_text, "()"[random_below(&random, 2)]);
        buffer_add_byte(&new_text, "()"[random_below(&random, 2)]);
    }
    compute_built(HIGHLIGHT_WORDS);
    assert_int_equal(marks.spans.len, 2);
}

static Slice random_text(Random *random) {
    static const char *const texts[] = {
        " ",      " ",      "\n", "\t", "\r",   "a",    "name",     "value",  "(",
        ")",      ",",      "日", "é",  "\xFF", "\x80", "\xE2\x80", "\u0301", "\u200D",
        "\uFEFF", "\u0600", "🇩",  "👩",  "กิ",    "bA",   "ab", /* the last two have one hash */
    };
    return slice_of(texts[random_below(random, COUNT_OF(texts))]);
}

TEST(random_edits_keep_the_invariants) {
    Random random = {7};
    for (size_t round = 0; round < 6000; round++) {
        bool huge = round % 1000 == 0;
        size_t length = huge ? LIMIT_RUN_BYTES / 3 : random_below(&random, round % 50 ? 30 : 2000);
        size_t rarity = huge ? 5000 : 3 + random_below(&random, 30);
        for (size_t i = 0; i < length; i++) {
            Slice text = random_text(&random);
            size_t choice = random_below(&random, rarity);
            if (huge && slice_is(text, "\n"))
                continue;
            if (choice < 2)
                buffer_add(choice ? &old_text : &new_text, text);
            else
                add_to_both(text);
        }
        compute_built(round % 5 == 4 ? HIGHLIGHT_MIDDLE : HIGHLIGHT_WORDS);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_by_position),
        cmocka_unit_test(marks_each_changed_word),
        cmocka_unit_test(sees_through_wrapping),
        cmocka_unit_test(leaves_unrelated_lines_alone),
        cmocka_unit_test(partners_skip_inserted_lines),
        cmocka_unit_test(reads_any_script),
        cmocka_unit_test(a_change_is_never_invisible),
        cmocka_unit_test(aligns_large_blocks),
        cmocka_unit_test(finds_few_changes_in_a_minified_line),
        cmocka_unit_test(finds_a_change_at_the_end_of_a_huge_word),
        cmocka_unit_test(falls_back_to_the_middle),
        cmocka_unit_test(random_edits_keep_the_invariants),
    };
    aligner = aligner_new();
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    aligner_free(aligner);
    run_marks_free(&marks);
    buffer_free(&old_text);
    buffer_free(&new_text);
    buffer_free(&shown);
    return failed;
}
