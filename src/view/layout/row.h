/* One row of output: text that is safe to show, in pieces that carry roles. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"
#include "view/layout/style.h"

/* A piece starts where the one before it ends. */
typedef struct {
    uint32_t end;
    Style style;
} Piece;

/* Zeroed at first, then reused. Owns its text and pieces. */
typedef struct {
    Buffer text;
    VEC(Piece) pieces;
    size_t width;
    size_t limit; /* columns past this are dropped */
    bool ascii;   /* which decorations to use */
    bool last_is_blank;
} Row;

void row_start(Row *row, size_t limit, bool ascii);
void row_free(Row *row);

static inline Slice row_piece_text(const Row *row, size_t index) {
    return slice_range(buffer_slice(&row->text), index ? row->pieces.at[index - 1].end : 0,
                       row->pieces.at[index].end);
}

/* Adds printable ASCII. */
void row_add_plain(Row *row, Slice text, Style style);
/* Adds text that is known to be safe and `width` columns wide, unless it does not fit. */
void row_add_measured(Row *row, Slice text, size_t width, Style style);
/* Adds untrusted text. */
void row_add_text(Row *row, Slice text, Style style);
/* Adds untrusted text in at most `width` columns, with an ellipsis for what is left out. */
void row_add_fitted(Row *row, Slice text, size_t width, bool keep_end, Style style);
void row_add_symbol(Row *row, Symbol symbol, Style style);
/* Right-aligned; 0 is left blank. */
void row_add_number(Row *row, size_t number, size_t width, Style style);
/* A point in a row, so that what follows it can be added again. */
typedef struct {
    size_t bytes, piece, width;
} RowMark;

static inline RowMark row_mark(const Row *row) {
    return (RowMark){row->text.len, sub_size(row->pieces.len, 1), row->width};
}

void row_repeat(Row *row, RowMark from, RowMark to);
/* Adds spaces up to `column`. */
void row_pad(Row *row, size_t column, Style style);

/* Adds "+12 −4", leaving out a zero. */
void row_add_counts(Row *row, size_t added, size_t deleted, BgRole bg_role);
size_t counts_width(size_t added, size_t deleted);
size_t digit_count(size_t number);
