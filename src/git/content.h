/* Between a file's bytes and its blob. */
#pragma once

#include "git/listing.h"

/* Stores the bytes as they are, and sets the entry's id. */
bool git_write_blob(Git git, Slice bytes, GitEntry *entry, Error *error);
/* Adds the bytes that a checkout would give the entry at `path`. */
bool git_check_out(Git git, const char *path, const GitEntry *entry, Buffer *out, Error *error);
/* Sets `*reason` if a diff's lines are not those of the file at `path`, or else to NULL. */
bool git_find_conversion(Git git, const char *path, const char **reason, Error *error);
