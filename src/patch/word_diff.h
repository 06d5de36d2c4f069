/* Telling a word diff, which has a unified diff's headers but not its lines. */
#pragma once

#include "base/slice.h"

/* Whether a line has the marks of any of git's word-diff modes. Colour counts only if the line
 * does not start with a + or - `marker`. */
bool word_diff_marks(Slice line, bool has_marker);
