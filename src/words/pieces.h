/* Finds the few changed stretches in a pair of lines too long to read as tokens. */
#pragma once

#include "base/slice.h"

/* Start with both offsets at 0. */
typedef struct {
    Slice old_line, new_line;
    size_t old_at, new_at;
    size_t searched; /* places tried so far */
} PieceWalk;

/* Gives the next stretch that differs, as whole clusters; the text between stretches is equal.
 * When the lines do not fall in step again soon, it is all that lies between the shared ends of
 * what is left. False at the end. */
bool pieces_next(PieceWalk *walk, Span *old_piece, Span *new_piece);
