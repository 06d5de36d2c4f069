/* Stepping the cursor to the next or previous hunk, file, commit, change or conflict. */
#pragma once

#include "view/move/viewport.h"

typedef enum { SEEK_HUNK, SEEK_FILE, SEEK_COMMIT, SEEK_CHANGE, SEEK_CONFLICT } SeekTarget;

/* False, without moving, if there is none in what has been read. `*passed` is 0 at first, and lets
 * a forward seek go on from there when more has come. */
bool seek(Viewport *viewport, SeekTarget target, bool forward, size_t *passed);
/* Goes to the other end of the moved line under the cursor, or of the first one on screen. */
bool seek_other_end(Viewport *viewport);
/* Goes to the line that is `percent` of the way through those read. */
void seek_percent(Viewport *viewport, size_t percent);

/* The hunk that holds or follows the cursor, counted from 1 in its file, and the file's total. */
void seek_hunk_position(const View *view, const Item *item, size_t *hunk, size_t *total);
