/* Choosing the source that the command line names. */
#pragma once

#include "cli/options.h"
#include "source/source.h"

/* A source, prepared, which the caller holds. NULL, with an empty error, when there is nothing to
 * show but the usage. */
Source *operands_open(const Options *options, Git git, Error *error);
