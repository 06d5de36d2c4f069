/* Putting a note's suggestion in the work tree. */
#pragma once

#include "review/notes.h"
#include "stage/step.h"

/* Fills an empty step, for undoable_apply. It refuses unless the note's lines are in the file, as
 * they were, and its review is of the branch that is checked out or of none. */
bool suggestion_plan(const Review *review, const Note *note, Step *step, Error *error);
