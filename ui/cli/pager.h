/* Showing the input on a terminal: printed if it is short, else in the full-screen viewer. */
#pragma once

#include "cli/config.h"
#include "source/input.h"

/* Returns the exit status. */
int pager_run(Config *config, const Input *input);
