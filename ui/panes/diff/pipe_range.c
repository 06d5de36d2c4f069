#include "panes/diff/pipe_range.h"

#include "panes/diff/state.h"

#include <ctype.h>

/* A command can start like a mark: "./run", "$EDITOR", or any letter that names none. */
static bool starts_with_mark(DiffPane *diff, Slice typed) {
    const Mark *mark = marks_find(diff, slice_head(typed, 1));
    int next = typed.len > 1 ? (unsigned char)typed.ptr[1] : ' ';
    if (slice_starts(typed, "."))
        return next != '/' && next != '.';
    if (slice_starts(typed, "$"))
        return !isupper(next) && next != '{' && next != '(' && next != '_';
    return slice_starts(typed, "^") || (mark && mark->is_set);
}

static Span lines_on_screen(const DiffPane *diff) {
    const Viewport *viewport = diff_viewport(diff);
    RowPos bottom = viewport->top;
    Item below;
    pos_move(viewport->view, &bottom, true, sub_size(viewport->height, 1));
    Span lines = {viewport->top.item.line, diff_document(diff)->line_count};
    if (item_after(viewport->view, bottom.item, &below))
        lines.end = min_size(max_size(below.id.line, bottom.item.line + 1), lines.end);
    return lines;
}

Span pipe_range_take(DiffPane *diff, Slice *typed) {
    if (!starts_with_mark(diff, *typed))
        return (Span){0, NONE};
    Slice name = slice_head(*typed, 1);
    *typed = slice_from(*typed, 1);
    Span lines = lines_on_screen(diff);
    const Mark *mark = marks_find(diff, name);
    if (mark) {
        size_t line = mark->cursor.item.line;
        size_t count = diff_document(diff)->line_count;
        return (Span){min_size(lines.start, line), min_size(max_size(lines.end, line + 1), count)};
    }
    return (Span){slice_is(name, "^") ? 0 : lines.start, slice_is(name, "$") ? NONE : lines.end};
}

void pipe_range_describe(DiffPane *diff, Slice typed, Buffer *out) {
    if (typed.len == 0)
        buffer_add_text(out, "a command; first a mark, . ^ or $ for a part");
    else if (!starts_with_mark(diff, typed))
        buffer_add_text(out, "for all the input");
    else if (marks_find(diff, slice_head(typed, 1)))
        buffer_printf(out, "as far as mark %c; a blank before it for all", typed.ptr[0]);
    else
        buffer_add_text(out, typed.ptr[0] == '.'   ? "for the screen"
                             : typed.ptr[0] == '^' ? "from the start to here"
                                                   : "from here to the end");
}
