/* The rule, and notes following their text. */
#include "review/follow.h"
#include "support/support.h"

TEST(the_rule) {
    static const struct {
        size_t count;
        Span spans[2], edit;
        ptrdiff_t delta;
        size_t kept;
        Span after[2];
    } rows[] = {
        {1, {{2, 5}}, {3, 4}, 1, 0, {{0}}},
        {1, {{0, 3}}, {3, 4}, 1, 1, {{0, 3}}},
        {1, {{4, 7}}, {3, 4}, 1, 1, {{5, 8}}},
        {2, {{0, 2}, {5, 7}}, {3, 4}, 2, 2, {{0, 2}, {7, 9}}},
        {1, {{0, 8}}, {3, 5}, -1, 0, {{0}}},
        {1, {{3, 4}}, {3, 4}, 0, 0, {{0}}},
        {0, {{0}}, {3, 4}, 1, 0, {{0}}},
        {2, {{2, 5}, {3, 7}}, {3, 3}, 2, 1, {{5, 9}}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        Span spans[] = {rows[i].spans[0], rows[i].spans[1]};
        assert_int_equal(tw_remap_spans(spans, rows[i].count, rows[i].edit.start, rows[i].edit.end,
                                        rows[i].delta),
                         rows[i].kept);
        assert_memory_equal(spans, rows[i].after, rows[i].kept * sizeof *spans);
    }
}

/* Also checks that an active note covers its quote. */
static PlacedNote follow(Version old, NoteRange range, Version new) {
    Note note = {.range = range, .whole = range.end == NONE};
    PlacedNote placed = {.note = &note};
    Page page = {0};
    Follower follower;
    Slice quote;
    Slice covered;
    assert_true(page_read(&page, new));
    assert_true(follower_init(&follower, old, &page));
    assert_true(page_quote(&follower.old, &note.range, &quote));
    buffer_add(&note.quote, quote);
    assert_true(follow_note(&follower, &placed));
    if (placed.state == NOTE_ACTIVE) {
        assert_true(page_quote(&page, &placed.range, &covered));
        assert_true(slice_equal(covered, quote));
    }
    buffer_free(&note.quote);
    follower_free(&follower);
    page_free(&page);
    return (PlacedNote){.state = placed.state, .range = placed.range};
}

static Version whole(const char *text) {
    return (Version){slice_of(text), NULL};
}

TEST(edits_of_whole_files) {
    static const struct {
        const char *old, *new;
        NoteRange range;
        size_t line, start; /* line 0: outdated */
    } rows[] = {
        {"a\nfoo bar\n", "new\na\nfoo other\n", {2, 0, 2, 3}, 3, 0},
        {"a foo b\n", "xx foo y\n", {1, 2, 1, 5}, 1, 3},
        {"n = count;\n", "n = counter;\n", {1, 4, 1, 9}, 0, 0},
        {"f(x, x)\n", "f(y, x)\n", {1, 2, 1, 3}, 0, 0},
        {"go(a);\nend();\n", "if (x) {\n\tgo(a);\n\tend();\n}\n", {1, 3, 1, 4}, 2, 4},
        {"f(one, two, three);\n", "f(one, two,\n  three);\n", {1, 12, 1, 17}, 2, 2},
        {"f(one, two,\n  three);\n", "f(one, two, three);\n", {2, 2, 2, 7}, 1, 12},
        {"x = foo(a);\n", "x = bar(a);\ny = foo(b);\n", {1, 4, 1, 7}, 0, 0},
        {"open();\nreturn count;\n", "int count = sum(a, b);\nlog(it);\n", {2, 7, 2, 12}, 0, 0},
        {"日本語の文\n", "英語の文\n", {1, 12, 1, 15}, 1, 9},
        {"a b\nc",
         "\xEF\xBB\xBF"
         "a b\r\nc\r\n",
         {1, 2, 1, 3},
         1,
         5},
        {"a b\nc",
         "\xEF\xBB\xBF"
         "a b\r\nc\r\n",
         {1, 0, 2, NONE},
         1,
         3},
        {"a\nb\n", "a\nb c\n", {2, 0, 2, NONE}, 0, 0},
        {"a\n\nb\n", "z\na\n\nb\n", {2, 0, 2, NONE}, 3, 0},
        {"a\nb\n", "a\nx\nb\n", {1, 0, 2, NONE}, 0, 0},
        {"a\nb\n", "a\nx\na\nb\n", {1, 0, 2, NONE}, 3, 0},
        {"a\nb\n", "a\nb\nx\nb\n", {1, 0, 2, NONE}, 1, 0},
        {"a {\n b {\n  c\n }\n}\n", " a {\n  b {\n   c\n  }\n }\n", {4, 1, 4, 2}, 4, 2},
        {"a\n", "", {1, 0, 1, NONE}, 0, 0},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        PlacedNote seen = follow(whole(rows[i].old), rows[i].range, whole(rows[i].new));
        size_t line = seen.state == NOTE_ACTIVE ? seen.range.line : 0;
        if (line != rows[i].line || seen.range.start != rows[i].start)
            fail_msg("row %zu is at %zu:%zu", i, line, seen.range.start);
    }
}

TEST(excerpts) {
    Version file = whole("int first(void) {\n  prepare(all);\n  return 0;\n}\n\n"
                         "int second(void) {\n  finish(all, now);\n  return 0;\n}\n");
    Version hunk = {SLICE("int second(void) {\n  finish(all, later);\n  return 0;\n}\n"),
                    (const uint32_t[]){26, 27, 28, 29}};
    assert_int_equal(follow(file, range_of_lines(4, 4), hunk).state, NOTE_NOT_SHOWN);
    assert_int_equal(follow(file, range_of_lines(3, 3), hunk).state, NOTE_NOT_SHOWN);
    assert_int_equal(follow(file, range_of_lines(5, 6), hunk).state, NOTE_NOT_SHOWN);
    assert_int_equal(follow(file, range_of_lines(7, 7), hunk).state, NOTE_OUTDATED);
    PlacedNote word = follow(file, (NoteRange){7, 2, 7, 8}, hunk);
    assert_true(word.state == NOTE_ACTIVE && word.range.line == 27);
    PlacedNote brace = follow(hunk, range_of_lines(29, 29), file);
    assert_true(brace.state == NOTE_ACTIVE && brace.range.line == 9);
    for (size_t line = 26; line <= 29; line++)
        assert_int_equal(follow(hunk, range_of_lines(line, line), hunk).state, NOTE_ACTIVE);
}

enum { LINES = 24 };

/* Edits each line at random. `now` is its new number, or 0; `touched` says that a word changed. */
static void make_pair(Random *random, Buffer *old, Buffer *new, size_t now[], bool touched[]) {
    for (size_t i = 0, number = 0; i < LINES; i++) {
        buffer_printf(old, "use(name%02zu, size%zu, %zu);\n", i, i, i % 3);
        for (; random_below(random, 6) == 0; number++)
            buffer_add_text(new, random_below(random, 2) ? "}\n" : "use(other, thing, 1);\n");
        size_t fate = random_below(random, 8);
        now[i] = fate == 0 ? 0 : ++number;
        touched[i] = fate == 1;
        if (now[i])
            buffer_printf(new, "use(name%02zu, size%zu, %zu);\n", i, i, touched[i] ? 77 : i % 3);
    }
}

TEST(random_edits_never_misplace_a_note) {
    Random random = {5};
    for (size_t round = 0; round < 60; round++) {
        Buffer old = {0};
        Buffer new = {0};
        size_t now[LINES];
        bool touched[LINES];
        make_pair(&random, &old, &new, now, touched);
        Version from = whole(buffer_text(&old));
        Version to = whole(buffer_text(&new));
        for (size_t i = 0; i < LINES; i++) {
            PlacedNote line = follow(from, range_of_lines(i + 1, i + 1), to);
            PlacedNote word = follow(from, (NoteRange){i + 1, 4, i + 1, 10}, to);
            assert_int_equal(line.state == NOTE_ACTIVE ? line.range.line : 0,
                             touched[i] ? 0 : now[i]);
            assert_int_equal(word.state == NOTE_ACTIVE ? word.range.line : 0, now[i]);
        }
        buffer_free(&old);
        buffer_free(&new);
    }
}

static void add_scrap(Random *random, Buffer *text) {
    static const char *const scraps[] = {"\n", "\n",   "\r\n", " ",  "\t",   "}",           "(",
                                         "a",  "word", "é",    "語", "\xFF", "\xEF\xBB\xBF"};
    buffer_add_text(text, scraps[random_below(random, COUNT_OF(scraps))]);
}

/* Repetitive and malformed text, whole and in excerpts. `follow` checks each quote. */
TEST(active_notes_cover_their_quotes) {
    enum { SCRAPS = 60 };
    Random random = {9};
    uint32_t numbers[3 * SCRAPS];
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = 1 + i + 10 * (i / 5);
    for (size_t round = 0; round < 3000; round++) {
        Buffer old = {0};
        Buffer new = {0};
        for (size_t i = 0; i < SCRAPS; i++) {
            size_t start = old.len;
            add_scrap(&random, &old);
            if (random_below(&random, 12) == 0)
                add_scrap(&random, &new);
            if (random_below(&random, 12) != 0)
                buffer_add(&new, slice_from(buffer_slice(&old), start));
        }
        buffer_add_text(&old, "\n\n\n\n");
        Version from = {buffer_slice(&old), round & 1 ? numbers : NULL};
        Version to = {buffer_slice(&new), round & 2 ? numbers : NULL};
        size_t line = 1 + random_below(&random, 3);
        size_t start = random_below(&random, 4);
        NoteRange range =
            round & 4 ? range_of_lines(line, line + start % 2)
                      : (NoteRange){line, start, line, start + 1 + random_below(&random, 5)};
        NoteState fate = follow(from, range, to).state;
        assert_true(to.numbers || fate != NOTE_NOT_SHOWN);
        assert_int_equal(follow(from, range_of_lines(line, line), from).state, NOTE_ACTIVE);
        buffer_free(&old);
        buffer_free(&new);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_rule),
        cmocka_unit_test(edits_of_whole_files),
        cmocka_unit_test(excerpts),
        cmocka_unit_test(active_notes_cover_their_quotes),
        cmocka_unit_test(random_edits_never_misplace_a_note),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
