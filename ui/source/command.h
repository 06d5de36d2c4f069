/* The output of a command that the user gave. */
#pragma once

#include "source/source.h"

/* Borrows `argv`. The caller holds the result. */
Source *command_source_new(const char *const argv[], Error *error);
