/* A blob that has left the index belongs to nothing, and `git gc` removes it sooner than a discard
 * expires. An entry must never be put back without its blob. */
#pragma once

#include "stage/step.h"

/* Copies into the step the blobs that it takes out of the index, up to `room` bytes. */
bool staged_blobs_keep(Git git, Step *step, size_t room, Error *error);
/* Stores again those that git has pruned. If the step has no copy of one, it fails and sets
 * `is_lost`. */
bool staged_blobs_restore(Git git, const Step *step, bool *is_lost, Error *error);
