/* The input is a byte of context, the old text, a '|' and the new text. Applying the hunks to the
 * old text must give the new one, and no white-space mode may lose count of the lines. */
#include "diff/lines.h"
#include "target.h"

static void require(bool holds) {
    if (!holds)
        abort();
}

static size_t count_lines(Slice text) {
    size_t count = 0;
    for (; text.len > 0; count++)
        slice_cut(&text, '\n');
    return count;
}

static Slice take_line(Slice *text) {
    Slice whole = *text;
    slice_cut(text, '\n');
    return slice_head(whole, whole.len - text->len);
}

/* The number of old lines above the hunk that has this header. */
static size_t lines_above(Slice header) {
    size_t start = 0;
    require(slice_skip(&header, "@@ -") && slice_take_number(&header, SIZE_MAX, &start));
    return slice_starts(header, ",0 ") ? start : start - 1;
}

static void apply(Slice hunks, Slice old_text, Buffer *result) {
    size_t taken = 0;
    while (hunks.len > 0) {
        Slice line = take_line(&hunks);
        char marker = line.ptr[0];
        if (marker == '@') {
            for (size_t above = lines_above(line); taken < above; taken++)
                buffer_add(result, take_line(&old_text));
            continue;
        }
        line = slice_from(line, 1);
        if (slice_skip(&hunks, "\\ No newline at end of file\n"))
            line.len--;
        if (marker != '+') {
            require(slice_equal(line, take_line(&old_text)));
            taken++;
        }
        if (marker != '-')
            buffer_add(result, line);
    }
    buffer_add(result, old_text);
}

static void check_counts(Slice old_text, Slice new_text, SpaceMode space) {
    Edits edits;
    require(diff_lines(old_text, new_text, space, &edits) == TW_OK);
    size_t count = count_lines(old_text);
    for (size_t i = 0; i < edits.len; i++)
        count = count - edits.at[i].old_len + edits.at[i].new_len;
    require(count == count_lines(new_text));
    vec_free(&edits);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size == 0)
        return 0;
    Slice new_text = {(const char *)data + 1, size - 1};
    Slice old_text = slice_cut(&new_text, '|');
    TwString hunks;
    require(tw_unified(old_text, new_text, data[0] == UINT8_MAX ? SIZE_MAX : data[0] % 8U,
                       &hunks) == TW_OK);
    Buffer result = {0};
    apply((Slice){hunks.ptr, hunks.len}, old_text, &result);
    require(slice_equal(buffer_slice(&result), new_text));
    buffer_free(&result);
    free(hunks.ptr);
    check_counts(old_text, new_text, SPACE_IGNORE_CHANGE);
    check_counts(old_text, new_text, SPACE_IGNORE_ALL);
    return 0;
}
