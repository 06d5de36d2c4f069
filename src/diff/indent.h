/* Judges, by indentation and blank lines, where a block that could slide reads best. */
#pragma once

#include "diff/lines.h"

/* The best place for a block of `size` lines to end, from `highest` to `lowest` inclusive. */
size_t indent_best_end(const Lines *lines, size_t size, size_t highest, size_t lowest);
