/* --undo-discard and --discards. */
#pragma once

#include "cli/options.h"
#include "git/repo.h"

/* Returns the exit status. */
int discard_command_run(const Options *options, Repo *repo);
