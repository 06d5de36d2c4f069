/* One side of a file, and places in it. */
#pragma once

#include "base/slice.h"

/* Borrowed. Either the whole file or, where only a patch is at hand, the lines its hunks show. */
typedef struct {
    Slice text;
    const uint32_t *numbers; /* the 1-based file line of each line of `text`; NULL when whole */
} Version;

/* From byte `start` of `line` up to, but without, byte `end` of `end_line`. Lines count from 1.
 * Offsets count a BOM, but a place that this module gives never covers one, nor a line's ending. */
typedef struct {
    size_t line, start, end_line, end;
} NoteRange;

/* Whole lines, however long they are. */
static inline NoteRange range_of_lines(size_t first, size_t last) {
    return (NoteRange){first, 0, last, NONE};
}
