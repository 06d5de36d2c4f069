/* One passage in a row or one half of it, with its gutter: a line of code, a heading or a note. */
#pragma once

#include "base/side.h"
#include "view/layout/passage.h"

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
    FgRole sign_role, number_role;
    bool bare;             /* no gutter at all */
    bool scrolls;          /* sideways, when wrapping is off */
    bool clipped;          /* to one row, whatever the wrapping */
    bool searched;         /* it shows the content, so matches in it count */
    size_t line;           /* of the input, or NONE */
    size_t width;          /* of its text */
    size_t hang;           /* the indentation of its later rows */
    size_t added, deleted; /* counts to show at the right */
    const char *tag;       /* a word to show there if it fits; or NULL */
    Span matched_windows;  /* of the search, that `matches` is for */
    RowEnds *ends;

    RowEnds own_ends;
    Buffer text;
    Stylings styled;
    Tokens tokens;
    Spans marks, noted, matches;
} TextBox;

void box_start(TextBox *box, Style base);
void box_free(TextBox *box);

/* Adds to a box that is made of words of ours. */
__attribute__((format(printf, 3, 4))) void box_printf(TextBox *box, FgRole fg_role,
                                                      const char *format, ...);
void box_add(TextBox *box, FgRole fg_role, Slice text);

/* Columns to the left of the text. */
size_t box_gutter_width(const TextBox *box);
/* Fits the box to its columns, once its text is complete. */
void box_fit(TextBox *box, size_t columns);
/* How many rows it wraps to, counting no further than `most`. */
size_t box_rows(TextBox *box, size_t most);
/* The bytes on a row that box_rows has counted. */
Span box_row_span(const TextBox *box, size_t row);
size_t box_row_of(TextBox *box, size_t offset);

static inline const char *plural(size_t count) {
    return count == 1 ? "" : "s";
}
