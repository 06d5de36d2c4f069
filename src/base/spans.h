/* Lists of byte ranges, sorted and apart. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

/* Owned. Release with vec_free. */
typedef VEC(Span) Spans;

/* Borrowed. */
typedef struct {
    const Span *at;
    size_t len;
} SpanList;
