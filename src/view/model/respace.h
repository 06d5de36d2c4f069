/* Comparing the lines of a hunk again, with its white space ignored. */
#pragma once

#include "diff/diff.h"
#include "view/model/arrangement.h"

/* Fills an empty arrangement for the code around `line`. It gets no marks if nothing there is
 * ignored, or if the hunk is past the limits. False when memory runs out. */
bool respace_arrange(Arranger *arranger, size_t line, SpaceMode space, Arrangement *out);
