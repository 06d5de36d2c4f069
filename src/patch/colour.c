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
    size_t len = sgr_length(rest, 0);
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

static bool is_reset(Slice text, size_t at, size_t reset_len) {
    Slice rest = slice_from(text, at);
    return reset_len == 3 ? slice_starts(rest, "\033[m") : slice_starts(rest, "\033[0m");
}

/* Whether only white space, perhaps in one more coloured piece, follows. */
static bool only_blanks_follow(Slice rest, size_t reset_len) {
    rest = slice_from(rest, slice_span(rest, " \t\r"));
    if (rest.len == 0)
        return true;
    rest = slice_from(rest, sgr_length(rest, 0));
    size_t blanks = slice_span(rest, " \t\r\f\v");
    return blanks > 0 && is_reset(rest, blanks, reset_len) &&
           (rest.len == blanks + reset_len || slice_is(slice_from(rest, blanks + reset_len), "\r"));
}

/* hg ends its colour before each tab and starts it again after. */
static bool colour_resumes(Slice rest, Slice opening) {
    size_t tabs = slice_span(rest, "\t");
    return tabs > 0 && opening.len > 0 &&
           slice_equal(slice_range(rest, tabs, tabs + opening.len), opening);
}

/* The producer writes pieces of "colour, text, reset", split only after the marker, in the
 * indentation and before trailing blanks. Any other sequence came from the file. */
Slice colour_strip_code(Slice text, size_t reset_len, size_t markers, Buffer *out) {
    size_t start = out->len;
    size_t at = sgr_skip(text, 0);
    Slice inside = slice_range(text, at, sub_size(text.len, reset_len));
    if (at + reset_len <= text.len && is_reset(text, text.len - reset_len, reset_len) &&
        slice_find_byte(inside, ESC) == NONE)
        return inside;
    Slice opening = slice_head(text, at);
    bool inside_piece = true;
    bool indentation = true;
    while (at < text.len) {
        Slice plain = slice_from(text, at);
        plain = slice_head(plain, slice_find_byte(plain, ESC));
        if (indentation || !inside_piece) {
            Slice body = slice_from(plain, sub_size(markers, out->len - start));
            if (slice_span(body, " \t") < body.len) {
                indentation = false;
                inside_piece = true;
            }
        }
        buffer_add(out, plain);
        at += plain.len;
        if (at == text.len)
            break;
        size_t len = sgr_length(text, at);
        Slice rest = slice_from(text, at + len);
        if (is_reset(text, at, reset_len) &&
            (indentation || !inside_piece || only_blanks_follow(rest, reset_len) ||
             colour_resumes(rest, opening))) {
            inside_piece = false;
        } else if (len > 0 && !inside_piece) {
            inside_piece = true;
        } else {
            len = 1;
            indentation = false;
            buffer_add_byte(out, ESC);
        }
        at += len;
    }
    return added_since(out, start);
}
