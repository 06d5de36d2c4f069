/* Notes for the command line: on the work tree as it is now, or on the review that is meant. */
#pragma once

#include "review/writing.h"

typedef enum { NOTES_MARKDOWN, NOTES_JSON, NOTES_QUICKFIX, NOTES_MAIL } NotesFormat;

/* For the review of a patch file, which need not be applied here. The draft has the path, side and
 * lines, and the file at hand as its version. If that is not the file which the patches mean, this
 * fills `shown` with what they show of it. */
typedef bool PatchLookup(const Review *review, const NoteDraft *draft, KeptVersion *shown,
                         Error *error);

/* All borrowed. */
typedef struct {
    /* FILE:LINE, FILE:LINE-LINE, FILE:LINE:COL-COL or FILE:file; with a commit, also :LINE, of its
     * message. Columns are code points, from 1, inclusive. */
    const char *where;
    Slice text;
    bool is_old;
    const char *commit;     /* whose diff it is on; or NULL */
    const char *suggestion; /* or NULL */
    PatchLookup *look_up;   /* or NULL */
} NoteRequest;

bool note_add_at(const Review *review, NoteRequest request, int64_t *id, Error *error);

/* Reads an id as the exports print it, for note_resolve and note_delete. */
bool note_parse_id(const char *text, int64_t *id, Error *error);

/* Adds the notes to `out`, by path and then place. The result is safe on a terminal. A review's
 * Markdown has only open notes. */
bool notes_export(const Review *review, NotesFormat format, bool only_open, Buffer *out,
                  Error *error);

/* Stores the notes in `json`, which the export wrote, all or none. Those that are here already are
 * passed over; `*added` counts the others. */
bool notes_import(const Review *review, Slice json, size_t *added, Error *error);
