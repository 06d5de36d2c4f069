/* Borrowed byte ranges. A slice never owns its bytes, and is not NUL-terminated. */
#pragma once

#include "twain.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef TwText Slice;
typedef TwSpan Span;

#define SLICE(literal) ((Slice){"" literal, sizeof(literal) - 1})
/* The arguments for a "%.*s" conversion. */
#define SLICE_ARGS(slice) (int)(slice).len, (slice).len ? (slice).ptr : ""
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define HEX_DIGITS "0123456789abcdef"
/* No index, no position. */
#define NONE SIZE_MAX

static inline size_t min_size(size_t a, size_t b) {
    return a < b ? a : b;
}

static inline size_t max_size(size_t a, size_t b) {
    return a > b ? a : b;
}

/* a - b, or 0 when b is the larger. */
static inline size_t sub_size(size_t a, size_t b) {
    return a > b ? a - b : 0;
}

/* The index after or before another. NONE lies before 0. */
static inline size_t step_index(size_t index, bool forward) {
    if (index == NONE)
        return forward ? 0 : NONE;
    return forward ? index + 1 : index == 0 ? NONE : index - 1;
}

static inline Slice slice_of(const char *text) {
    return (Slice){text, text ? strlen(text) : 0};
}

/* The first `len` bytes, or all if there are fewer. */
static inline Slice slice_head(Slice s, size_t len) {
    return (Slice){s.ptr, min_size(len, s.len)};
}

/* What follows the first `start` bytes; empty if there are fewer. */
static inline Slice slice_from(Slice s, size_t start) {
    start = min_size(start, s.len);
    return start ? (Slice){s.ptr + start, s.len - start} : s;
}

static inline Slice slice_range(Slice s, size_t start, size_t end) {
    return slice_from(slice_head(s, end), start);
}

static inline bool slice_equal(Slice a, Slice b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

/* As strcmp. */
static inline int slice_compare(Slice a, Slice b) {
    int order = a.len && b.len ? memcmp(a.ptr, b.ptr, min_size(a.len, b.len)) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static inline bool slice_is(Slice s, const char *text) {
    return slice_equal(s, slice_of(text));
}

static inline bool slice_starts(Slice s, const char *prefix) {
    return slice_is(slice_head(s, strlen(prefix)), prefix);
}

static inline bool slice_ends(Slice s, const char *suffix) {
    return slice_is(slice_from(s, sub_size(s.len, strlen(suffix))), suffix);
}

/* Drops `prefix` from the front of `s`, if it is there. */
static inline bool slice_skip(Slice *s, const char *prefix) {
    if (!slice_starts(*s, prefix))
        return false;
    *s = slice_from(*s, strlen(prefix));
    return true;
}

/* Drops `suffix` from the end of `s`, if it is there. */
static inline bool slice_chop(Slice *s, const char *suffix) {
    if (!slice_ends(*s, suffix))
        return false;
    s->len -= strlen(suffix);
    return true;
}

/* The offset of the first `byte`, or NONE. */
static inline size_t slice_find_byte(Slice s, char byte) {
    const char *found = s.len ? memchr(s.ptr, byte, s.len) : NULL;
    return found ? (size_t)(found - s.ptr) : NONE;
}

/* Returns what precedes the first `separator`, or everything, and moves `rest` past it. */
static inline Slice slice_cut(Slice *rest, char separator) {
    size_t at = slice_find_byte(*rest, separator);
    Slice head = slice_head(*rest, at);
    *rest = slice_from(*rest, at == NONE ? rest->len : at + 1);
    return head;
}

static inline bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

/* git's white space, which leaves out the form feed and the vertical tab. */
static inline bool is_white(char c) {
    return is_blank(c) || c == '\r' || c == '\n';
}

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* How many leading bytes are among the characters of `set`. */
static inline size_t slice_span(Slice s, const char *set) {
    size_t members = strlen(set);
    for (size_t n = 0; n < s.len; n++) {
        bool is_member = false;
        for (size_t i = 0; i < members; i++)
            is_member |= s.ptr[n] == set[i];
        if (!is_member)
            return n;
    }
    return s.len;
}

/* The offset of the first `needle`, or NONE. */
size_t slice_find(Slice s, Slice needle);
/* Without spaces, tabs, CR and LF at either end. */
Slice slice_trim(Slice s);

/* The place of `word` in a list such as "a|b|c", or NONE. */
size_t slice_index_in(Slice word, const char *list, char separator);
/* What follows the last slash. */
Slice slice_basename(Slice path);
/* Consumes a decimal number. Fails, consuming nothing, on no digits or a value above `max`. */
bool slice_take_number(Slice *s, size_t max, size_t *value);
/* A NUL-terminated copy that the caller frees, or NULL when memory runs out. */
char *slice_dup(Slice s);
