#include "patch/colour.h"

#include "base/utf8.h"

static size_t hyperlink_length(Slice text) {
    if (!slice_starts(text, "\033]8;"))
        return 0;
    for (size_t at = 1; at < text.len; at++) {
        if (text.ptr[at] == '\a')
            return at + 1;
        if (text.ptr[at] == ESC)
            return slice_starts(slice_from(text, at), "\033\\") ? at + 2 : 0;
    }
    return 0;
}

/* Only "x BS x" and "_ BS x" count: any other overstrike would hide a character. */
static size_t overstrike_length(Slice text) {
    int32_t point;
    size_t len = utf8_decode(text, 0, &point);
    if (point <= ' ' || len + 1 >= text.len || text.ptr[len] != '\b')
        return 0;
    bool repeated = slice_equal(slice_head(text, len), slice_range(text, len + 1, 2 * len + 1));
    return repeated || point == '_' ? len + 1 : 0;
}

size_t decoration_length(Slice text, size_t at) {
    Slice rest = slice_from(text, at);
    if (rest.ptr[0] != ESC)
        return overstrike_length(rest);
    if (slice_starts(rest, "\033[K"))
        return 3;
    if (slice_starts(rest, "\033[0K"))
        return 4;
    size_t len = colour_length(rest, 0);
    return len ? len : hyperlink_length(rest);
}

static Slice added_since(const Buffer *out, size_t start) {
    return slice_from(buffer_slice(out), start);
}

Slice colour_strip_text(Slice text, Buffer *out) {
    bool overstruck = slice_find_byte(text, '\b') != NONE;
    if (!overstruck && slice_find_byte(text, ESC) == NONE)
        return text;
    size_t start = out->len;
    while (text.len > 0) {
        size_t skipped = decoration_length(text, 0);
        size_t kept = 0;
        if (!skipped)
            kept =
                overstruck ? 1 : 1 + min_size(slice_find_byte(slice_from(text, 1), ESC), text.len);
        buffer_add(out, slice_head(text, kept));
        text = slice_from(text, skipped + kept);
    }
    return added_since(out, start);
}

Slice colour_strip_head(Slice text, char *room, size_t size) {
    if (slice_find_byte(slice_head(text, size), ESC) == NONE)
        return slice_head(text, size);
    size_t len = 0;
    for (size_t at = 0; len < size && (at = sgr_skip(text, at)) < text.len;) {
        Slice plain = slice_range(text, at, at + size - len);
        plain = slice_head(plain, max_size(slice_find_byte(plain, ESC), 1));
        memcpy(room + len, plain.ptr, plain.len);
        len += plain.len;
        at += plain.len;
    }
    return (Slice){room, len};
}
