/* The one hash function, inlined because most inputs are single lines. */
#pragma once

#include "base/slice.h"

#ifndef __clang_analyzer__ /* the analyser needs only the declarations */
#define XXH_INLINE_ALL
#endif
#include <xxhash.h>

static inline uint64_t hash_bytes(Slice bytes) {
    return XXH3_64bits(bytes.ptr, bytes.len);
}

/* Continues a hash over another piece. */
static inline uint64_t hash_more(uint64_t hash, Slice bytes) {
    return XXH3_64bits_withSeed(bytes.ptr, bytes.len, hash);
}
