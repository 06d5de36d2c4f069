/* Binary search in a vector whose items start with an increasing uint32_t. */
#pragma once

#include "base/slice.h"

/* The index of the last item whose leading number is at most `key`, or NONE. */
#define last_at_most(v, key) sorted_last_at_most((v)->at, (v)->len, sizeof *(v)->at, key)

static inline size_t sorted_last_at_most(const void *items, size_t count, size_t size, size_t key) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (*(const uint32_t *)((const char *)items + middle * size) <= key)
            low = middle + 1;
        else
            count = middle;
    }
    return low == 0 ? NONE : low - 1;
}
