/* A text cut into lines. A line includes its newline, which only the last may lack. */
#pragma once

#include "base/buffer.h"
#include "diff/diff.h"

/* Borrows `text`, which is at most LIMIT_COMPARED_BYTES long, and owns `starts`. */
typedef struct {
    Slice text;
    uint32_t *starts; /* one for each line, and then the length of the text */
    size_t count;
} Lines;

/* False when memory runs out. */
bool lines_split(Slice text, Lines *lines);
void lines_free(Lines *lines);

static inline Slice lines_at(const Lines *lines, size_t index) {
    const uint32_t *start = lines->starts + index;
    return (Slice){lines->text.ptr + start[0], start[1] - start[0]};
}

/* Rewrites the lines into `storage` without the white space that `space` ignores, so that later
 * stages only ever compare bytes. False when memory runs out. */
bool lines_squeeze(const Lines *lines, SpaceMode space, Buffer *storage, Lines *squeezed);

/* git's test: a NUL near the start. */
static inline bool text_is_binary(Slice text) {
    enum { SNIFFED_BYTES = 8000 };
    return slice_find_byte(slice_head(text, SNIFFED_BYTES), '\0') != NONE;
}
