/* Finds each newline of a text in turn. Lines of code are short enough that a call to memchr for
 * each costs more than the search, so where the processor can, 64 bytes are examined at once. */
#pragma once

#include "base/slice.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Zeroed but for the text. */
typedef struct {
    Slice text;
    size_t examined;
    uint64_t found; /* a bit for each newline not yet given, in the 64 bytes before `examined` */
} Newlines;

/* The offset of the next newline, or NONE. */
static inline size_t newlines_next(Newlines *newlines) {
#ifdef __SSE2__
    while (!newlines->found && newlines->examined + 64 <= newlines->text.len) {
        for (unsigned part = 0; part < 64; part += 16) {
            __m128i bytes =
                _mm_loadu_si128((const void *)(newlines->text.ptr + newlines->examined + part));
            newlines->found |=
                (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('\n'))) << part;
        }
        newlines->examined += 64;
    }
    if (newlines->found) {
        size_t at = newlines->examined - 64 + (size_t)__builtin_ctzll(newlines->found);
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
