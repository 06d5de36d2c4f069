/* --add-note, --notes and their kin. */
#pragma once

#include "cli/options.h"
#include "git/repo.h"

/* Returns the exit status. */
int note_command_run(const Options *options, Repo *repo);
