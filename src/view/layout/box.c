#include "view/layout/box.h"

#include "base/sorted.h"

#include <stdarg.h>

void box_start(TextBox *box, Style base) {
    memset(box, 0, offsetof(TextBox, own_ends));
    box->present = true;
    box->passage.base = base;
    box->side = SIDE_NEW;
    box->number_role = FG_GUTTER;
    box->line = NONE;
    box->ends = &box->own_ends;
    box->own_ends.len = box->styled.len = box->tokens.len = box->marks.len = box->noted.len = 0;
    buffer_clear(&box->text);
}

void box_free(TextBox *box) {
    vec_free(&box->own_ends);
    buffer_free(&box->text);
    vec_free(&box->styled);
    vec_free(&box->tokens);
    vec_free(&box->marks);
    vec_free(&box->noted);
    vec_free(&box->matches);
}

static void style_from(TextBox *box, size_t start, FgRole fg_role) {
    box->text.failed |=
        !vec_push(&box->styled, ((Styled){{start, box->text.len}, style_of(BG_NONE, fg_role)}));
    box->passage.text = buffer_slice(&box->text);
}

void box_add(TextBox *box, FgRole fg_role, Slice text) {
    size_t start = box->text.len;
    buffer_add(&box->text, text);
    style_from(box, start, fg_role);
}

void box_printf(TextBox *box, FgRole fg_role, const char *format, ...) {
    size_t start = box->text.len;
    va_list args;
    va_start(args, format);
    buffer_vprintf(&box->text, format, args);
    va_end(args);
    style_from(box, start, fg_role);
}

size_t box_gutter_width(const TextBox *box) {
    if (box->bare)
        return 0;
    return 1 + box->number_count * (box->digits + 1) + (box->sign_width ? box->sign_width + 1 : 0);
}

void box_fit(TextBox *box, size_t columns) {
    Passage *passage = &box->passage;
    size_t counts = counts_width(box->added, box->deleted);
    box->width = max_size(sub_size(columns, box_gutter_width(box) + (counts ? counts + 2 : 0)), 1);
    passage->styled = box->styled.at;
    passage->styled_count = box->styled.len;
    passage->noted = (SpanList){box->noted.at, box->noted.len};
}

/* Later rows line up under the indentation, so wrapped code keeps its shape. */
static size_t hanging_indent(const TextBox *box) {
    if (box->bare || !box->scrolls)
        return 0;
    size_t blanks = slice_span(slice_head(box->passage.text, box->width), " \t");
    return min_size(passage_column(&box->passage, blanks), box->width / 4);
}

size_t box_rows(TextBox *box, size_t most) {
    RowEnds *ends = box->ends;
    size_t len = box->passage.text.len;
    while (ends->len < most && (ends->len == 0 || *vec_last(ends) < len)) {
        size_t start = ends->len ? *vec_last(ends) : 0;
        if (start > 0 && box->hang == 0)
            box->hang = hanging_indent(box);
        size_t end = passage_row_end(&box->passage, start, box->width - (start ? box->hang : 0));
        if (!vec_push(ends, (uint32_t)end)) {
            box->text.failed = true;
            break;
        }
    }
    if (ends->len > 1 && box->hang == 0)
        box->hang = hanging_indent(box);
    return min_size(max_size(ends->len, 1), most);
}

Span box_row_span(const TextBox *box, size_t row) {
    if (row >= box->ends->len)
        return (Span){box->passage.text.len, box->passage.text.len};
    return (Span){row ? box->ends->at[row - 1] : 0, box->ends->at[row]};
}

size_t box_row_of(TextBox *box, size_t offset) {
    size_t rows = box_rows(box, 1);
    for (size_t most = 2; box->ends->len && *vec_last(box->ends) <= offset; most *= 2)
        if ((rows = box_rows(box, most)) < most)
            break;
    size_t before = last_at_most(box->ends, offset);
    return before == NONE ? 0 : min_size(before + 1, max_size(rows, box->ends->len) - 1);
}
