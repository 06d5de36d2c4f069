/* Where the cursor goes once a picked part has left the view: to the next change of its section. */
#pragma once

#include "view/move/picking.h"

/* Zeroed at first. Owns the path. */
typedef struct {
    Section section;
    Buffer path;
    uint32_t at[SIDE_COUNT]; /* the lines before the part, which its going does not renumber */
    bool is_on_heading;
} Resting;

/* Replaces `out`. */
void resting_remember(const Picking *picking, Resting *out);
/* On a view of the changes as they are now. The cursor keeps its row of the screen if it can. */
void resting_go(Viewport *viewport, const Resting *resting);
