/* The notes and viewed marks as they were at one moment. A set never changes once it is handed on,
 * so threads may read it together. */
#pragma once

#include "review/notes.h"
#include "review/progress.h"
#include "review/viewed.h"

/* Freed with its last holder. Borrows the paths from the repo. */
typedef struct {
    atomic_size_t holders;
    Notes notes;
    VEC(const Note *) loose; /* those on a message or on the review */
    ViewedMarks marks;
    Snapshot *snapshot; /* held; NULL unless the notes are those of one review */
    Progress progress;  /* of that review */
    uint64_t stamp;     /* of the database, just before it was read */
    const RepoPaths *paths;
} NoteSet;

/* Reads the database, taking the renames and fates that were found for `earlier`, which may be
 * NULL. A note whose removed code is back is put on the new side. The caller holds the result. */
NoteSet *note_set_read(const Review *review, const NoteSet *earlier, Error *error);
/* Both take NULL. */
NoteSet *note_set_hold(NoteSet *set);
void note_set_release(NoteSet *set);

/* NULL if it has no such note or reply, or if `set` is NULL. */
const Note *note_set_find(const NoteSet *set, int64_t id);
