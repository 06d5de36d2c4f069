/* The part of the input that `|` gives its command. As in less, a mark may come first. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"

/* Takes the mark, if there is one, off the front of what was typed. Returns the lines from there to
 * the far edge of the screen, or else all. They end with NONE if they go on to the input's end. */
Span pipe_range_take(DiffPane *diff, Slice *typed);

/* Says what `typed` would pipe. */
void pipe_range_describe(DiffPane *diff, Slice typed, Buffer *out);
