/* Where library code sends output, since it never prints. */
#pragma once

#include "base/slice.h"

typedef struct {
    /* Takes the bytes before returning. False means stop: nothing more is wanted. */
    bool (*write)(void *context, Slice bytes);
    void *context;
} Sink;

static inline bool sink_write(Sink sink, Slice bytes) {
    return sink.write(sink.context, bytes);
}
