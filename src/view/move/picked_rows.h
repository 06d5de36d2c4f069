/* Copying a file's chosen lines out of the view, in the order in which they are paired on screen.
 */
#pragma once

#include "stage/pick.h"
#include "view/view.h"

/* Zeroed at first. Owns the lines, which are of the input, and increasing on each side. */
typedef struct {
    bool is_all; /* every change that is shown */
    VEC(size_t) lines[SIDE_COUNT];
} Chosen;

/* Adds the chosen rows of the hunks that start within `hunks`, a range of the input's lines. False
 * when memory runs out. */
bool picked_rows_add(const View *view, size_t file, Span hunks, const Chosen *chosen,
                     FilePick *out);
