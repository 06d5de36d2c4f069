/* Compaction. A changed block whose first line equals the line after it can slide without
 * changing the meaning of the script; this joins such blocks and puts each where it reads best. */
#pragma once

#include "diff/lines.h"
#include "diff/sequence.h"

/* Moves the marks of `side`. `keys` are its lines as compared, and `lines` as written. */
void slide_blocks(Sequence side, Sequence other, const Lines *keys, const Lines *lines);
