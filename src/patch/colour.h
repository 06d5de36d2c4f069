/* Colour sequences, and the other decorations of text outside hunks. */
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

/* The same, but with what terminfo adds to a reset: a switch to the usual character set. */
static inline size_t colour_length(Slice text, size_t at) {
    if (at >= text.len || text.ptr[at] != ESC)
        return 0;
    size_t len = sgr_length(text, at);
    if (len == 0)
        return slice_starts(slice_from(text, at), "\033(B") ? 3 : 0;
    return len + (at + len < text.len && text.ptr[at + len] == '\017');
}

/* The first offset from `at` on that is not in a colour. */
static inline size_t sgr_skip(Slice text, size_t at) {
    for (size_t len; (len = colour_length(text, at)) > 0;)
        at += len;
    return at;
}

/* The length of the decoration at `at` in a line outside hunks, or 0: a colour, grep's erase to
 * the end of the line, a hyperlink's brackets, or the first stroke of a man page's overstrike. */
size_t decoration_length(Slice text, size_t at);

/* `text` without decorations. If it has any, the result is added to `out` and points there. */
Slice colour_strip_text(Slice text, Buffer *out);

/* The start of `text` without colours: in `text`, or in the `size` bytes of `room`. */
Slice colour_strip_head(Slice text, char *room, size_t size);
