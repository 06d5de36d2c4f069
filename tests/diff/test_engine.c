#include "samples.h"

#include "base/limits.h"
#include "diff/myers.h"
#include "diff/script.h"
#include "diff/slide.h"

static void check_unified(Slice old_text, Slice new_text, size_t context, const char *expected) {
    TwString hunks;
    assert_int_equal(tw_unified(old_text, new_text, context, &hunks), TW_OK);
    assert_slice(((Slice){hunks.ptr, hunks.len}), expected);
    assert_int_equal(hunks.ptr[hunks.len], '\0');
    free(hunks.ptr);
}

TEST(writes_hunks) {
    Slice old_text = SLICE("alpha\nbeta\ngamma\n");
    Slice new_text = SLICE("alpha\nBETA\ngamma\n");
    const char *whole = "@@ -1,3 +1,3 @@\n alpha\n-beta\n+BETA\n gamma\n";
    check_unified(old_text, new_text, 1, whole);
    check_unified(old_text, new_text, SIZE_MAX, whole);
    check_unified(old_text, new_text, SIZE_MAX / 2 + 1, whole);
    check_unified(old_text, new_text, 0, "@@ -2 +2 @@ alpha\n-beta\n+BETA\n");
    check_unified(old_text, old_text, 3, "");
}

TEST(takes_empty_texts_and_missing_newlines) {
    Slice none = {0};
    check_unified(none, none, 0, "");
    check_unified(none, SLICE("a\n"), 0, "@@ -0,0 +1 @@\n+a\n");
    check_unified(SLICE("a"), none, 3, "@@ -1 +0,0 @@\n-a\n\\ No newline at end of file\n");
    check_unified(SLICE("a\n"), SLICE("a"), 3,
                  "@@ -1 +1 @@\n-a\n+a\n\\ No newline at end of file\n");
}

TEST(treats_nul_as_text) {
    TwString hunks;
    assert_int_equal(tw_unified(SLICE("a\0b\n"), SLICE("a\0c\n"), 3, &hunks), TW_OK);
    assert_true(slice_equal((Slice){hunks.ptr, hunks.len}, SLICE("@@ -1 +1 @@\n-a\0b\n+a\0c\n")));
    free(hunks.ptr);
}

TEST(refuses_oversized_input_unread) {
    TwString hunks;
    Slice huge = {"", LIMIT_COMPARED_BYTES + 1};
    assert_int_equal(tw_unified(huge, SLICE("a"), 3, &hunks), TW_TOO_LARGE);
    assert_null(hunks.ptr);
    Edits edits;
    assert_int_equal(diff_lines(SLICE("a"), huge, SPACE_EXACT, &edits), TW_TOO_LARGE);
    assert_int_equal(diff_ids(NULL, 0, NULL, MYERS_MOST_ITEMS + 1, &edits), TW_TOO_LARGE);
    assert_int_equal(edits.len, 0);
}

static size_t count_edits(Slice old_text, Slice new_text, SpaceMode space) {
    Edits edits;
    assert_int_equal(diff_lines(old_text, new_text, space, &edits), TW_OK);
    size_t count = edits.len;
    vec_free(&edits);
    return count;
}

TEST(ignores_white_space) {
    assert_int_equal(count_edits(SLICE("a  b\r\n"), SLICE("a\tb"), SPACE_EXACT), 1);
    assert_int_equal(count_edits(SLICE("a  b\r\n"), SLICE("a\tb"), SPACE_IGNORE_CHANGE), 0);
    assert_int_equal(count_edits(SLICE(" a b\n"), SLICE("ab\n"), SPACE_IGNORE_CHANGE), 1);
    assert_int_equal(count_edits(SLICE(" a b\n"), SLICE("ab\n"), SPACE_IGNORE_ALL), 0);
    assert_int_equal(count_edits(SLICE(""), SLICE(" "), SPACE_IGNORE_ALL), 1);
}

static void add_lines(Buffer *out, const Lines *lines, size_t start, size_t end) {
    assert_true(start <= end && end <= lines->count);
    buffer_add(out, slice_range(lines->text, lines->starts[start], lines->starts[end]));
}

TEST(edits_turn_old_into_new) {
    Random random = {1};
    Buffer old_text = {0};
    Buffer new_text = {0};
    Buffer rebuilt = {0};
    for (int round = 0; round < 3000; round++) {
        sample_any_pair(&random, 200, &old_text, &new_text);
        buffer_add_text(&new_text, round % 2 ? "end" : "end\n");
        Script script;
        assert_int_equal(
            script_find(buffer_slice(&old_text), buffer_slice(&new_text), SPACE_EXACT, 1, &script),
            TW_OK);
        buffer_clear(&rebuilt);
        size_t done = 0;
        for (size_t i = 0; i < script.edits.len; i++) {
            Edit edit = script.edits.at[i];
            assert_true(edit.old_len + edit.new_len > 0 && (i == 0 || edit.old_start > done));
            add_lines(&rebuilt, &script.old_lines, done, edit.old_start);
            add_lines(&rebuilt, &script.new_lines, edit.new_start, edit.new_start + edit.new_len);
            done = edit.old_start + edit.old_len;
        }
        add_lines(&rebuilt, &script.old_lines, done, script.old_lines.count);
        assert_slice(buffer_slice(&rebuilt), buffer_text(&new_text));
        script_free(&script);
    }
    buffer_free(&old_text);
    buffer_free(&new_text);
    buffer_free(&rebuilt);
}

