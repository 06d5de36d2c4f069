/* Doing steps so that they can be taken back, and taking them back. */
#pragma once

#include "stage/step.h"

/* What is remembered of a step: the step itself, or, if it is destructive, its id in the vault.
 * Owns the step. */
typedef struct {
    Step step;
    size_t discard;
} Done;

/* What became of an attempt. Zeroed at first; owns the paths. */
typedef struct {
    bool has_begun;  /* something was changed, even if the attempt then failed */
    bool is_blocked; /* an undo failed on later changes, so trying again is of no use */
    bool has_merged, only_edits;
    Strings paths;
    Error title;
} Attempt;

/* Stores the step if it is destructive, and applies it. If it has begun, `done` can undo it. */
bool undoable_apply(Git git, Done *done, Attempt *attempt, Error *error);
/* Keeps later changes: it merges with them, or does nothing and says why. With `discard` 0 and an
 * empty step, it takes the latest discard. */
bool undo(Git git, const Done *done, Attempt *attempt, Error *error);
