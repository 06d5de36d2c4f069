/* Changing the index: all of a change or none, and only if it still holds what was expected. */
#pragma once

#include "git/listing.h"

/* Borrows the path. */
typedef struct {
    const char *path;
    const PathState *before, *after;
    bool stays_modified; /* the file is known to differ from the new entry */
} IndexSwap;

/* A swap that changes nothing is still checked, and makes git look at the file anew. Intended paths
 * are left out, for git_restore_flags. */
bool git_swap_index(Git git, const IndexSwap *swaps, size_t count, Error *error);
/* Gives the paths their flags and timestamps back, once their files are in place. */
bool git_restore_flags(Git git, const IndexSwap *swaps, size_t count, Error *error);

/* Adds the records with which `update-index -z --index-info` gives `path` that state. */
void index_add_records(Buffer *out, const char *path, const PathState *state);
void git_add_index_path(const RepoPaths *paths, Buffer *path);
/* When the index was last written, as wall_ns has it; 0 if there is none. */
int64_t git_index_time(const RepoPaths *paths);
