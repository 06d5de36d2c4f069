/* Merging two sets of changes to one text, by lines. */
#pragma once

#include "base/buffer.h"

/* False if they change the same lines differently, if a text is binary, or if memory ran out, which
 * `out` then says. */
bool merge_texts(Slice base, Slice ours, Slice theirs, Buffer *out);
