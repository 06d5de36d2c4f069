/* Asking git about files of the work tree through a temporary index, so that it applies the user's
 * filters and settings while the real index stays as it is. All paths must exist, and be sorted. */
#pragma once

#include "git/changes.h"

/* Adds what `git add` would make of each path, given what the `index` has there now. Unless it
 * `stores`, the blobs are not written. */
bool git_hash_files(Git git, const PathListing *index, const Strings *paths, bool stores,
                    PathListing *out, Error *error);
/* Streams the diff of `arrived` files as new ones, or as renames of the `deleted`. */
bool git_diff_arrived(Git git, const PathListing *deleted, const Strings *arrived, size_t context,
                      Sink sink, Error *error);
