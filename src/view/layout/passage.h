/* A line of text and the layers that colour it, laid out in rows. A passage borrows everything.
 * Each layer is sorted, and its offsets are bytes of `text`. */
#pragma once

#include "base/spans.h"
#include "view/layout/row.h"

typedef struct {
    Span span;
    Style style;
} Styled;
typedef VEC(Styled) Stylings;

/* Known points along one endless row, so that far columns need not be counted from the start. */
typedef struct {
    size_t offset, column;
} Milestone;
typedef VEC(Milestone) Milestones;

typedef struct {
    Slice text;
    Milestones *milestones; /* or NULL; filled in as they are passed */
    Style base;
    const Token *tokens;
    size_t token_count;
    const Styled *styled; /* its own colours, or the parts of a heading */
    size_t styled_count;
    SpanList marks; /* changed words */
    BgRole mark_role;
    BgRole indent_role; /* unless BG_NONE, for a mark that lies wholly before `indent` */
    size_t indent;
    SpanList noted, matches;
    size_t current_match; /* 1 + the start of the match that the cursor is on, or 0 */
    Span selected;
    Span exact;          /* where look-alikes must be told apart */
    size_t shown_indent; /* blanks before this offset are drawn as symbols */
    size_t shown_tail;   /* and so are this many bytes of blanks at the end */
    size_t tab_width;
    bool verbatim;  /* every byte that cannot drive a terminal is kept as it is */
    bool multiline; /* a newline ends a row, rather than being a control */
} Passage;

/* Where the row that starts at `start` ends, breaking between words if it can. */
size_t passage_row_end(const Passage *passage, size_t start, size_t width);
/* The columns that the bytes before `offset` take on one endless row. */
size_t passage_column(const Passage *passage, size_t offset);
/* The first glyph that starts at or after `column` on that row, and its own column. */
size_t passage_offset(const Passage *passage, size_t column, size_t *found_column);

/* Adds the bytes of `span`, of which the first is at `column` for the sake of tab stops. It stops
 * at the row's limit, and returns the offset that it reached. */
size_t passage_paint(const Passage *passage, Span span, size_t column, Row *row);
