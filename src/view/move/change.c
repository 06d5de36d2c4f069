#include "view/move/change.h"

#include "view/model/code_item.h"
#include "view/model/fold.h"
#include "view/model/state.h"

/* In a line this long, each changed word is a stop of its own. */
enum { LONG_LINE_BYTES = 1000 };

/* Goes to the nearest changed word of a long line that lies beyond the row at `from`; with no row,
 * to its first or last. */
static bool seek_mark(Viewport *viewport, const Item *item, const RowPos *from, bool forward) {
    View *view = viewport->view;
    ItemLayout *layout = layout_item(view, item);
    Side side = item_side(item, viewport->side);
    const TextBox *box = item_is_change(item) ? layout_content(layout, side) : NULL;
    if (!box || box->passage.text.len < LONG_LINE_BYTES)
        return false;
    Span shown = from ? layout_row_span(view, layout, side, from->row)
                      : (Span){box->passage.text.len + 1, 0};
    SpanList marks = box->passage.marks;
    for (size_t i = 0; i < marks.len; i++) {
        size_t start = marks.at[forward ? i : marks.len - 1 - i].start;
        if (forward ? start >= shown.end : start < shown.start) {
            viewport_reveal(viewport, (BytePos){{item->lines[side], SLOT_OWN}, start});
            return true;
        }
    }
    return false;
}

static bool is_changed_line(const View *view, size_t line) {
    unsigned kind = reader_line(view->reader, line)->is.kind;
    return kind == TW_ADD || kind == TW_DEL;
}

/* The nearest changed line from `line` on whose file is not folded, or NONE. */
static size_t find_changed(const View *view, size_t line, bool forward) {
    for (; line < view->document->line_count; line = step_index(line, forward)) {
        size_t file = outline_file_before(view->outline, line);
        const File *record = file == NONE ? NULL : view_file(view, file);
        if (record && line < record->end && !fold_is_closed(view, file)) {
            if (is_changed_line(view, line))
                return line;
        } else if (!forward) {
            if (!record)
                return NONE;
            line = line < record->end ? record->first : record->end;
        } else if (step_index(file, true) < view->outline->files.len) {
            line = view_file(view, step_index(file, true))->first - 1;
        } else {
            return NONE;
        }
    }
    return NONE;
}

typedef enum { LINE_ABSENT, LINE_CARRIED, LINE_EDITED, LINE_SPARE } LinePart;

/* The part that one side of an item plays in a move. */
static LinePart part_of(const View *view, const Item *item, Side side) {
    size_t line = item->lines[side];
    if (line == NONE)
        return LINE_ABSENT;
    const Moves *moves = view_moves(view, line);
    const MovedLine *moved = moves_find(moves, line);
    if (moved)
        return moved->edited ? LINE_EDITED : LINE_CARRIED;
    return item_mechanical(view, line) == MECHANICAL_NOT ? LINE_EDITED : LINE_SPARE;
}

static bool is_stop(const View *view, const Item *item, size_t run_start) {
    Item above;
    if (!item_is_change(item))
        return false;
    if (item->id.line == run_start || !item_before(view, item->id, &above) ||
        (!item_is_change(&above) && above.kind != ITEM_FOLD))
        return true;
    LinePart before[] = {part_of(view, &above, SIDE_OLD), part_of(view, &above, SIDE_NEW)};
    bool follows_edit = before[SIDE_OLD] == LINE_EDITED || before[SIDE_NEW] == LINE_EDITED;
    bool follows_move = before[SIDE_OLD] == LINE_CARRIED || before[SIDE_NEW] == LINE_CARRIED;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        LinePart part = part_of(view, item, side);
        if (part == LINE_EDITED && (before[side] == LINE_CARRIED ||
                                    (follows_move && !follows_edit) || above.kind == ITEM_FOLD))
            return true;
    }
    return false;
}

/* The ids among which a line's own row is, if that may be a change. Unless it `has_more`, only the
 * first of them can be a stop. */
static Span stretch_at(const View *view, size_t line, bool *has_more) {
    size_t file = outline_file_at(view->outline, line);
    unsigned kind = reader_line(view->reader, line)->is.kind;
    *has_more = false;
    if (file == NONE || !kind_is_code(kind) || fold_is_closed(view, file))
        return (Span){line, line};
    const Arrangement *arranged = code_arrangement(view, file, line);
    *has_more = arranged && arranged->rows.len > 0;
    if (*has_more)
        return arranged->lines;
    if (kind == TW_CONTEXT)
        return (Span){line, line};
    Run run = reader_run(view->reader, line);
    *has_more = view_moves(view, line) || view_survey(view, line);
    return (Span){run.first, run.end};
}

static bool find_stop(const View *view, size_t from, bool forward, Item *item) {
    from -= forward || reader_line(view->reader, from)->is.kind != TW_NO_NEWLINE ? 0 : 1;
    for (size_t line = from; line < view->document->line_count;) {
        bool has_more;
        Span stretch = stretch_at(view, line, &has_more);
        Span ids = {stretch.start,
                    has_more ? stretch.end : min_size(stretch.start + 1, stretch.end)};
        ids = forward ? (Span){max_size(ids.start, from), ids.end}
                      : (Span){ids.start, min_size(ids.end, from + 1)};
        for (size_t i = 0; ids.start + i < ids.end; i++) {
            size_t id = forward ? ids.start + i : ids.end - 1 - i;
            if (item_from(view, (ItemId){id, SLOT_OWN}, item) && item->id.line == id &&
                is_stop(view, item, stretch.start))
                return true;
        }
        line = find_changed(view, forward ? max_size(stretch.end, line + 1) : stretch.start - 1,
                            forward);
    }
    return false;
}

bool change_seek(Viewport *viewport, bool forward, size_t passed) {
    View *view = viewport->view;
    Item item;
    if (!item_near(view, viewport->cursor.item, &item))
        return false;
    if (seek_mark(viewport, &item, &viewport->cursor, forward))
        return true;
    Item beside;
    if (item_is_change(&item) &&
        (forward ? item_after(view, item.id, &beside) : item_before(view, item.id, &beside)) &&
        seek_mark(viewport, &beside, NULL, forward))
        return true;
    size_t from = forward ? max_size(item_end(view, &item).line, passed) : item.id.line - 1;
    if (!find_stop(view, from, forward, &item))
        return false;
    size_t line = item.lines[item_side(&item, SIDE_NEW)];
    if (item_id_compare(item_id_of(view, line), item.id) != 0)
        viewport_go(viewport, item.id);
    else if (!seek_mark(viewport, &item, NULL, true))
        viewport_reveal(viewport, (BytePos){{line, SLOT_OWN}, 0});
    return true;
}
