/* Sorting hashes. */
#pragma once

#include <stdint.h>

/* For qsort and bsearch, over items that start with a uint64_t. */
static inline int order_by_hash(const void *a, const void *b) {
    uint64_t left = *(const uint64_t *)a;
    uint64_t right = *(const uint64_t *)b;
    return (left > right) - (left < right);
}
