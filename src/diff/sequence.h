/* One of the two sequences being compared, as the stages of the engine hand it on. */
#pragma once

#include "base/slice.h"

/* Owns nothing. */
typedef struct {
    const uint32_t *ids; /* equal across the sides exactly when the items are */
    bool *changed;       /* the result, which starts all false */
    size_t count;
} Sequence;

/* The first changed item at or after `from`, or the count. */
static inline size_t sequence_next_change(Sequence side, size_t from) {
    const bool *found = memchr(side.changed + from, true, side.count - from);
    return found ? (size_t)(found - side.changed) : side.count;
}

/* The first unchanged item at or after `from`, or the count. */
static inline size_t sequence_change_end(Sequence side, size_t from) {
    while (from < side.count && side.changed[from])
        from++;
    return from;
}

/* The square root, rounded up to a power of two. git's thresholds are set by it. */
static inline size_t rough_root(size_t n) {
    size_t root = 1;
    for (; n > 0; n /= 4)
        root *= 2;
    return root;
}
