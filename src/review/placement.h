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

/* Finds the state and range in `version` of each note in `all`, which is not empty, and puts them
 * in order of range and then id. Notes that keep the same text share the cost of comparing it. */
bool notes_place(const Review *review, Version version, PlacedNotes *all, Error *error);
