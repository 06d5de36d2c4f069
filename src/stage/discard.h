/* Planning the discard of one file's picked part. */
#pragma once

#include "stage/outcome.h"

/* A staged change leaves both the index and the work tree. `room` is how many more bytes the step
 * may hold, and is reduced. */
bool discard_plan(const Planning *planning, const FilePick *file, size_t *room);
