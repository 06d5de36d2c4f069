#include "view/move/viewport.h"

#include "view/model/fold.h"
#include "view/model/state.h"

static size_t item_rows(const View *view, const Item *item, size_t most) {
    return layout_rows(view, layout_item(view, item), most);
}

static bool normalise(const View *view, RowPos *pos, Item *item) {
    if (!item_near(view, pos->item, item))
        return false;
    size_t row = item_id_compare(item->id, pos->item) == 0 ? pos->row : 0;
    *pos = (RowPos){item->id, row ? item_rows(view, item, row + 1) - 1 : 0};
    return true;
}

static size_t move_forward(const View *view, Item item, RowPos *pos, size_t rows) {
    for (size_t moved = 0;; moved++) {
        size_t last = item_rows(view, &item, pos->row + rows - moved + 1) - 1;
        moved += last - pos->row;
        pos->row = last;
        if (moved == rows || !item_after(view, pos->item, &item))
            return moved;
        *pos = (RowPos){item.id, 0};
    }
}

static size_t move_back(const View *view, RowPos *pos, size_t rows) {
    for (size_t moved = 0;; moved++) {
        size_t within = min_size(pos->row, rows - moved);
        pos->row -= within;
        moved += within;
        Item item;
        if (moved == rows || !item_before(view, pos->item, &item))
            return moved;
        *pos = (RowPos){item.id, item_rows(view, &item, SIZE_MAX) - 1};
    }
}

size_t pos_move(const View *view, RowPos *pos, bool forward, size_t rows) {
    Item item;
    if (!normalise(view, pos, &item))
        return 0;
    return forward ? move_forward(view, item, pos, rows) : move_back(view, pos, rows);
}

bool viewport_item(const Viewport *viewport, Item *item) {
    if (!item_near(viewport->view, viewport->cursor.item, item))
        return false;
    item_choose_rival(viewport->view, item, viewport->side);
    return true;
}

static size_t last_row(const Viewport *viewport) {
    return sub_size(viewport->height, 1);
}

void viewport_settle(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    if (!normalise(view, &viewport->cursor, &item) || !normalise(view, &viewport->top, &item))
        return;
    if (pos_compare(viewport->cursor, viewport->top) < 0)
        viewport->top = viewport->cursor;
    RowPos bottom = viewport->top;
    size_t below = pos_move(view, &bottom, true, last_row(viewport));
    if (pos_compare(viewport->cursor, bottom) > 0) {
        viewport->top = viewport->cursor;
        pos_move(view, &viewport->top, false, last_row(viewport));
    } else if (below < last_row(viewport)) {
        viewport->scrolled -=
            (long)pos_move(view, &viewport->top, false, last_row(viewport) - below);
    }
}

bool viewport_shows_end(const Viewport *viewport) {
    RowPos beyond = viewport->top;
    return pos_move(viewport->view, &beyond, true, viewport->height) < viewport->height;
}

static void scroll_top(Viewport *viewport, bool forward, size_t rows) {
    long scrolled = (long)pos_move(viewport->view, &viewport->top, forward, rows);
    viewport->scrolled += forward ? scrolled : -scrolled;
}

size_t viewport_scroll(Viewport *viewport, bool forward, size_t rows) {
    scroll_top(viewport, forward, rows);
    return viewport_move_cursor(viewport, forward, rows);
}

/* Scrolls after a cursor that has just stepped off the screen. */
static void follow_cursor(Viewport *viewport, bool forward) {
    RowPos edge = viewport->top;
    pos_move(viewport->view, &edge, true, forward ? last_row(viewport) : 0);
    size_t rows = 0;
    while (pos_compare(viewport->cursor, edge) == (forward ? 1 : -1) && rows < viewport->height)
        rows += max_size(pos_move(viewport->view, &edge, forward, 1), 1);
    if (rows > 0)
        scroll_top(viewport, forward,
                   max_size(rows, min_size(viewport->least_scroll, viewport->height / 4)));
}

