#include "origin/file_text.h"

FileText *file_text_hold(FileText *text) {
    if (text)
        text->holders++;
    return text;
}

static void destroy(FileText *text) {
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        buffer_free(&text->sides[side].text);
        vec_free(&text->sides[side].starts);
    }
    free(text);
}

void file_text_release(FileText *text) {
    if (text && --text->holders == 0)
        destroy(text);
}

Slice side_text_line(const SideText *side, size_t number) {
    if (number == 0 || number > side->starts.len)
        return SLICE("");
    Slice line = slice_range(buffer_slice(&side->text), side->starts.at[number - 1],
                             number < side->starts.len ? side->starts.at[number] : side->text.len);
    slice_chop(&line, "\n");
    return line;
}

bool text_matches_excerpt(Slice text, const Excerpt *excerpt) {
    Slice shown = buffer_slice(&excerpt->text);
    size_t next = 1;
    for (size_t i = 0; i < excerpt->numbers.len; i++, next++) {
        for (; next < excerpt->numbers.at[i] && text.len > 0; next++)
            slice_cut(&text, '\n');
        if (text.len == 0 || next != excerpt->numbers.at[i] ||
            !slice_equal(comparable_line(slice_cut(&text, '\n')),
                         comparable_line(slice_cut(&shown, '\n'))))
            return false;
    }
    return true;
}

static bool index_lines(SideText *side) {
    for (Slice rest = buffer_slice(&side->text); rest.len > 0; slice_cut(&rest, '\n'))
        if (!vec_push(&side->starts, (uint32_t)(side->text.len - rest.len)))
            return false;
    return !side->text.failed;
}

static void add_line(Buffer *text, Slice line) {
    buffer_add(text, line);
    buffer_add_byte(text, '\n');
}

/* False if the hunks are out of order, or lie beyond the end. */
static bool apply_hunks(const FilePatch *patch, Side side, const SideText *known, Buffer *other) {
    Slice shown = buffer_slice(&patch->sides[other_side(side)].text);
    size_t next = 1;
    for (size_t hunk = 0; hunk < patch->hunks.len; hunk++) {
        size_t start = patch->hunks.at[hunk].number[side];
        if (start < next || start > known->starts.len + 1)
            return false;
        for (; next < start; next++)
            add_line(other, side_text_line(known, next));
        for (size_t i = file_patch_hunk_length(patch, hunk, other_side(side)); i > 0; i--)
            add_line(other, slice_cut(&shown, '\n'));
        next += file_patch_hunk_length(patch, hunk, side);
    }
    for (; next <= known->starts.len; next++)
        add_line(other, side_text_line(known, next));
    return true;
}

static bool rebuild(FileText *text, const FilePatch *patch, Side side, Error *error) {
    SideText *known = &text->sides[side];
    SideText *other = &text->sides[other_side(side)];
    bool matches = text_matches_excerpt(buffer_slice(&known->text), &patch->sides[side]);
    if (matches && !index_lines(known))
        return fail_memory(error);
    if (!matches || !apply_hunks(patch, side, known, &other->text))
        return fail_with(error, "the file here does not match the diff's hunks");
    /* A reply may leave hunks out, and then the lines of the other side come out misnumbered. */
    if ((patch->file.flags & FILE_QUOTED) && text->has_old && !other->text.failed &&
        !text_matches_excerpt(buffer_slice(&other->text), &patch->sides[other_side(side)]))
        return fail_with(error, "the reply quotes only part of this file's change");
    return index_lines(other) || fail_memory(error);
}

FileText *file_text_from(const FilePatch *patch, Side side, Buffer *known, Error *error) {
    FileText *text = calloc(1, sizeof *text);
    if (!text) {
        error_set(error, "out of memory");
        buffer_free(known);
        return NULL;
    }
    text->holders = 1;
    text->has_old = !(patch->file.flags & FILE_COMBINED);
    text->sides[side].text = *known;
    *known = (Buffer){0};
    if (rebuild(text, patch, side, error))
        return text;
    destroy(text);
    return NULL;
}
