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

static inline bool item_hides(const View *view, const Item *item, size_t line, Side side) {
    Span hidden = item_hidden_lines(view, item, side);
    return line >= hidden.start && line < hidden.end;
}

static inline const char *line_fault(const View *view, const Item *item, Side side) {
    size_t line = item->lines[side];
    Item outer;
    if (!item_near(view, item->id, &outer))
        return "an item is nowhere";
    if (outer.kind == ITEM_FOLD && !item_hides(view, &outer, line, side))
        return "a fold does not tell of a line in it";
    if (outer.kind == ITEM_FOLD && item_is_change(item) &&
        item_mechanical(view, line) == MECHANICAL_NOT)
        return "a line that must be read is folded";
    /* Compared again, a line of context may be in one row for each side. */
    bool may_be_elsewhere =
        reader_line(view_reader(view), line)->is.kind == TW_CONTEXT && !item_is_one_line(item);
    return may_be_elsewhere || item_id_compare(item_id_of(view, line), outer.id) == 0
               ? NULL
               : "a line's key is not its item's";
}

static inline size_t sides_of_line(const View *view, size_t line) {
    unsigned kind = reader_line(view_reader(view), line)->is.kind;
    return kind == TW_CONTEXT ? 2 : kind_is_code(kind);
}

/* Each side of each line of code is in exactly one item, which is on show or in one fold. */
static inline const char *lines_fault(const View *view) {
    const char *fault = NULL;
    size_t balance = 0;
    Item item;
    for (bool more = item_from_unfolded(view, (ItemId){0, 0}, &item); more && !fault;
         more = item_from_unfolded(view, item_end(view, &item), &item))
        for (Side side = SIDE_OLD; !fault && item.kind == ITEM_CODE && side <= SIDE_NEW; side++) {
            size_t line = item.lines[side];
            if (line == NONE)
                continue;
            balance += (line + 1) * (item.has_rivals ? sides_of_line(view, line) : 1);
            fault = line_fault(view, &item, side);
        }
    for (size_t line = 0; line < view_document(view)->line_count; line++)
        balance -= (line + 1) * sides_of_line(view, line);
    return fault ? fault : balance ? "a line of code is lost or repeated" : NULL;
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
    return fault ? fault : lines_fault(view);
}
