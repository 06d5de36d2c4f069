/* The two sides of any change. They index arrays, and the notes database stores them. */
#pragma once

typedef enum { SIDE_OLD = 0, SIDE_NEW = 1 } Side;
#define SIDE_COUNT 2

static inline Side other_side(Side side) {
    return side == SIDE_OLD ? SIDE_NEW : SIDE_OLD;
}
