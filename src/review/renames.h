/* Finding the files that notes are on, after they were renamed. */
#pragma once

#include "review/notes.h"

/* Sets `moved_to` in each note, not yet sought, whose file has been renamed in the work tree, or in
 * the review that is meant. git runs only if a noted file is missing or much changed; where it
 * cannot tell, the note stays where it was. */
bool notes_follow_renames(const Review *review, Notes *notes, Error *error);
