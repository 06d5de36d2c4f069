#include "view/viewport.h"

#include "view/fold.h"

static size_t item_rows(View *view, const Item *item, size_t most) {
    return sheet_rows(view, sheet_make(view, item), most);
}

static bool normalise(View *view, Pos *pos, Item *item) {
    if (!item_near(view, pos->key, item))
        return false;
    size_t row = key_compare(item->key, pos->key) == 0 ? pos->row : 0;
    *pos = (Pos){item->key, row ? item_rows(view, item, row + 1) - 1 : 0};
    return true;
}

static size_t move_forward(View *view, Item item, Pos *pos, size_t rows) {
    for (size_t moved = 0;; moved++) {
        size_t last = item_rows(view, &item, pos->row + rows - moved + 1) - 1;
        moved += last - pos->row;
        pos->row = last;
        if (moved == rows || !item_after(view, pos->key, &item))
            return moved;
        *pos = (Pos){item.key, 0};
    }
}

static size_t move_back(View *view, Pos *pos, size_t rows) {
    for (size_t moved = 0;; moved++) {
        size_t within = min_size(pos->row, rows - moved);
        pos->row -= within;
        moved += within;
        Item item;
        if (moved == rows || !item_before(view, pos->key, &item))
            return moved;
        *pos = (Pos){item.key, item_rows(view, &item, SIZE_MAX) - 1};
    }
}

size_t pos_move(View *view, Pos *pos, bool forward, size_t rows) {
    Item item;
    if (!normalise(view, pos, &item))
        return 0;
    return forward ? move_forward(view, item, pos, rows) : move_back(view, pos, rows);
}

bool viewport_item(Viewport *viewport, Item *item) {
    return normalise(viewport->view, &viewport->cursor, item);
}

static size_t last_row(const Viewport *viewport) {
    return sub_size(viewport->height, 1);
}

void viewport_settle(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    if (!viewport_item(viewport, &item) || !normalise(view, &viewport->top, &item))
        return;
    if (pos_compare(viewport->cursor, viewport->top) < 0)
        viewport->top = viewport->cursor;
    Pos bottom = viewport->top;
    size_t below = pos_move(view, &bottom, true, last_row(viewport));
    if (pos_compare(viewport->cursor, bottom) > 0) {
        viewport->top = viewport->cursor;
        pos_move(view, &viewport->top, false, last_row(viewport));
    } else if (below < last_row(viewport)) {
        viewport->scrolled -=
            (long)pos_move(view, &viewport->top, false, last_row(viewport) - below);
    }
}

bool viewport_shows_end(Viewport *viewport) {
    Pos beyond = viewport->top;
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
    Pos edge = viewport->top;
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
    viewport->words = (Span){0, 0};
    viewport_settle(viewport);
    return moved;
}

void viewport_go(Viewport *viewport, Key key) {
    viewport->top = viewport->cursor = (Pos){key, 0};
    viewport->words = (Span){0, 0};
    viewport_settle(viewport);
}

void viewport_go_to_end(Viewport *viewport) {
    Item item;
    if (!item_before(viewport->view, (Key){SIZE_MAX, SLOT_OWN}, &item))
        return;
    viewport->top = viewport->cursor =
        (Pos){item.key, item_rows(viewport->view, &item, SIZE_MAX) - 1};
    viewport->words = (Span){0, 0};
    viewport_settle(viewport);
}

static Spot spot_at(View *view, Pos pos, Side side) {
    Item item;
    if (!normalise(view, &pos, &item))
        return (Spot){pos.key, 0};
    side = item_side(&item, side);
    Key key = item.kind == ITEM_CODE ? (Key){item.lines[side], SLOT_OWN} : item.key;
    return (Spot){key,
                  pos.row ? sheet_row_span(view, sheet_make(view, &item), side, pos.row).start : 0};
}

Spot viewport_spot(Viewport *viewport) {
    return spot_at(viewport->view, viewport->cursor, viewport->side);
}

static Side side_of(const Item *item, Spot spot) {
    return item_is_change(item) && item->lines[SIDE_OLD] == spot.key.line ? SIDE_OLD : SIDE_NEW;
}

static Pos pos_of(View *view, Spot spot, bool on_content, Item *item) {
    Key key = spot.key.slot == SLOT_OWN ? item_key_of(view, spot.key.line) : spot.key;
    if (!item_near(view, key, item))
        return (Pos){key, 0};
    if (key_compare(key, item->key) != 0 || (spot.offset == 0 && !on_content))
        return (Pos){item->key, 0};
    return (Pos){key, sheet_row_of(view, sheet_make(view, item), side_of(item, spot), spot.offset)};
}

