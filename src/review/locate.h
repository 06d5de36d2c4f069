/* Which file on disk a note is about. */
#pragma once

#include "review/notes.h"

/* The path under which notes on `file`, as named on a command line, are kept: from the top of the
 * work tree if it is inside, else absolute. The caller frees it. NULL if there is no such file. */
char *note_path_of(const Repo *repo, const char *file, Error *error);

/* Adds the present contents of the file with a note's `path` to `out`. A relative path cannot
 * leave the work tree or, outside a repository, the current folder. */
bool note_read_file(const Repo *repo, const char *path, Buffer *out, Error *error);

/* Sets `moved_to` in each note whose file has been renamed in the work tree. git runs only if a
 * noted file is missing; where it cannot tell, the note stays where it was. */
bool notes_locate(const Review *review, Notes *notes, Error *error);
