/* Changes that leave no ink: white space, byte-order marks and zero-width characters. */
#pragma once

#include "base/slice.h"

/* Two lines, compared from left to right. Start with both offsets at 0. */
typedef struct {
    Slice a, b;
    size_t a_at, b_at;
} SpacingWalk;

/* Gives the next place in `a` where the lines differ only in what leaves no ink. It is empty when
 * `b` alone has something there. False at the end, or at a change in the visible text. */
bool spacing_next(SpacingWalk *walk, Span *in_a);

/* Whether the lines are equal but for what leaves no ink. */
bool spacing_is_only_change(Slice a, Slice b);

/* The part of a's trailing blanks and CRs that `b` lacks; it may be empty. */
Span spacing_trailing_change(Slice a, Slice b);
