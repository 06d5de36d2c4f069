/* Notes on the work tree as it is now, for the command line. */
#pragma once

#include "review/notes.h"

typedef enum { NOTES_MARKDOWN, NOTES_JSON, NOTES_QUICKFIX } NotesFormat;

/* Adds a note at "FILE:LINE" or "FILE:LINE:COL-COL". Columns are code points, from 1, inclusive. */
bool note_add_at(const Review *review, const char *where, Slice text, int64_t *id, Error *error);

/* Reads an id as the exports print it, for note_resolve and note_delete. */
bool note_parse_id(const char *text, int64_t *id, Error *error);

/* Adds every note to `out`, by path and then place. The result is safe on a terminal. */
bool notes_export(const Review *review, NotesFormat format, Buffer *out, Error *error);
