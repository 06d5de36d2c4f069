/* The list of reviews, with what each remembers from one opening to the next. */
#pragma once

#include "base/vec.h"
#include "review/database.h"

/* Owns its strings. */
typedef struct {
    char *name;
    char *base, *head; /* revisions, or a patch file; "" for the default branch, and for the name */
    bool by_commit, is_closed;
    size_t rounds, notes, open_notes;
} ReviewRecord;

typedef VEC(ReviewRecord) ReviewRecords;

/* Fills an empty list, in order of name. Release it regardless. */
bool register_list(const Review *review, ReviewRecords *out, Error *error);
void review_records_free(ReviewRecords *records);
const ReviewRecord *review_records_find(const ReviewRecords *records, const char *name);

/* Enters or reopens a review, with its base, head and `by_commit`. */
bool register_open(const Review *review, const ReviewRecord *record, Error *error);
/* Its notes and rounds stay, but the contents that were kept for it go. */
bool register_close(const Review *review, const char *name, Error *error);

/* Adds the folder that keeps the contents which a review has seen. */
void register_add_folder(const RepoPaths *paths, const char *name, Buffer *out);