size_t viewport_move_cursor(Viewport *viewport, bool forward, size_t rows) {
    size_t moved = pos_move(viewport->view, &viewport->cursor, forward, rows);
    follow_cursor(viewport, forward);
    viewport_unselect_words(viewport);
    viewport_settle(viewport);
    return moved;
}

void viewport_go(Viewport *viewport, ItemId id) {
    viewport->top = viewport->cursor = (RowPos){id, 0};
    viewport_unselect_words(viewport);
    viewport_settle(viewport);
}

void viewport_go_to_end(Viewport *viewport) {
    Item item;
    if (!item_before(viewport->view, (ItemId){SIZE_MAX, SLOT_OWN}, &item))
        return;
    viewport->top = viewport->cursor =
        (RowPos){item.id, item_rows(viewport->view, &item, SIZE_MAX) - 1};
    viewport_unselect_words(viewport);
    viewport_settle(viewport);
}

static BytePos byte_at(const View *view, RowPos pos, Side side) {
    Item item;
    if (!normalise(view, &pos, &item))
        return (BytePos){pos.item, 0};
    side = item_side(&item, side);
    ItemId id = item.kind == ITEM_CODE ? (ItemId){item.lines[side], SLOT_OWN} : item.id;
    return (BytePos){
        id, pos.row ? layout_row_span(view, layout_item(view, &item), side, pos.row).start : 0};
}

BytePos viewport_byte(const Viewport *viewport) {
    return byte_at(viewport->view, viewport->cursor, viewport->side);
}

static Side side_of(const Item *item, BytePos byte) {
    return !item_is_one_line(item) && item->lines[SIDE_OLD] == byte.item.line ? SIDE_OLD : SIDE_NEW;
}

static RowPos pos_of(const View *view, BytePos byte, bool on_content, Item *item) {
    ItemId id = byte.item.slot == SLOT_OWN ? item_id_of(view, byte.item.line) : byte.item;
    if (!item_near(view, id, item))
        return (RowPos){id, 0};
    if (item_id_compare(id, item->id) != 0 || (byte.offset == 0 && !on_content))
        return (RowPos){item->id, 0};
    return (RowPos){id,
                    layout_row_of(view, layout_item(view, item), side_of(item, byte), byte.offset)};
}

static void shift_to(View *view, const Item *item, Side side, size_t offset) {
    const TextBox *box = layout_content(layout_item(view, item), side);
    if (!box || box_wraps(view, box))
        return;
    size_t column = passage_column(&box->passage, offset);
    if (column <= view->shift || column >= view->shift + box->width * 3 / 4)
        view->shift = column < box->width * 3 / 4 ? 0 : column - box->width / 3;
}

bool viewport_open_fold(Viewport *viewport, const Item *item) {
    View *view = viewport->view;
    if (item->kind == ITEM_FOLD)
        inner_fold_open(view, (Span[]){item_hidden_lines(view, item, SIDE_OLD),
                                       item_hidden_lines(view, item, SIDE_NEW)});
    return item->kind == ITEM_FOLD;
}

void viewport_reveal(Viewport *viewport, BytePos byte) {
    View *view = viewport->view;
    size_t file = outline_file_at(
        view->outline, byte.item.line - (byte.item.slot != SLOT_OWN && byte.item.line > 0));
    if (file != NONE && byte.item.line >= view_file(view, file)->body && fold_is_closed(view, file))
        fold_set(view, file, false);
    Item item;
    if (byte.item.slot == SLOT_OWN && item_from(view, item_id_of(view, byte.item.line), &item))
        viewport_open_fold(viewport, &item);
    item = (Item){.kind = ITEM_NOTICE};
    RowPos bottom = viewport->top;
    pos_move(view, &bottom, true, sub_size(last_row(viewport), viewport->height / 8));
    viewport->cursor = pos_of(view, byte, true, &item);
    viewport_unselect_words(viewport);
    if (item.kind == ITEM_NOTICE)
        return;
    if (item.kind == ITEM_CODE && !item_is_one_line(&item) && item_splits(view, &item))
        viewport->side = side_of(&item, byte);
    shift_to(view, &item, side_of(&item, byte), byte.offset);
    if (pos_compare(viewport->cursor, viewport->top) < 0 ||
        pos_compare(viewport->cursor, bottom) > 0) {
        viewport->top = viewport->cursor;
        pos_move(view, &viewport->top, false, viewport->height / 4);
    }
    viewport_settle(viewport);
}

