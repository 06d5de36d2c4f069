/* The stored notes and viewed marks, as they fall on the files of one view. */
#pragma once

#include "review/placement.h"
#include "review/viewed.h"
#include "view/view.h"

/* The notes of one file, each followed to the side that it was made on. */
typedef struct {
    size_t file;
    PlacedNotes placements;
} FileNotes;

/* Owns its lists; borrows the review. */
struct Annotations {
    const Review *review;
    Notes notes;
    ViewedMarks marks;
    Reader reader;
    VEC(FileNotes) placed;
    size_t file_without; /* the last file found to have no notes */
    size_t files_counted, viewed_count;
};

typedef struct {
    size_t active, outdated; /* unresolved */
} NoteCounts;

/* Reads the database, again if need be, into view->annotations. PlacedNotes do not outlive this. */
bool annotations_load(View *view, const Review *review, Error *error);
void annotations_free(View *view);

/* These answer "none" before annotations_load, and for a file that is still arriving. */
PlacedNotes annotations_notes(View *view, size_t file);
NoteCounts annotations_count(View *view, size_t file);
bool annotations_viewed(View *view, size_t file);
/* Counts the viewed among a few more files. False when all are counted. */
bool annotations_count_viewed(View *view);

bool annotations_set_viewed(View *view, size_t file, bool viewed, Error *error);
/* Replaces `path` with the name under which the file's notes and marks are kept. */
void annotations_path(const View *view, size_t file, Side side, Buffer *path);
/* One side of a file: whole if it is at hand, else what the hunks show. Release `kept` always. */
bool annotations_version(View *view, size_t file, Side side, KeptVersion *kept, Error *error);
