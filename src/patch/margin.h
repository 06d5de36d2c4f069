/* The graph that `git log --graph` draws to the left of every line. */
#pragma once

#include "base/slice.h"

/* The bytes that `width` columns of graph take, colours included, or NONE if the line does not
 * start with them. A line that ends early is all margin, since mail strips trailing blanks. */
size_t margin_length(Slice line, size_t width);

/* For a line outside hunks: updates the graph's `width` (0 for no graph) and returns the bytes
 * of margin. */
size_t margin_follow(Slice line, uint16_t *width);
