/* Stepping the cursor from one change to another. */
#pragma once

#include "view/move/viewport.h"

/* Each run is a stop, and so is each edit inside moved code and each changed word of a very long
 * line. What is folded or ignored is passed. The lines before `passed` are known to hold no stop.
 */
bool change_seek(Viewport *viewport, bool forward, size_t passed);
