/* The paths under which notes are kept, and the files on disk that they name. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "git/paths.h"

/* Before the path of a file from some other tree, whose name means a different file in this one. */
#define PATH_ELSEWHERE "(elsewhere)/"

/* The path under which notes on `file`, as named on a command line, are kept: from the top of the
 * work tree if it is inside, else absolute. The caller frees it. NULL if there is no such file. */
char *note_path_of(const RepoPaths *paths, const char *file, Error *error);

/* Adds what a link in the work tree holds, which is what a diff shows of it. False if it is none.
 */
bool note_read_link(const RepoPaths *paths, const char *path, Buffer *out);

/* Adds the present contents of the file with a note's `path` to `out`. A relative path cannot
 * leave the work tree or, outside a repository, the current folder. */
bool note_read_file(const RepoPaths *paths, const char *path, Buffer *out, Error *error);
