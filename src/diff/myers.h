/* The linear-space search of Myers, "An O(ND) Difference Algorithm and Its Variations" (1986),
 * with ties broken and costs capped so that it finds the script that git finds. */
#pragma once

#include "diff/sequence.h"

/* git's caps let the work grow as n^1.5. After this many steps, which a million shuffled lines do
 * not need, the search settles for a rougher script in linear time. */
#define MYERS_PATIENCE ((uint64_t)1 << 33)
/* Positions, and the diagonals between them, are 32-bit. */
#define MYERS_MOST_ITEMS ((size_t)1023 << 20)

/* Marks the items to remove and to add. False when memory runs out. */
bool myers_mark(Sequence old_side, Sequence new_side, uint64_t patience);
