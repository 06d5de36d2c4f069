/* From what the user asked for to a review as it is now. */
#pragma once

#include "review/snapshot.h"

/* Borrows its strings, either of which may be NULL. */
typedef struct {
    const char *range; /* HEAD, BASE..HEAD, BASE.. or a patch file */
    const char *name;
    Lens lens;
    size_t round;     /* for LENS_SINCE */
    bool skips_since; /* for a caller that asks nothing of what was seen */
} ReviewChoice;

/* Writes nothing to the repository. The caller holds the result. */
Snapshot *review_open(const Review *review, ReviewChoice choice, Error *error);
/* Replaces `name` with that of the review that is meant, whose branch need no longer exist. */
bool review_find_name(const Review *review, ReviewChoice choice, Buffer *name, Error *error);
/* Enters the review of `review->snapshot` in the register, unless it is there just so. */
bool review_record(const Review *review, Error *error);
