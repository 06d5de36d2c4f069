/* The ends that two lines share, at the speed of memcmp. */
#pragma once

#include "base/slice.h"

/* Lengths in bytes. The suffix never overlaps the prefix. */
typedef struct {
    size_t prefix, suffix;
} SharedEnds;

/* How many bytes are equal at the start, and at the end. They may stop inside a code point. */
size_t shared_head(Slice a, Slice b);
size_t shared_tail(Slice a, Slice b);

/* The longest shared ends that are whole grapheme clusters in both lines. */
SharedEnds shared_clusters(Slice a, Slice b);

/* What lies between the ends. */
static inline Span shared_middle(SharedEnds ends, Slice line) {
    return (Span){ends.prefix, line.len - ends.suffix};
}
