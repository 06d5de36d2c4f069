#include "panes/diff/marks.h"

#include "panes/diff/state.h"

Mark mark_here(const DiffPane *diff) {
    Viewport copy = *diff_viewport(diff);
    viewport_hold(&copy);
    return (Mark){copy.held.top, copy.held.cursor, copy.side, view_shift(copy.view), true};
}

void marks_note_jump(DiffPane *diff, const Mark *origin) {
    if (!origin->is_set)
        return;
    BytePos now = mark_here(diff).cursor;
    if (item_id_compare(now.item, origin->cursor.item) != 0 || now.offset != origin->cursor.offset)
        diff->marks.before_jump = *origin;
}

/* A reload may have left the input shorter. */
static BytePos within(const DiffPane *diff, BytePos byte) {
    size_t lines = diff_document(diff)->line_count;
    return byte.item.line < lines ? byte : (BytePos){{lines, 0}, 0};
}

void mark_restore(DiffPane *diff, Mark mark) {
    Viewport *viewport = diff_viewport(diff);
    viewport_unselect_words(viewport);
    viewport_hold(viewport);
    viewport->held.top = within(diff, mark.top);
    viewport->held.cursor = within(diff, mark.cursor);
    if (viewport->selection.kind == SELECTED_NOTHING)
        viewport->side = mark.side;
    viewport_restore(viewport);
    view_set_shift(viewport->view, view_options(viewport->view).wrap ? 0 : mark.shift);
}

void mark_go(DiffPane *diff, Mark mark) {
    Mark origin = mark_here(diff);
    mark_restore(diff, mark);
    marks_note_jump(diff, &origin);
}

Mark *marks_find(DiffPane *diff, Slice name) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    size_t index = name.len == 1 ? slice_find_byte(slice_of(letters), name.ptr[0]) : NONE;
    return index == NONE ? NULL : &diff->marks.lettered[index];
}