static void shift_to(View *view, const Item *item, Side side, size_t offset) {
    const Cell *cell = sheet_content(sheet_make(view, item), side);
    if (!cell || cell_wraps(view, cell))
        return;
    size_t column = passage_column(&cell->passage, offset);
    if (column <= view->shift || column >= view->shift + cell->width * 3 / 4)
        view->shift = column < cell->width * 3 / 4 ? 0 : column - cell->width / 3;
}

void viewport_reveal(Viewport *viewport, Spot spot) {
    View *view = viewport->view;
    size_t file = outline_file_at(view->outline,
                                  spot.key.line - (spot.key.slot != SLOT_OWN && spot.key.line > 0));
    if (file != NONE && spot.key.line >= view_file(view, file)->body && fold_is_closed(view, file))
        fold_set(view, file, false);
    Item item = {.kind = ITEM_NOTICE};
    Pos bottom = viewport->top;
    pos_move(view, &bottom, true, sub_size(last_row(viewport), viewport->height / 8));
    viewport->cursor = pos_of(view, spot, true, &item);
    viewport->words = (Span){0, 0};
    if (item.kind == ITEM_NOTICE)
        return;
    if (item_is_change(&item) && view_splits(view, item.file))
        viewport->side = side_of(&item, spot);
    shift_to(view, &item, side_of(&item, spot), spot.offset);
    if (pos_compare(viewport->cursor, viewport->top) < 0 ||
        pos_compare(viewport->cursor, bottom) > 0) {
        viewport->top = viewport->cursor;
        pos_move(view, &viewport->top, false, viewport->height / 4);
    }
    viewport_settle(viewport);
}

void viewport_hold(Viewport *viewport) {
    View *view = viewport->view;
    viewport->held.selection = spot_at(view, (Pos){viewport->selection, 0}, viewport->side);
    /* With no move since the last change, the same spots lead back to exactly the same place. */
    if (viewport->held.valid && pos_compare(viewport->top, viewport->held.restored_top) == 0 &&
        pos_compare(viewport->cursor, viewport->held.restored_cursor) == 0)
        return;
    bool on_top = pos_compare(viewport->top, viewport->cursor) == 0 && viewport->words.end == 0;
    viewport->held.top = spot_at(view, viewport->top, SIDE_OLD);
    viewport->held.cursor = on_top ? viewport->held.top : viewport_spot(viewport);
}

void viewport_restore(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    view->epoch++;
    viewport->top = pos_of(view, viewport->held.top, false, &item);
    viewport->cursor = pos_of(view, viewport->held.cursor, false, &item);
    viewport->selection = pos_of(view, viewport->held.selection, false, &item).key;
    viewport_settle(viewport);
    viewport->held.restored_top = viewport->top;
    viewport->held.restored_cursor = viewport->cursor;
    viewport->held.valid = true;
    viewport->scrolled = 0;
}

static Emphasis emphasis_at(const Viewport *viewport, const Item *item, Pos pos) {
    int from_cursor = key_compare(pos.key, viewport->cursor.key);
    Emphasis emphasis = {
        .cursor = pos_compare(pos, viewport->cursor) == 0,
        .selected =
            viewport->selecting && from_cursor * key_compare(pos.key, viewport->selection) <= 0,
        .side = viewport->side,
        .words = from_cursor == 0 ? viewport->words : (Span){0, 0},
    };
    Key match = viewport->match.key;
    bool has_match =
        item->kind == ITEM_CODE
            ? match.slot == SLOT_OWN && item->lines[item_side(item, viewport->side)] == match.line
            : key_compare(item->key, match) == 0;
    if (viewport->has_match && has_match)
        emphasis.current_match = viewport->match.offset + 1;
    return emphasis;
}

bool viewport_paint(Viewport *viewport, Pos *pos, Row *row) {
    View *view = viewport->view;
    Item item;
    if (!item_from(view, pos->key, &item))
        return false;
    pos->key = item.key;
    while (!paint_item(view, &item, pos->row, emphasis_at(viewport, &item, *pos), row)) {
        if (!item_after(view, pos->key, &item))
            return false;
        *pos = (Pos){item.key, 0};
    }
    pos->row++;
    return true;
}
