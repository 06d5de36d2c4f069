/* Append-only input, addressed by 64-bit offset. Only the newest bytes stay in memory: older ones
 * go to a private, unlinked temporary file, so a gigabyte of input costs a few megabytes. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

typedef struct {
    Buffer window; /* the bytes from `base` on */
    uint64_t base;
    int spill;   /* holds the bytes before `base`; -1 until it is needed */
    bool spills; /* false: the owner drops what it has consumed, with store_forget */
} Store;

void store_init(Store *store, bool spills);
void store_free(Store *store);

/* Where to put up to `*room` new bytes, which store_commit then keeps. NULL on failure, which
 * loses nothing already stored. */
char *store_space(Store *store, size_t *room, Error *error);
/* Returns the new bytes, valid until the next store_space. */
Slice store_commit(Store *store, size_t len);

static inline uint64_t store_size(const Store *store) {
    return store->base + store->window.len;
}

/* Adds the bytes in [start, end) to `out`. */
bool store_read(const Store *store, uint64_t start, uint64_t end, Buffer *out, Error *error);
/* Lets a store that does not spill drop the bytes before `offset`. */
void store_forget(Store *store, uint64_t offset);
