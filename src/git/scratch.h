/* Asking git about files of the work tree through a temporary index, so that it applies the user's
 * filters and settings while the real index stays as it is. All paths must exist, and be sorted. */
#pragma once

#include "git/changes.h"

typedef enum {
    HASH_ONLY,
    HASH_AND_STORE,
    HASH_AND_ADD, /* stores too, but refuses what core.safecrlf forbids */
} Hashing;

/* Adds what `git add` would make of each path, given what the `index` has there now. */
bool git_hash_files(Git git, const PathListing *index, const Strings *paths, Hashing hashing,
                    PathListing *out, Error *error);
/* Writes below `folder` what a checkout makes of the entries in index_add_records's `records`. */
bool git_check_out(Git git, Slice records, const char *folder, Error *error);
/* Streams the diff of `arrived` files as new ones, or as renames of the `deleted`. */
bool git_diff_arrived(Git git, const PathListing *deleted, const Strings *arrived, size_t context,
                      Sink sink, Error *error);
