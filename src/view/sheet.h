/* An item laid out in rows. The screen and --print both draw these. */
#pragma once

#include "view/cell.h"
#include "view/item.h"

/* Cells that share rows: one across the whole width, or one in each pane. */
typedef struct {
    Cell cells[2];
    int64_t note_id; /* of the note that it shows, or 0 */
    bool split;
    bool is_content; /* the item itself, rather than a label or a note beside it */
} Band;

typedef struct {
    size_t shape[5]; /* all that its wrapping depends on */
    size_t used;
    RowEnds ends;
    Milestones milestones;
} LongLine;
enum { LONG_LINES_KEPT = 8 };

/* The view owns the one sheet, which borrows lines from its caches. */
struct Sheet {
    Item item;
    VEC(Band *) bands;
    size_t band_count;
    Slice margin; /* the graph */
    size_t margin_width;
    Buffer margin_text;
    Stylings margin_styles;

    Header header;
    LongLine long_lines[LONG_LINES_KEPT]; /* wrapping these again for each row would stall */
    bool coloured;
    size_t epoch, loads, line_count; /* what it was made against */
};

/* What the viewport adds to a row. */
typedef struct {
    bool cursor, selected;
    Side side;
    Span words;           /* selected within the line */
    size_t current_match; /* as in Passage */
} Emphasis;

Sheet *sheet_new(void);
void sheet_free(Sheet *sheet);

/* Lays out `item`. The result is valid until the view is next used for anything else. */
Sheet *sheet_make(View *view, const Item *item);
/* Adds a band with no cells present. NULL when memory runs out. */
Band *sheet_add_band(Sheet *sheet, bool split);

/* Counts rows no further than `most`, which matters for a line of many megabytes. */
size_t sheet_rows(const View *view, Sheet *sheet, size_t most);
/* The band that holds `*row`, which becomes a row of that band; NULL past the end. */
Band *sheet_band_at(const View *view, Sheet *sheet, size_t *row);
/* The item's own cell on a side, or on the other if it has none there; NULL if it has neither. */
Cell *sheet_content(Sheet *sheet, Side side);
/* The row that shows byte `offset` of that cell. */
size_t sheet_row_of(const View *view, Sheet *sheet, Side side, size_t offset);
/* The bytes of that cell that `row` shows. */
Span sheet_row_span(const View *view, Sheet *sheet, Side side, size_t row);

/* Columns of each pane when a band is split. */
size_t sheet_pane_width(const View *view, const Sheet *sheet, Side side);

static inline bool cell_wraps(const View *view, const Cell *cell) {
    return !cell->clipped && (view->options.wrap || !cell->scrolls);
}
