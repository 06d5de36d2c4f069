/* A parsed line, and its text without what the producer added. */
#pragma once

#include "patch/outline.h"

typedef struct {
    Slice raw;  /* as it came, without the newline */
    Slice text; /* after the margin, with its marker; without producer's colours or line ending */
    Parsed is;
    uint32_t old_next, new_next; /* the numbers that follow it */
    uint32_t hunks;              /* in the input up to and including it */
    uint16_t margin_kept;        /* bytes of margin that lie just before a line of text's `text` */
    uint16_t margin_width;       /* in characters, even if trailing blanks were stripped */
    uint8_t parents;
    uint8_t painter; /* and `crlf`: as the parser has them */
    bool crlf;
    bool in_conflict; /* as a removed line can be, though it is on neither side */
    bool own_colours; /* text whose escape sequences are the producer's, to be honoured */
} Line;

/* A line of code without its marker, or a line of text whole: what only looks like a graph, such
 * as `git branch`'s star, is part of it. */
static inline Slice line_content(const Line *line) {
    if (line->margin_kept > 0)
        return (Slice){line->text.ptr - line->margin_kept, line->text.len + line->margin_kept};
    return slice_from(line->text, line->is.markers);
}

/* The one sign that sums up the markers of a line of code; NUL for any other line. */
static inline char line_sign(const Line *line) {
    if (!kind_is_code(line->is.kind))
        return '\0';
    return (char)(line->is.kind == TW_ADD ? '+' : line->is.kind == TW_DEL ? '-' : ' ');
}

/* The margin to the left of the line, with its colours. */
Slice line_margin(const Line *line);
/* The start of a line of text, margin and all, as far as its escape sequences are to be honoured.
 */
Slice line_coloured_part(const Line *line);
/* Adds the margin, without its colours, and then the text. */
void line_add_whole_text(const Line *line, Buffer *out);

/* Sets the `text` of line `index`, which the parser has just read. It may point into `clean`, which
 * must have room for the raw line. */
void line_clean(Line *line, const Outline *outline, size_t index, Buffer *clean);
/* A row as it came, but without its margin or a converted patch's CR. */
Slice line_row(const Line *line);
/* Takes diff-highlight's marks out of a cleaned row. False when memory ran out. */
bool line_drop_highlight(Line *line, Buffer *clean);
