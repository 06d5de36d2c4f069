/* Files that a step restores from the repository. One git writes them all, so that the user's
 * filters and settings apply and a thousand files take no longer than a checkout. */
#pragma once

#include "stage/step.h"

/* Gives `out` the `present` file's permissions, but for how `entry` differs from `was`. */
void checkout_choose_mode(const DiskFile *present, const GitEntry *was, const GitEntry *entry,
                          DiskFile *out);
/* The path's file, whose old side has been read, is to be what a checkout of `entry` gives. */
void checkout_ask(StepPath *path, const GitEntry *was, const GitEntry *entry);
/* Gets the bytes of all that were asked for. `room` is how many there may be, and is reduced. */
bool checkout_fill(Git git, Step *step, size_t *room, Error *error);
