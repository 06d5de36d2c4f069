/* One `git diff` of the repository around us. */
#pragma once

#include "git/looking.h"
#include "source/source.h"

/* Leaves the base to the source. The caller holds the result. */
Source *git_diff_source_new(GitComparison comparison, Error *error);
