/* The filters' common loop: read, hand over the lines that can no longer change, forget them. */
#pragma once

#include "source/reading.h"

/* Borrows the view, whose document is the feed's. */
typedef struct Stream {
    View *view;
    size_t done; /* lines that have been written */
    Buffer out;
    bool failed; /* the output could not be written */
    void *context;
} Stream;

/* Adds to stream->out what it has to say of the lines up to `end`, and sets stream->done. `end`
 * is one past the last line when the input is complete. */
typedef void Filter(Stream *stream, size_t end);

/* Writes `text` and empties it. False once writing has failed. */
bool stream_write(Stream *stream, Buffer *text);
/* Writes the output if there is much of it. False once that has failed. */
bool stream_flush_if_full(Stream *stream);

/* Runs `filter` over the rest of the feed, and returns the exit status. The caller reports a
 * failure of the feed. */
int stream_run(Reading *reading, Filter *filter, void *context);
