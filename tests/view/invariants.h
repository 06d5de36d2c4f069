/* What must hold of any view of any input. The tests and the fuzzer share it. */
#pragma once

#include "base/glyph.h"
#include "base/utf8.h"
#include "view/move/viewport.h"

#include <wchar.h>

static inline bool row_is_safe(const Row *row, size_t width) {
    Slice text = buffer_slice(&row->text);
    size_t columns = 0;
    for (size_t at = 0; at < text.len;) {
        int32_t point;
        at += utf8_decode(text, at, &point);
        if (point == UTF8_INVALID || point == '\t' || glyph_can_drive_terminal(point, 0) ||
            wcwidth(point) < 0)
            return false;
        columns += (size_t)wcwidth(point);
    }
    return columns == width && row->width == width;
}

/* NULL, or what is wrong: every row is safe and exactly as wide as the view, going back retraces
 * going forward, and every line of code is in exactly one item. */
static inline const char *view_fault(View *view) {
    Viewport viewport = {.view = view, .height = 1, .side = SIDE_NEW};
    Row row = {0};
    const char *fault = NULL;
    size_t rows = 0;
    for (RowPos pos = {{0, 0}, 0}; !fault; rows++) {
        row_start(&row, view_width(view), view_options(view).ascii);
        if (!viewport_paint(&viewport, &pos, &row))
            break;
        fault =
            row_is_safe(&row, view_width(view)) ? NULL : "a row is unsafe, or of the wrong width";
    }
    row_free(&row);
    viewport_go_to_end(&viewport);
    if (!fault && rows > 0 && pos_move(view, &viewport.cursor, false, rows + 1) != rows - 1)
        fault = "going back passes another number of rows";
    size_t shown = 0;
    Item item;
    for (bool more = item_from(view, (ItemId){0, 0}, &item); more;
         more = item_after(view, item.id, &item))
        for (size_t side = 0; item.kind == ITEM_CODE && side < 2; side++) {
            if (item.lines[side] == NONE || (side == SIDE_OLD && !item_is_change(&item)))
                continue;
            shown++;
            if (item_id_compare(item_id_of(view, item.lines[side]), item.id) != 0)
                fault = "a line's key is not its item's";
        }
    for (size_t index = 0; index < view_document(view)->line_count; index++)
        shown -= kind_is_code(reader_line(view_reader(view), index)->is.kind);
    return fault ? fault : shown ? "a line of code is lost or repeated" : NULL;
}
