/* A window onto a view, anchored in the content: every operation costs about one screen. */
#pragma once

#include "view/layout/paint.h"

/* One row of an item. */
typedef struct {
    ItemId item;
    size_t row;
} RowPos;

/* A byte of a line, whatever the layout. For code, `item.line` is the line of the input itself. */
typedef struct {
    ItemId item;
    size_t offset;
} BytePos;

typedef enum { SELECTED_NOTHING, SELECTED_LINES, SELECTED_WORDS } SelectionKind;

/* What actions act on. With nothing selected, that is the current line. Zeroed, it is nothing. */
typedef struct {
    SelectionKind kind;
    ItemId anchor;   /* of lines: the end that the cursor is not at */
    bool both_sides; /* of lines: the removed and the added, not only the viewport's side */
    Span words;      /* in the current line */
} Selection;

/* Borrows the view. */
typedef struct {
    View *view;
    size_t height;
    size_t least_scroll; /* rows, when the cursor steps off the screen */
    RowPos top, cursor;
    Side side; /* the one that copying and notes prefer */
    Selection selection;
    BytePos match; /* the search match that was last gone to */
    bool has_match;
    long scrolled; /* rows since the owner last zeroed this */
    struct {
        BytePos top, cursor, selection;
        RowPos restored_top, restored_cursor;
        bool valid;
    } held;
} Viewport;

static inline int pos_compare(RowPos a, RowPos b) {
    int by_key = item_id_compare(a.item, b.item);
    return by_key ? by_key : (a.row > b.row) - (a.row < b.row);
}

static inline void viewport_unselect(Viewport *viewport) {
    viewport->selection = (Selection){0};
}

/* Words are in the current line, so they do not outlast a move. */
static inline void viewport_unselect_words(Viewport *viewport) {
    if (viewport->selection.kind == SELECTED_WORDS)
        viewport_unselect(viewport);
}

/* Moves `pos` by up to `rows`, and returns how far it went. */
size_t pos_move(const View *view, RowPos *pos, bool forward, size_t rows);

/* Makes the positions valid after any change to the view, with the cursor on screen. */
void viewport_settle(Viewport *viewport);
/* How many rows are above the cursor. */
size_t viewport_cursor_row(const Viewport *viewport);
/* The item under the cursor. False in an empty view. */
bool viewport_item(const Viewport *viewport, Item *item);
/* Whether the last row that has been read is on screen. */
bool viewport_shows_end(const Viewport *viewport);

/* These move by up to `rows` and return how far the cursor went. Scrolling carries it along. */
size_t viewport_scroll(Viewport *viewport, bool forward, size_t rows);
size_t viewport_move_cursor(Viewport *viewport, bool forward, size_t rows);

/* Puts the item at `id`, and the cursor, on the top row. */
void viewport_go(Viewport *viewport, ItemId id);
void viewport_go_to_end(Viewport *viewport);
/* Shows what the item hides, if it is a fold within a file, and says whether it is. */
bool viewport_open_fold(Viewport *viewport, const Item *item);
/* Puts the cursor on `byte`, opening what hides it, and scrolling only if need be. */
void viewport_reveal(Viewport *viewport, BytePos byte);
/* Where the cursor's row starts. */
BytePos viewport_byte(const Viewport *viewport);

/* Call these around a change of width, layout or highlighting to keep the place. */
void viewport_hold(Viewport *viewport);
void viewport_restore(Viewport *viewport);

void viewport_choose_side(Viewport *viewport, Side side);

/* The files that have rows from the top to `end`, as a range of indexes. */
Span viewport_files(const Viewport *viewport, RowPos end);

/* Adds the row at `*pos` to `row`, and moves on. False past the end. */
bool viewport_paint(const Viewport *viewport, RowPos *pos, Row *row);