enum { MOST_ITEMS = 2000 };

/* Items that are also lines, of one letter each. */
typedef struct {
    uint32_t ids[MOST_ITEMS];
    bool changed[MOST_ITEMS];
    char text[2 * MOST_ITEMS];
} Items;

static Sequence draw_items(Random *random, size_t most, Items *items) {
    size_t count = random_below(random, most + 1);
    size_t letters = 1 + random_below(random, 6);
    for (size_t i = 0; i < count; i++) {
        items->ids[i] = (uint32_t)random_below(random, letters);
        items->changed[i] = false;
        items->text[2 * i] = (char)('a' + items->ids[i]);
        items->text[2 * i + 1] = '\n';
    }
    return (Sequence){items->ids, items->changed, count};
}

/* Checks that the unchanged items pair off, and returns how many pairs there are. */
static size_t count_kept(Sequence old_side, Sequence new_side) {
    size_t kept = 0;
    for (size_t x = 0, y = 0;; x++, y++, kept++) {
        x = sequence_change_end(old_side, x);
        y = sequence_change_end(new_side, y);
        assert_int_equal(x == old_side.count, y == new_side.count);
        if (x == old_side.count)
            return kept;
        assert_int_equal(old_side.ids[x], new_side.ids[y]);
    }
}

static size_t longest_common(Sequence a, Sequence b) {
    size_t row[MOST_ITEMS + 1] = {0};
    for (size_t x = 0; x < a.count; x++)
        for (size_t y = 0, corner = 0; y < b.count; y++) {
            size_t above = row[y + 1];
            row[y + 1] = a.ids[x] == b.ids[y] ? corner + 1 : max_size(above, row[y]);
            corner = above;
        }
    return row[b.count];
}

static void slide_items(Sequence side, Sequence other, const Items *items) {
    Lines lines;
    assert_true(lines_split((Slice){items->text, 2 * side.count}, &lines));
    slide_blocks(side, other, &lines, &lines);
    lines_free(&lines);
}

TEST(scripts_are_shortest_before_and_after_sliding) {
    Random random = {2};
    Items old_items;
    Items new_items;
    for (int round = 0; round < 3000; round++) {
        Sequence old_side = draw_items(&random, 60, &old_items);
        Sequence new_side = draw_items(&random, 60, &new_items);
        size_t common = longest_common(old_side, new_side);
        assert_true(myers_mark(old_side, new_side, MYERS_PATIENCE));
        assert_int_equal(count_kept(old_side, new_side), common);
        slide_items(old_side, new_side, &old_items);
        slide_items(new_side, old_side, &new_items);
        assert_int_equal(count_kept(old_side, new_side), common);

        Edits edits;
        assert_int_equal(
            diff_ids(old_side.ids, old_side.count, new_side.ids, new_side.count, &edits), TW_OK);
        size_t cost = 0;
        for (size_t i = 0; i < edits.len; i++)
            cost += edits.at[i].old_len + edits.at[i].new_len;
        assert_int_equal(cost, old_side.count + new_side.count - 2 * common);
        vec_free(&edits);
    }
}

TEST(scripts_stay_valid_when_patience_runs_out) {
    Random random = {3};
    Items old_items;
    Items new_items;
    size_t rougher = 0;
    for (int round = 0; round < 40; round++) {
        Sequence old_side = draw_items(&random, round % 2 ? MOST_ITEMS : 200, &old_items);
        Sequence new_side = draw_items(&random, 200, &new_items);
        assert_true(myers_mark(old_side, new_side, random_below(&random, 5000)));
        rougher += count_kept(old_side, new_side) < longest_common(old_side, new_side);
    }
    assert_true(rougher > 0);
}

/* Anything quadratic would take hours on these. */
TEST(large_degenerate_texts_give_one_edit) {
    enum { LINES = 300000 };
    Buffer old_text = {0};
    Buffer new_text = {0};
    for (size_t i = 0; i < LINES; i++) {
        buffer_add_number(&old_text, i);
        buffer_add_number(&new_text, i + LINES);
        buffer_add_byte(&old_text, '\n');
        buffer_add_byte(&new_text, '\n');
    }
    assert_int_equal(count_edits(buffer_slice(&old_text), buffer_slice(&new_text), SPACE_EXACT), 1);
    for (const char *byte = "\nx"; *byte; byte++) {
        buffer_clear(&old_text);
        buffer_add_repeat(&old_text, *byte, LINES);
        Slice whole = buffer_slice(&old_text);
        assert_int_equal(count_edits(whole, slice_head(whole, LINES / 2), SPACE_EXACT), 1);
    }
    buffer_free(&old_text);
    buffer_free(&new_text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(writes_hunks),
        cmocka_unit_test(takes_empty_texts_and_missing_newlines),
        cmocka_unit_test(treats_nul_as_text),
        cmocka_unit_test(refuses_oversized_input_unread),
        cmocka_unit_test(ignores_white_space),
        cmocka_unit_test(edits_turn_old_into_new),
        cmocka_unit_test(scripts_are_shortest_before_and_after_sliding),
        cmocka_unit_test(scripts_stay_valid_when_patience_runs_out),
        cmocka_unit_test(large_degenerate_texts_give_one_edit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
