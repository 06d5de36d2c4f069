/* Finds each newline of a text in turn. Lines of code are short enough that a call to memchr for
 * each costs more than the search, so where the processor can, 64 bytes are examined at once. */
#pragma once

#include "base/slice.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { MASK_BYTES = 64 };

/* A bit for each newline among at most MASK_BYTES bytes. */
static inline uint64_t newline_mask(const char *bytes, size_t len) {
    uint64_t mask = 0;
    size_t at = 0;
#ifdef __SSE2__
    for (; at + sizeof(__m128i) <= len; at += sizeof(__m128i)) {
        __m128i part = _mm_loadu_si128((const void *)(bytes + at));
        mask |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(part, _mm_set1_epi8('\n'))) << at;
    }
#endif
    for (; at < len; at++)
        mask |= (uint64_t)(bytes[at] == '\n') << at;
    return mask;
}

/* Zeroed but for the text. */
typedef struct {
    Slice text;
    size_t examined;
    uint64_t found; /* a bit for each newline not yet given, in the MASK_BYTES before `examined` */
} Newlines;

/* The offset of the next newline, or NONE. */
static inline size_t newlines_next(Newlines *newlines) {
#ifdef __SSE2__
    while (!newlines->found && newlines->examined + MASK_BYTES <= newlines->text.len) {
        newlines->found = newline_mask(newlines->text.ptr + newlines->examined, MASK_BYTES);
        newlines->examined += MASK_BYTES;
    }
    if (newlines->found) {
        size_t at = newlines->examined - MASK_BYTES + (size_t)__builtin_ctzll(newlines->found);
        newlines->found &= newlines->found - 1;
        return at;
    }
#endif
    size_t len = slice_find_byte(slice_from(newlines->text, newlines->examined), '\n');
    if (len == NONE)
        return NONE;
    newlines->examined += len + 1;
    return newlines->examined - 1;
}
