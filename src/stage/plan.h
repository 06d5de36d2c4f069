/* From what the user picked to the step that does it. Planning may add blobs to the repository, but
 * changes neither the index nor a file. */
#pragma once

#include "stage/pick.h"
#include "stage/step.h"

typedef enum {
    DEED_STAGE, /* or, in the staged section, unstage */
    DEED_DISCARD,
    DEED_RESOLVE,
    DEED_TAKE_OURS,
    DEED_TAKE_THEIRS,
    DEED_TAKE_BOTH,
} Deed;

#define NO_DISCARDING_CONFLICTS                                                                    \
    "a conflict has no version to go back to; see :take-ours and :take-theirs"

/* Fails if any file is no longer as it was drawn. Folded picks are replaced by their files. The
 * caller frees the step regardless. */
bool plan_step(Git git, Picks *picks, Deed deed, Step *step, Error *error);
