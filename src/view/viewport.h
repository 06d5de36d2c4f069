/* A window onto a view, anchored in the content: every operation costs about one screen. */
#pragma once

#include "view/paint.h"

/* One row of an item. */
typedef struct {
    Key key;
    size_t row;
} Pos;

/* A byte of a line, whatever the layout. For code, `key.line` is the line of the input itself. */
typedef struct {
    Key key;
    size_t offset;
} Spot;

/* Borrows the view. */
typedef struct {
    View *view;
    size_t height;
    size_t least_scroll; /* rows, when the cursor steps off the screen */
    Pos top, cursor;
    Side side; /* the one that copying and notes prefer */
    bool selecting;
    Key selection; /* the end that the cursor is not at */
    Span words;    /* selected in the current line; empty if none are */
    Spot match;    /* the search hit that was last gone to */
    bool has_match;
    long scrolled; /* rows since the owner last zeroed this */
    struct {
        Spot top, cursor, selection;
        Pos restored_top, restored_cursor;
        bool valid;
    } held;
} Viewport;

static inline int pos_compare(Pos a, Pos b) {
    int by_key = key_compare(a.key, b.key);
    return by_key ? by_key : (a.row > b.row) - (a.row < b.row);
}

static inline void viewport_unselect(Viewport *viewport) {
    viewport->selecting = false;
    viewport->words = (Span){0, 0};
}

/* Moves `pos` by up to `rows`, and returns how far it went. */
size_t pos_move(View *view, Pos *pos, bool forward, size_t rows);

/* Makes the positions valid after any change to the view, with the cursor on screen. */
void viewport_settle(Viewport *viewport);
/* The item under the cursor. False in an empty view. */
bool viewport_item(Viewport *viewport, Item *item);
/* Whether the last row that has been read is on screen. */
bool viewport_shows_end(Viewport *viewport);

/* These move by up to `rows` and return how far the cursor went. Scrolling carries it along. */
size_t viewport_scroll(Viewport *viewport, bool forward, size_t rows);
size_t viewport_move_cursor(Viewport *viewport, bool forward, size_t rows);

/* Puts the item at `key`, and the cursor, on the top row. */
void viewport_go(Viewport *viewport, Key key);
void viewport_go_to_end(Viewport *viewport);
/* Puts the cursor on `spot`, opening its file and scrolling only if need be. */
void viewport_reveal(Viewport *viewport, Spot spot);
/* Where the cursor's row starts. */
Spot viewport_spot(Viewport *viewport);

/* Call these around a change of width, layout or highlighting to keep the place. */
void viewport_hold(Viewport *viewport);
void viewport_restore(Viewport *viewport);

/* Adds the row at `*pos` to `row`, and moves on. False past the end. */
bool viewport_paint(Viewport *viewport, Pos *pos, Row *row);
