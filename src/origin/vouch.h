/* Which file of the work tree a diff's path means. The path may start from the top or from the
 * user's folder, or belong to another repository, so a name alone proves nothing. */
#pragma once

#include "git/repo.h"
#include "origin/file_patch.h"

enum { MOST_READINGS = 4 };

/* Replaces `path` with one way, of MOST_READINGS, to read `named` from the top of the work tree.
 * False if that way does not apply. */
bool vouch_reading(const RepoPaths *paths, Slice named, size_t which, Buffer *path);

/* Replaces `path` with the reading of the new path that the patch's blob ids or hunks vouch for,
 * though no file need be there now. False if there is none. `path` fails if memory ran out. */
bool vouch_for_path(Git git, const RepoPaths *paths, const FilePatch *patch, Buffer *path);
