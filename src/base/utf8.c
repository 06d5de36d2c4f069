#include "base/utf8.h"

#include "base/limits.h"

#include <utf8proc.h>

static bool is_ascii(char byte) {
    return (unsigned char)byte < 0x80;
}

size_t utf8_decode(Slice text, size_t at, int32_t *point) {
    if (is_ascii(text.ptr[at])) {
        *point = (unsigned char)text.ptr[at];
        return 1;
    }
    utf8proc_ssize_t len = utf8proc_iterate((const utf8proc_uint8_t *)text.ptr + at,
                                            (utf8proc_ssize_t)min_size(text.len - at, 4), point);
    if (len > 0)
        return (size_t)len;
    *point = UTF8_INVALID;
    return 1;
}

void utf8_add(Buffer *out, int32_t point) {
    utf8proc_uint8_t bytes[4];
    utf8proc_ssize_t len = utf8proc_encode_char(point, bytes);
    buffer_add(out, (Slice){(const char *)bytes, (size_t)len});
}

size_t utf8_count(Slice text) {
    size_t count = 0;
    int32_t point;
    for (size_t at = 0; at < text.len; count++)
        at += utf8_decode(text, at, &point);
    return count;
}

size_t utf8_offset(Slice text, size_t points) {
    size_t at = 0;
    int32_t point;
    for (; points > 0 && at < text.len; points--)
        at += utf8_decode(text, at, &point);
    return at;
}

size_t utf8_start(Slice text, size_t at) {
    if (at >= text.len)
        return text.len;
    size_t start = at;
    while (start > 0 && at - start < 3 && ((unsigned char)text.ptr[start] & 0xC0) == 0x80)
        start--;
    int32_t point;
    return start + utf8_decode(text, start, &point) > at ? start : at;
}

size_t cluster_end(Slice text, size_t at) {
    if (at + 1 >= text.len)
        return text.len;
    if (is_ascii(text.ptr[at]) && is_ascii(text.ptr[at + 1]))
        return at + 1;
    int32_t previous;
    utf8proc_int32_t state = 0;
    size_t end = at + utf8_decode(text, at, &previous);
    while (previous != UTF8_INVALID && end < text.len && end - at < LIMIT_CLUSTER_BYTES) {
        int32_t next;
        size_t len = utf8_decode(text, end, &next);
        if (next == UTF8_INVALID || utf8proc_grapheme_break_stateful(previous, next, &state))
            break;
        previous = next;
        end += len;
    }
    return end;
}

/* Whether a cluster starts at `at` whatever came earlier. A joiner or a virama can bind what
 * follows it to what precedes it, so a break after one is not certain. */
static bool is_certain_break(Slice text, size_t at) {
    int32_t before;
    int32_t after;
    utf8_decode(text, utf8_start(text, at - 1), &before);
    utf8_decode(text, at, &after);
    if (before == UTF8_INVALID || after == UTF8_INVALID || (before < 0x80 && after < 0x80))
        return true;
    utf8proc_category_t category = utf8proc_category(before);
    bool may_join = category == UTF8PROC_CATEGORY_CF || category == UTF8PROC_CATEGORY_MN;
    return !may_join && utf8proc_grapheme_break(before, after);
}

size_t cluster_start(Slice text, size_t at) {
    if (at >= text.len)
        return text.len;
    size_t start = utf8_start(text, at);
    while (start > 0 && at - start < 16 * LIMIT_CLUSTER_BYTES && !is_certain_break(text, start))
        start = utf8_start(text, start - 1);
    for (size_t end; (end = cluster_end(text, start)) <= at;)
        start = end;
    return start;
}

bool is_word_point(int32_t point) {
    if (point < 0x80)
        return point == '_' || (point >= '0' && point <= '9') ||
               ((point | 0x20) >= 'a' && (point | 0x20) <= 'z');
    utf8proc_category_t category = utf8proc_category(point);
    return category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_PC;
}

bool word_continues_at(Slice text, size_t at) {
    int32_t point;
    utf8_decode(text, at, &point);
    return point > 0 && point < 0x2E80 && is_word_point(point);
}
