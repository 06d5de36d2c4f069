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
/* The prefix alone. */
size_t shared_cluster_head(Slice a, Slice b);

/* What lies between those ends in `a`, as a span of a line in which `a` starts at `offset`. */
Span shared_middle_at(Slice a, Slice b, size_t offset);
