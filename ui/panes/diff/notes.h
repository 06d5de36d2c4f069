/* The actions that change the note on the current line, and go from note to note. */
#pragma once

#include "app/action.h"
#include "base/side.h"
#include "review/placement.h"

/* The argument is a NoteChange. */
void act_change_note(const Call *call);
/* The argument is BACKWARD or FORWARD. */
void act_next_note(const Call *call);

/* Goes to a note's lines, fetching the file's text first if they lie between its hunks. */
void notes_go_to(DiffPane *diff, size_t file, const PlacedNote *placed);
/* For a note that is on no file. False if it is not drawn in what has been read. */
bool notes_go_to_loose(DiffPane *diff, const Note *note);
