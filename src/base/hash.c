#include "base/hash.h"

#ifndef __clang_analyzer__ /* the analyser needs only the declarations */
#define XXH_INLINE_ALL     /* so that there is no library to load */
#endif
#include <xxhash.h>

uint64_t hash_bytes(Slice bytes) {
    return XXH3_64bits(bytes.ptr, bytes.len);
}

uint64_t hash_more(uint64_t hash, Slice bytes) {
    return XXH3_64bits_withSeed(bytes.ptr, bytes.len, hash);
}
