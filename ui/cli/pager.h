/* Showing a source on a terminal: printed if it is short, else in the full-screen viewer. */
#pragma once

#include "cli/config.h"
#include "source/source.h"

/* Returns the exit status. */
int pager_run(Config *config, Source *source, Repo *repo);
