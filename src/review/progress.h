/* How far a review has got, and moving it on. Each needs `review->snapshot`, of a branch. */
#pragma once

#include "review/snapshot.h"

/* Zeroed at first. Owns its parts. */
typedef struct {
    Strings viewed; /* sorted: the paths of the files that are as they were seen */
    Buffer last;    /* the path that was marked last in this round, or nothing */
} Progress;

bool progress_read(const Review *review, Progress *out, Error *error);
void progress_free(Progress *progress);

/* Remembers the file at `path` as the snapshot has it, or takes that back. */
bool progress_mark(const Review *review, const char *path, bool is_viewed, Error *error);
/* Remembers them all. Sets `*round` to its number. */
bool progress_finish_round(const Review *review, size_t *round, Error *error);
/* Copies anew whatever was seen and is not kept, as far as git still has it. */
bool progress_mend(const Review *review, Error *error);
