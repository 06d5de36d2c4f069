/* Append-only input, addressed by 64-bit offset. Only the newest bytes stay in memory: older ones
 * go to a private, unlinked temporary file, so a gigabyte of input costs a few megabytes. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <pthread.h>

/* A full window on its way to the file. A thread writes it while the next one fills, and its
 * bytes stay here, to be read, until the next is full. */
typedef struct {
    Buffer bytes;
    uint64_t base;
    int fd;      /* of the file; -1 until it is needed */
    int failure; /* an errno */
    bool is_running;
    pthread_t thread;
    const void *home; /* where the thread takes this to be */
} Spill;

/* It must not be moved once it has spilled. */
typedef struct {
    Buffer window; /* the bytes from `base` on */
    uint64_t base;
    Spill spill;   /* holds the bytes before `base` */
    size_t memory; /* how large the window may grow before it is spilled */
} Store;

/* With `memory` SIZE_MAX, the store never touches the disk. */
void store_init(Store *store, size_t memory);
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
/* Says that the bytes before `offset` will not be read again, so they need not be spilled. */
void store_forget(Store *store, uint64_t offset);
