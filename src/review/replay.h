/* Replaying a change that was reviewed on a text that upstream has since changed. */
#pragma once

#include "review/upstream_conflict.h"

typedef struct {
    Slice base, reviewed; /* the two sides that were seen */
    Slice upstream, now;  /* the two sides at present */
} FourTexts;

/* Adds to `out` what `now` would be had the author changed nothing. At a conflict, which edits to
 * neighbouring lines are too, it takes a side that `now` differs from, so that no diff of the two
 * can pass over the place. False when memory runs out. */
bool replay_texts(FourTexts texts, const char *path, Buffer *out, UpstreamConflicts *conflicts);
