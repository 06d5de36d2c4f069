/* Planning what is done to a file with a conflict. */
#pragma once

#include "stage/outcome.h"

/* Keeps one side, or both, of the conflict at the pick's line; from the heading, of all of them.
 * A file with no markers becomes that side's. The index stays unmerged. */
bool conflict_take(const Planning *planning, const FilePick *file, bool ours, bool theirs);
/* Puts the file in the index as it is, though with markers only if it `allows_markers`. */
bool conflict_resolve(const Planning *planning, const FilePick *file, bool allows_markers);
