/* Where stored notes and a diff's file meet: placing the former, and adding to them. `text` is the
 * file's whole text, or NULL if only its hunks are known. Both may wait for git or for a lock. */
#pragma once

#include "origin/origin.h"
#include "review/placement.h"
#include "review/writing.h"

/* Replaces `out` with the file's notes, each followed to the side that it was made on. What
 * `out` holds at first is where notes were found before, and those are not followed again; of each,
 * only the id and side of the note are used. */
bool file_notes_place(const Origin *origin, const Review *review, const FilePatch *patch,
                      const FileText *text, const Notes *notes, PlacedNotes *out, Error *error);

/* The whole side if it is at hand. Otherwise what the hunks show, as far as they are in order. */
bool file_notes_version(const FilePatch *patch, const FileText *text, Side side, KeptVersion *kept,
                        Error *error);

/* Stores a note. The file gives its path, version and commit; the draft gives the rest. */
bool file_notes_add(const Origin *origin, const Review *review, const FilePatch *patch,
                    const FileText *text, NoteDraft draft, Error *error);
