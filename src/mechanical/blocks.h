/* The edits of lines that are wholly removed or new. A brace or a `return` is no edit of its own,
 * or new code would be full of repeats: a block counts as a whole, by long stretches, or, if it is
 * a short list of statements, line by line. */
#pragma once

#include "mechanical/blanks.h"
#include "mechanical/repeats.h"

/* A longer block is compared byte for byte, and so needs no lexing. */
enum { LONGEST_STUDIED_BLOCK = 8 };

/* Takes two ranges of the lines of `blanks`, either of which may be empty. */
void blocks_add(const Blanks *blanks, bool is_studied, const Span lines[SIDE_COUNT],
                Repeats *repeats);
