/* Running git on the work tree, where hooks and filters may take any time. For src/git alone. */
#pragma once

#include "git/command.h"
#include "git/repo.h"

/* Fills in where git runs, the stop, and a generous limit. */
bool work_run(Git git, GitCommand command, Exchange exchange, Error *error);
/* The same, with `paths` on its standard input, each followed by a NUL. With none, git is not run.
 */
bool work_run_on(Git git, GitCommand command, const Strings *paths, Error *error);
/* As git_run, for a caller with no use for the cause. Running out of memory fails `out`. */
bool work_ask(Git git, const char *const args[], Slice input, size_t limit, Buffer *out);
/* Adds to a list, and sorts, the names that `cat-file --batch-check` says are missing. */
bool work_take_missing(Slice answers, Strings *out, Error *error);
/* The mode of what is at `path` in the work tree, or 0 if there is nothing. */
mode_t work_file_mode(Git git, const char *path);
