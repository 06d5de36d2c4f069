/* Between a file's bytes and its blob. */
#pragma once

#include "git/listing.h"

/* Stores the bytes as they are, and sets the entry's id. */
bool git_write_blob(Git git, Slice bytes, GitEntry *entry, Error *error);
/* Fills an empty list with those of `ids` that the repository lacks, sorted. */
bool git_find_missing(Git git, const Strings *ids, Strings *missing, Error *error);
/* Sets `*reason` if a diff's lines are not those of the file at `path`, or else to NULL. */
bool git_find_conversion(Git git, const char *path, const char **reason, Error *error);

/* What attributes say about merging a file. */
typedef struct {
    bool is_by_lines; /* it is left to git's own merge, which marks the conflicts in a text */
    size_t shortest_marker;
} Merging;

bool git_find_merging(Git git, const char *path, Merging *out, Error *error);
