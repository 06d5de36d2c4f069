/* Settles the lines that need no search, which keeps the search small. */
#pragma once

#include "diff/intern.h"
#include "diff/sequence.h"

/* Marks as changed the lines of `range` that the other text lacks, and the very common lines
 * (blanks, braces) stranded among them, which would only chop a rewrite into pieces. Packs the ids
 * of the surviving lines at the front of `own->ids`, and returns how many there are. */
size_t prune_lines(Sequence side, Span range, Interned *own, const Interned *other);

/* Copies the search's verdict on each survivor back to its line. */
void prune_restore(Sequence side, Span range, Sequence survivors);
