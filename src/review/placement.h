/* Where a file's notes fall in one version of it. */
#pragma once

#include "review/notes.h"
#include "review/page.h"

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
    Fate fate;
    Span now; /* if it is outdated, the numbers of the lines that replaced its own; may be empty */
} PlacedNote;

/* Release with vec_free. */
typedef VEC(PlacedNote) PlacedNotes;

/* Finds the state and range in `version` of each note in `all`, which is not empty, and puts them
 * in order of range and then id. Notes that keep the same text share the cost of comparing it. */
bool notes_place(const Review *review, Version version, PlacedNotes *all, Error *error);
/* The same for a version that has been read. */
bool notes_place_on(const Review *review, Page *page, PlacedNotes *all, Error *error);
void placed_notes_sort(PlacedNotes *all);

/* For qsort and bsearch. */
static inline int placed_order_by_id(const void *a, const void *b) {
    return note_order_by_id(&((const PlacedNote *)a)->note->id, ((const PlacedNote *)b)->note);
}

/* The line under which it is drawn. */
static inline size_t placed_last_line(const PlacedNote *placed) {
    return placed->now.end > placed->now.start ? placed->now.end - 1 : placed->range.end_line;
}

/* The version may be one commit's, or one side, which says less than the whole change does. */
static inline Fate placed_fate(const PlacedNote *placed) {
    return placed->state != NOTE_OUTDATED && placed->note->fate != FATE_UNKNOWN ? placed->note->fate
                                                                                : placed->fate;
}

/* NULL if it is unknown. */
static inline const char *fate_words(Fate fate) {
    static const char *const words[] = {[FATE_UNTOUCHED] = "untouched",
                                        [FATE_NEARBY] = "changes nearby",
                                        [FATE_CHANGED] = "changed"};
    return words[fate];
}
