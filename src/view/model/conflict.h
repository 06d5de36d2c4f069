/* An unresolved conflict: what each side changed, and the two sides face to face. */
#pragma once

#include "view/model/arrangement.h"

/* Whether a line is the marker that opens one. */
static inline bool conflict_opens_at(const Line *line) {
    return line->is.is_conflict_marker && line->is.conflict == CONFLICT_OURS;
}

/* Fills an empty arrangement for the conflict that holds `line`. The marks of all its lines are
 * those of their new side. It gets none if it is unfinished or past the limits. False when memory
 * runs out. */
bool conflict_arrange(Arranger *arranger, size_t line, Arrangement *out);
