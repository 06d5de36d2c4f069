/* Telling the producer's colours from escape bytes that belong to a file's content. */
#pragma once

#include "base/buffer.h"

#define ESC '\033'

/* The length of the SGR (colour) sequence at `at`, or 0. */
static inline size_t sgr_length(Slice text, size_t at) {
    if (at + 2 >= text.len || text.ptr[at] != ESC || text.ptr[at + 1] != '[')
        return 0;
    size_t end = at + 2;
    while (end < text.len && text.ptr[end] >= '0' && text.ptr[end] <= ';')
        end++;
    return end < text.len && text.ptr[end] == 'm' ? end + 1 - at : 0;
}

/* The first offset from `at` on that is not in an SGR sequence. */
static inline size_t sgr_skip(Slice text, size_t at) {
    for (size_t len; (len = sgr_length(text, at)) > 0;)
        at += len;
    return at;
}

/* The length of the decoration at `at` in a line outside hunks, or 0: a colour, grep's erase to
 * the end of the line, a hyperlink's brackets, or the first stroke of a man page's overstrike. */
size_t decoration_length(Slice text, size_t at);

/* `text` without decorations. If it has any, the result is added to `out` and points there. */
Slice colour_strip_text(Slice text, Buffer *out);

/* A hunk line without the producer's colours, in `text` or added to `out`; content keeps its own
 * escapes. `reset_len` is the length of the producer's reset sequence, and `markers` the marker
 * columns. */
Slice colour_strip_code(Slice text, size_t reset_len, size_t markers, Buffer *out);
