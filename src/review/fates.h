/* What has become of each note's code in the whole change of a review, whatever is on screen. */
#pragma once

#include "review/notes.h"

/* Sets the `fate`, `line_now` and `is_restored` of the notes that have no fate yet. Outside
 * the review of a branch it does nothing. It passes over notes on large files, which would have to
 * be read whole once more. Renames must have been followed. */
bool notes_judge(const Review *review, Notes *notes, bool only_old_side, Error *error);
