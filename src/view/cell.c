#include "view/cell.h"

#include "base/sorted.h"

#include <stdarg.h>
#include <stdio.h>

void cell_start(Cell *cell, Style base) {
    memset(cell, 0, offsetof(Cell, own_ends));
    cell->present = true;
    cell->passage.base = base;
    cell->side = SIDE_NEW;
    cell->line = NONE;
    cell->ends = &cell->own_ends;
    cell->own_ends.len = cell->styled.len = cell->tokens.len = cell->marks.len = cell->noted.len =
        0;
    buffer_clear(&cell->text);
}

void cell_free(Cell *cell) {
    vec_free(&cell->own_ends);
    buffer_free(&cell->text);
    vec_free(&cell->styled);
    vec_free(&cell->tokens);
    vec_free(&cell->marks);
    vec_free(&cell->noted);
    vec_free(&cell->matches);
}

void cell_add(Cell *cell, Ink ink, Slice text) {
    size_t start = cell->text.len;
    buffer_add(&cell->text, text);
    (void)vec_push(&cell->styled, ((Styled){{start, cell->text.len}, style_of(TINT_NONE, ink)}));
    cell->passage.text = buffer_slice(&cell->text);
}

void cell_printf(Cell *cell, Ink ink, const char *format, ...) {
    char text[256];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    cell_add(cell, ink, slice_of(text));
}

size_t cell_gutter_width(const Cell *cell) {
    if (cell->bare)
        return 0;
    return 1 + cell->number_count * (cell->digits + 1) +
           (cell->sign_width ? cell->sign_width + 1 : 0);
}

void cell_fit(Cell *cell, size_t pane_width) {
    Passage *passage = &cell->passage;
    size_t counts = counts_width(cell->added, cell->deleted);
    cell->width =
        max_size(sub_size(pane_width, cell_gutter_width(cell) + (counts ? counts + 2 : 0)), 1);
    passage->styled = cell->styled.at;
    passage->styled_count = cell->styled.len;
    passage->noted = (SpanList){cell->noted.at, cell->noted.len};
}

/* Later rows line up under the indentation, so wrapped code keeps its shape. */
static size_t hanging_indent(const Cell *cell) {
    if (cell->bare || !cell->scrolls)
        return 0;
    size_t blanks = slice_span(slice_head(cell->passage.text, cell->width), " \t");
    return min_size(passage_column(&cell->passage, blanks), cell->width / 4);
}

size_t cell_rows(Cell *cell, size_t most) {
    RowEnds *ends = cell->ends;
    size_t len = cell->passage.text.len;
    while (ends->len < most && (ends->len == 0 || *vec_last(ends) < len)) {
        size_t start = ends->len ? *vec_last(ends) : 0;
        if (start > 0 && cell->hang == 0)
            cell->hang = hanging_indent(cell);
        size_t end = passage_row_end(&cell->passage, start, cell->width - (start ? cell->hang : 0));
        if (!vec_push(ends, (uint32_t)end))
            break;
    }
    if (ends->len > 1 && cell->hang == 0)
        cell->hang = hanging_indent(cell);
    return min_size(max_size(ends->len, 1), most);
}

Span cell_row_span(const Cell *cell, size_t row) {
    if (row >= cell->ends->len)
        return (Span){cell->passage.text.len, cell->passage.text.len};
    return (Span){row ? cell->ends->at[row - 1] : 0, cell->ends->at[row]};
}

size_t cell_row_of(Cell *cell, size_t offset) {
    size_t rows = cell_rows(cell, 1);
    for (size_t most = 2; cell->ends->len && *vec_last(cell->ends) <= offset; most *= 2)
        if ((rows = cell_rows(cell, most)) < most)
            break;
    size_t before = last_at_most(cell->ends, offset);
    return before == NONE ? 0 : min_size(before + 1, max_size(rows, cell->ends->len) - 1);
}
