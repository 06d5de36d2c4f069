/* Viewed marks. A mark names a path and a digest of that file's change, so it stops applying when
 * the change is different, and a path can have one for each commit of a log. */
#pragma once

#include "base/vec.h"
#include "review/database.h"

/* The sorted hashes of the marks, and of their paths alone. Release with vec_free. */
typedef VEC(uint64_t) ViewedMarks;

/* Replaces `marks`, which is zeroed or an earlier list. A failure leaves it as it was. */
bool viewed_list(const Review *review, ViewedMarks *marks, Error *error);
bool viewed_has(const ViewedMarks *marks, Slice path, uint64_t digest);
/* Whether a digest is worth working out. */
bool viewed_has_path(const ViewedMarks *marks, Slice path);
/* Sets or clears a mark in storage. List again to see it. */
bool viewed_set(const Review *review, Slice path, uint64_t digest, bool viewed, Error *error);
