#include "diff/lines.h"

#include "base/newlines.h"

enum {
    USUAL_LINE_BYTES = 32,  /* for the first guess at the number of lines */
    MOST_GUESSED = 1 << 20, /* a large text may be a single line */
};

bool lines_split(Slice text, Lines *lines) {
    *lines = (Lines){0};
    VEC(uint32_t) starts = {0};
    if (!vec_reserve(&starts, min_size(text.len / USUAL_LINE_BYTES, MOST_GUESSED) + 1))
        return false;
    starts.at[starts.len++] = 0;
    for (size_t at = 0; at < text.len; at += MASK_BYTES) {
        if (!vec_reserve(&starts, MASK_BYTES + 1)) {
            vec_free(&starts);
            return false;
        }
        size_t left = text.len - at;
        uint64_t mask = left >= MASK_BYTES ? newline_mask(text.ptr + at, MASK_BYTES)
                                           : newline_mask(text.ptr + at, left);
        for (; mask; mask &= mask - 1)
            starts.at[starts.len++] = (uint32_t)(at + (size_t)__builtin_ctzll(mask) + 1);
    }
    if (*vec_last(&starts) < text.len)
        starts.at[starts.len++] = (uint32_t)text.len;
    *lines = (Lines){text, starts.at, starts.len - 1};
    return true;
}

void lines_free(Lines *lines) {
    free(lines->starts);
    *lines = (Lines){0};
}

/* White space at the end of a line never counts, and so neither does a missing newline. */
static char *squeeze_line(Slice line, SpaceMode space, char *out) {
    bool gap = false;
    for (size_t i = 0; i < line.len; i++) {
        char c = line.ptr[i];
        if (is_white(c)) {
            gap = space == SPACE_IGNORE_CHANGE;
            continue;
        }
        if (gap)
            *out++ = ' ';
        gap = false;
        *out++ = c;
    }
    *out++ = '\n';
    return out;
}

bool lines_squeeze(const Lines *lines, SpaceMode space, Buffer *storage, Lines *squeezed) {
    if (!buffer_reserve(storage, lines->text.len + 1))
        return false;
    char *end = storage->ptr;
    for (size_t i = 0; i < lines->count; i++)
        end = squeeze_line(lines_at(lines, i), space, end);
    storage->len = (size_t)(end - storage->ptr);
    return lines_split(buffer_slice(storage), squeezed);
}
