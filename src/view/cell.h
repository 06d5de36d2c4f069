/* One passage in one pane, with its gutter: a line of code, a heading or a note. */
#pragma once

#include "view/pairing.h"

/* Where each row of a wrapped passage ends, found only as far as it has been needed. */
typedef VEC(uint32_t) RowEnds;

enum { MOST_NUMBERS = 3 };

/* Reused from line to line. Owns its buffers; the passage may also borrow from the view. */
typedef struct {
    bool present;
    Passage passage;
    Side side;
    size_t numbers[MOST_NUMBERS], number_count, digits;
    Slice sign; /* on the first row */
    size_t sign_width;
    bool repeats_sign; /* on every row, as a note's bar does */
    Ink sign_ink;
    bool bare;             /* no gutter at all */
    bool scrolls;          /* sideways, when wrapping is off */
    bool clipped;          /* to one row, whatever the wrapping */
    bool searched;         /* it shows the content, so matches in it count */
    size_t line;           /* of the input, or NONE */
    size_t width;          /* of its text */
    size_t hang;           /* the indentation of its later rows */
    size_t added, deleted; /* counts to show at the right */
    Span matched_windows;  /* of the search, that `matches` is for */
    RowEnds *ends;

    RowEnds own_ends;
    Buffer text;
    Stylings styled;
    Tokens tokens;
    Spans marks, noted, matches;
} Cell;

void cell_start(Cell *cell, Style base);
void cell_free(Cell *cell);

/* Adds to a cell that is made of words of ours. */
__attribute__((format(printf, 3, 4))) void cell_printf(Cell *cell, Ink ink, const char *format,
                                                       ...);
void cell_add(Cell *cell, Ink ink, Slice text);

/* Columns to the left of the text. */
size_t cell_gutter_width(const Cell *cell);
/* Fits the cell to a pane, once its text is complete. */
void cell_fit(Cell *cell, size_t pane_width);
/* How many rows it wraps to, counting no further than `most`. */
size_t cell_rows(Cell *cell, size_t most);
/* The bytes on a row that cell_rows has counted. */
Span cell_row_span(const Cell *cell, size_t row);
size_t cell_row_of(Cell *cell, size_t offset);
