/* Gives equal lines equal numbers, so that the search compares integers. */
#pragma once

#include "diff/lines.h"

/* Counting stops here: no rule tells larger counts apart. */
enum { INTERN_MOST_COUNTED = 1024 };

/* An id is the index of the first equal line in the old text. New lines that the old text lacks
 * can match nothing, so they all share one id: the number of old lines. */
typedef struct {
    uint32_t *ids;   /* by line */
    uint16_t *tally; /* by id: how often it occurs in this text */
} Interned;

/* False when memory runs out. The caller releases both results either way. */
bool intern_lines(const Lines *old_lines, const Lines *new_lines, Interned *old_side,
                  Interned *new_side);
void intern_free(Interned *side);
