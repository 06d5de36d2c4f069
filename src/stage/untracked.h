/* Choosing which untracked files to show, and folding the rest behind a count. */
#pragma once

#include "base/strings.h"
#include "stage/chunks.h"

/* Borrows everything. */
typedef struct {
    const char *root;
    const Strings *files;  /* sorted; another repository ends with a slash */
    const Strings *opened; /* sorted: the folded paths that the user asked for */
    size_t deleted;        /* files that some of these may be the renames of */
} Untracked;

/* Adds the files whose lines are to be shown to `shown`, and a header for all else to `folded`. */
bool untracked_choose(Untracked untracked, Strings *shown, Chunks *folded, Error *error);
/* Adds the chunk of a new file to `out`, folded if it is large: it was read only as a possible
 * rename. */
bool untracked_add_chunk(const Strings *opened, ChunkText chunk, Chunks *out, Error *error);
