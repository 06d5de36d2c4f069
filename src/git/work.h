/* Running git on the work tree, where hooks and filters may take any time. For src/git alone. */
#pragma once

#include "git/command.h"
#include "git/repo.h"

#define GIT_ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* Fills in where git runs, the stop, and a generous limit. */
bool work_run(Git git, GitCommand command, Exchange exchange, Error *error);
/* The same, with `paths` on its standard input, each followed by a NUL. With none, git is not run.
 */
bool work_run_on(Git git, GitCommand command, const Strings *paths, Error *error);
/* The mode of what is at `path` in the work tree, or 0 if there is nothing. */
mode_t work_file_mode(Git git, const char *path);
