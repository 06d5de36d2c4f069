/* Where a file's notes fall in one version of it. */
#pragma once

#include "review/notes.h"

typedef enum {
    NOTE_ACTIVE,
    NOTE_OUTDATED,
    NOTE_NOT_SHOWN, /* the version is partial, and the note's lines are not among its own */
} NoteState;

typedef struct {
    const Note *note; /* points into the list given */
    NoteState state;  /* of a resolved note too */
    /* Active: covers exactly the quote. Otherwise empty, at the nearest line that the version
     * has, or at line 1 if it has none. */
    NoteRange range;
} PlacedNote;

/* Release with vec_free. */
typedef VEC(PlacedNote) PlacedNotes;

/* Replaces the contents of `out` with the place in `version` of each note on either path,
 * whichever side it was made on, in order of place and then id. Either path may be empty.
 * Notes that keep the same text share the cost of comparing it. */
bool notes_follow(const Review *review, const Notes *notes, Slice old_path, Slice new_path,
                  Version version, PlacedNotes *out, Error *error);
