/* The places where a change that was reviewed conflicts with upstream's. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

/* Owns its parts. */
typedef struct {
    char *path;
    Buffer words; /* for a conflict over the whole file, what happened; the rest is then zeroed */
    size_t line;  /* where `now` starts */
    size_t under; /* the line that the diff's change there ends with or follows; 0 for the top */
    Buffer upstream, reviewed, now;
} UpstreamConflict;

typedef VEC(UpstreamConflict) UpstreamConflicts;

void upstream_conflicts_free(UpstreamConflicts *conflicts);
/* NULL when memory runs out. Valid until the next is added. */
UpstreamConflict *upstream_conflicts_add(UpstreamConflicts *conflicts, const char *path);
/* One over the whole file, with its words and a `name` to end them, or "". False when memory runs
 * out. */
bool upstream_conflicts_tell(UpstreamConflicts *conflicts, const char *path, const char *words,
                             const char *name);
/* By path, and then by line. */
void upstream_conflicts_sort(UpstreamConflicts *conflicts);
/* The indexes, in a sorted list, of those in one file. */
Span upstream_conflicts_in(const UpstreamConflicts *conflicts, Slice path);
