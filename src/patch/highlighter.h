/* The marks that diff-highlight puts around what differs between two rows. A file may hold the same
 * bytes, so they count as marks only if both rows have them just where the filter would put them.
 * Rows come without their margin. */
#pragma once

#include "base/buffer.h"

/* The two sequences, as offsets into a row. */
typedef struct {
    Span on, off;
} HighlightMarks;

/* Finds what could be the marks. */
bool highlighter_find(Slice row, HighlightMarks *marks);

/* Whether a removed and an added row have marks around exactly what differs. */
bool highlighter_marked(Slice removed, Slice added);

/* Adds `row` without what highlighter_find finds in it. */
void highlighter_add_unmarked(Slice row, Buffer *out);
