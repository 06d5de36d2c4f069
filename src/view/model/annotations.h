/* The stored notes and viewed marks, as they fall on the files of one view. Its owner reads them
 * and places them, and hands the results in. */
#pragma once

#include "review/note_set.h"
#include "review/placement.h"
#include "view/view.h"

/* Keeps a hold on `set`. Notes that were placed from an earlier one stay on show until they are
 * placed again, so that rows do not jump. */
void annotations_use(View *view, NoteSet *set);
/* NULL before annotations_use. */
NoteSet *annotations_set(const View *view);
void annotations_free(View *view);

/* Whether some note of the set may be on the file, and has yet to be placed. */
bool annotations_need_placing(const View *view, size_t file);
/* Takes `placements`, which point into `set`, and empties it. */
void annotations_put(View *view, size_t file, NoteSet *set, PlacedNotes *placements);

/* Fills an empty list with the file's placements if they hold for the present set too, and returns
 * the set that they point into, which the caller then holds. Otherwise NULL. */
NoteSet *annotations_copy(const View *view, size_t file, PlacedNotes *out);

/* Whether it has rows in the diff. In a review, a note on code that has changed stays. */
bool annotations_is_drawn(const View *view, const PlacedNote *placed);
/* Whether it is also unresolved, and on lines. */
bool annotations_is_open_on_code(const View *view, const PlacedNote *placed);
/* Whether those rows are under the file's heading: it is on the file, or the file has no lines
 * left. */
bool annotations_is_under_heading(const View *view, size_t file, const PlacedNote *placed);
/* Whether a note of the set that is on no file is drawn under that line of text. */
bool annotations_is_under_text(const View *view, const Note *note, size_t line);

typedef struct {
    size_t active, outdated; /* unresolved */
} NoteCounts;

/* Borrowed, until the view next changes. */
PlacedNotes annotations_notes(const View *view, size_t file);
NoteCounts annotations_count(const View *view, size_t file);

/* For a new view: the review that it shows, which must outlast it; or NULL. */
void annotations_show_review(View *view, const Snapshot *snapshot);
/* The conflicts with upstream in one file, in order. Borrowed. */
UpstreamConflicts annotations_conflicts(const View *view, size_t file);
/* The line of the new side that has a conflict's rows under it; 0 for the heading. */
size_t annotations_conflict_line(const View *view, size_t file, const UpstreamConflict *conflict);

/* False for a file that is still arriving. */
bool annotations_viewed(const View *view, size_t file);
/* What a viewed mark keeps of the file's change. */
uint64_t annotations_digest(const View *view, size_t file);
/* Counts the viewed among a few more files, if annotations_can_count. */
void annotations_count_viewed(View *view);
bool annotations_can_count(const View *view);
size_t annotations_viewed_count(const View *view);
