/* Where in a series each note is to be said. Every note is said exactly once. */
#pragma once

#include "mail/series.h"
#include "review/placement.h"

typedef struct {
    const Note *note;
    size_t letter;
    size_t file; /* in the outline; NONE if it is said before the first */
    Span rows;   /* the document's lines that it is on; empty if the letter does not show them */
    NoteRange range;  /* in the file, as near as is known */
    bool has_changed; /* its code, or its message, is known to be gone */
    unsigned fit;     /* how well the place suits it */
} Mention;

/* Release with vec_free. */
typedef VEC(Mention) Mentions;

/* Fills an empty list, in the order of saying: by letter, file and last row. It borrows `notes`. */
bool mentions_place(Series *series, const Review *review, const Notes *notes, Mentions *mentions,
                    Error *error);

static inline bool mention_is_shown(const Mention *mention) {
    return mention->rows.end > mention->rows.start;
}