void viewport_hold(Viewport *viewport) {
    View *view = viewport->view;
    viewport->held.selection =
        byte_at(view, (RowPos){viewport->selection.anchor, 0}, viewport->side);
    /* With no move since the last change, the same bytes lead back to exactly the same place. */
    if (viewport->held.valid && pos_compare(viewport->top, viewport->held.restored_top) == 0 &&
        pos_compare(viewport->cursor, viewport->held.restored_cursor) == 0)
        return;
    bool on_top = pos_compare(viewport->top, viewport->cursor) == 0 &&
                  viewport->selection.kind != SELECTED_WORDS;
    viewport->held.top = byte_at(view, viewport->top, SIDE_OLD);
    viewport->held.cursor = on_top ? viewport->held.top : viewport_byte(viewport);
}

void viewport_restore(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    viewport->top = pos_of(view, viewport->held.top, false, &item);
    viewport->cursor = pos_of(view, viewport->held.cursor, false, &item);
    viewport->selection.anchor = pos_of(view, viewport->held.selection, false, &item).item;
    viewport_settle(viewport);
    viewport->held.restored_top = viewport->top;
    viewport->held.restored_cursor = viewport->cursor;
    viewport->held.valid = true;
    viewport->scrolled = 0;
}

static Emphasis emphasis_at(const Viewport *viewport, const Item *item, RowPos pos) {
    int from_cursor = item_id_compare(pos.item, viewport->cursor.item);
    Emphasis emphasis = {
        .cursor = pos_compare(pos, viewport->cursor) == 0,
        .selected = viewport->selection.kind == SELECTED_LINES &&
                    from_cursor * item_id_compare(pos.item, viewport->selection.anchor) <= 0,
        .both_sides = viewport->selection.both_sides,
        .side = viewport->side,
        .words = from_cursor == 0 ? viewport->selection.words : (Span){0, 0},
    };
    ItemId match = viewport->match.item;
    bool has_match =
        item->kind == ITEM_CODE
            ? match.slot == SLOT_OWN && item->lines[item_side(item, viewport->side)] == match.line
            : item_id_compare(item->id, match) == 0;
    if (viewport->has_match && has_match)
        emphasis.current_match = viewport->match.offset + 1;
    return emphasis;
}

Span viewport_files(const Viewport *viewport, RowPos end) {
    const Outline *outline = viewport->view->outline;
    size_t first = outline_file_at(outline, viewport->top.item.line);
    if (first == NONE) /* a gap after a file's last hunk is at the line that follows it */
        first = outline_file_before(outline, sub_size(viewport->top.item.line, 1));
    return (Span){first == NONE ? 0 : first,
                  step_index(outline_file_before(outline, end.item.line), true)};
}

void viewport_choose_side(Viewport *viewport, Side side) {
    viewport->side = side;
    viewport->selection.both_sides = viewport->held.valid = false;
    viewport_unselect_words(viewport);
}

bool viewport_paint(const Viewport *viewport, RowPos *pos, Row *row) {
    View *view = viewport->view;
    Item item;
    if (!item_from(view, pos->item, &item))
        return false;
    pos->item = item.id;
    while (!paint_item(view, &item, pos->row, emphasis_at(viewport, &item, *pos), row)) {
        if (!item_after(view, pos->item, &item))
            return false;
        *pos = (RowPos){item.id, 0};
    }
    pos->row++;
    return true;
}

size_t viewport_cursor_row(const Viewport *viewport) {
    size_t row = 0;
    for (RowPos pos = viewport->top;
         pos_compare(pos, viewport->cursor) < 0 && pos_move(viewport->view, &pos, true, 1);)
        row++;
    return row;
}
