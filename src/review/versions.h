/* A file by its path: in the work tree, on a side of the review that is meant, or in a commit. */
#pragma once

#include "base/side.h"
#include "review/database.h"

/* Adds the file as it is after `commit`, or before. With no commit, that is the review's head or
 * its base; with no review either, the work tree or HEAD. Want of memory makes `out` fail, so
 * that it cannot pass for a missing file. */
bool version_read(const Review *review, const char *commit, Side side, const char *path,
                  Buffer *out, Error *error);
