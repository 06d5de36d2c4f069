/* Replaying a reviewed change on a new base, and the index that speeds up the search of excerpts.
 */
#include "review/excerpt.h"
#include "review/replay.h"
#include "support/support.h"

enum { LINES = 24 };
typedef enum { NOBODY, AUTHOR, UPSTREAM } Editor;

/* Each line is kept, replaced by two, or removed, if its editor is among those given. */
static void make_text(const Editor editors[LINES], const bool removes[LINES], unsigned who,
                      Buffer *out) {
    buffer_clear(out);
    for (size_t i = 0; i < LINES; i++)
        if (!(editors[i] & who))
            buffer_printf(out, "line %zu\n", i);
        else if (!removes[i])
            buffer_printf(out, "new %zu\nmore %zu\n", i, i);
}

TEST(only_edits_that_touch_conflict_and_none_is_hidden) {
    Random random = {14};
    Buffer texts[4] = {{0}};
    size_t conflicted = 0;
    for (size_t round = 0; round < 2000; round++) {
        Editor editors[LINES];
        bool removes[LINES];
        bool touches = false;
        for (size_t i = 0; i < LINES; i++) {
            editors[i] = random_below(&random, 4)   ? NOBODY
                         : random_below(&random, 2) ? AUTHOR
                                                    : UPSTREAM;
            removes[i] = random_below(&random, 3) == 0;
            touches |= i > 0 && (editors[i] | editors[i - 1]) == (AUTHOR | UPSTREAM);
        }
        for (unsigned who = 0; who < COUNT_OF(texts); who++)
            make_text(editors, removes, who, &texts[who]);
        FourTexts four = {buffer_slice(&texts[NOBODY]), buffer_slice(&texts[AUTHOR]),
                          buffer_slice(&texts[UPSTREAM]), buffer_slice(&texts[AUTHOR | UPSTREAM])};
        Buffer out = {0};
        UpstreamConflicts conflicts = {0};
        assert_true(replay_texts(four, "file", &out, &conflicts));
        assert_int_equal(conflicts.len > 0, touches);
        assert_int_equal(slice_equal(buffer_slice(&out), four.now), !touches);
        for (size_t i = 0; i < conflicts.len; i++) /* the resolution made both edits */
            assert_lacks(buffer_text(&conflicts.at[i].now), "line");
        conflicted += touches;
        upstream_conflicts_free(&conflicts);
        buffer_free(&out);
    }
    assert_in_range(conflicted, 200, 1800);
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        buffer_free(&texts[i]);
}

static void make_page(Random *random, size_t kinds, Page *page) {
    Buffer text = {0};
    uint32_t numbers[60];
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        numbers[i] = (i ? numbers[i - 1] : 0) + (random_below(random, 9) ? 1 : 7);
        buffer_printf(&text, "statement%zu\n",
                      random_below(random, 5) ? i % kinds : random_below(random, 99));
    }
    assert_true(page_read(page, (Version){buffer_slice(&text), numbers}));
    buffer_free(&text);
}

TEST(the_index_changes_no_answer) {
    Random random = {14};
    size_t placed = 0;
    for (size_t round = 0; round < 60; round++) {
        Page old = {0};
        Page new = {0};
        LineGuess scanned[60];
        make_page(&random, round + 1, &old);
        make_page(&random, round + 1, &new);
        for (size_t i = 0; i < old.lines.len; i++)
            scanned[i] = excerpt_find(&old, i, &new);
        assert_true(page_index(&old) && page_index(&new));
        for (size_t i = 0; i < old.lines.len; i++) {
            LineGuess found = excerpt_find(&old, i, &new);
            assert_true(found.line == scanned[i].line && found.certain == scanned[i].certain);
            placed += found.line != NONE;
        }
        page_free(&old);
        page_free(&new);
    }
    assert_true(placed > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_edits_that_touch_conflict_and_none_is_hidden),
        cmocka_unit_test(the_index_changes_no_answer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
