/* Gathers the small pieces of a patch into chunks for a sink. */
#pragma once

#include "base/buffer.h"
#include "base/limits.h"
#include "base/sink.h"

/* What a pipe holds. */
#define WRITER_CHUNK_BYTES (64 * KIB)

/* Short pieces may be added straight to `pending`, which the owner releases. */
typedef struct {
    Sink sink;
    Buffer pending;
    bool stopped; /* the sink wants no more, or `pending.failed` says that memory ran out */
} Writer;

static inline void writer_flush(Writer *writer) {
    writer->stopped =
        writer->stopped || writer->pending.failed ||
        (writer->pending.len > 0 && !sink_write(writer->sink, buffer_slice(&writer->pending)));
    writer->pending.len = 0;
}

/* A piece of any length. A long one goes to the sink without being copied. */
static inline void writer_add(Writer *writer, Slice bytes) {
    if (writer->pending.len + bytes.len > WRITER_CHUNK_BYTES)
        writer_flush(writer);
    if (bytes.len <= WRITER_CHUNK_BYTES)
        buffer_add(&writer->pending, bytes);
    else if (!writer->stopped)
        writer->stopped = !sink_write(writer->sink, bytes);
}

/* A sink's function that adds to the Buffer in `context`. */
static inline bool writer_keep(void *context, Slice bytes) {
    Buffer *kept = context;
    buffer_add(kept, bytes);
    return !kept->failed;
}
