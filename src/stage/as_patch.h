/* A file's picked rows as a patch that `git apply` takes. */
#pragma once

#include "origin/origin.h"
#include "stage/pick.h"

/* Adds nothing for a file with no change that a patch can say. The context comes from the whole
 * file if the `origin` has it, and otherwise from the diff's own `patch`. */
void as_patch_add(const Origin *origin, const FilePick *file, const FilePatch *patch,
                  bool old_lacks_newline, Buffer *out);
