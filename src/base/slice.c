#include "base/slice.h"

#include <stdlib.h>

size_t slice_find(Slice s, Slice needle) {
    if (needle.len == 0)
        return 0;
    const char *found = s.len ? memmem(s.ptr, s.len, needle.ptr, needle.len) : NULL;
    return found ? (size_t)(found - s.ptr) : NONE;
}

Slice slice_trim(Slice s) {
    size_t start = 0;
    while (s.len > 0 && is_white(s.ptr[s.len - 1]))
        s.len--;
    while (start < s.len && is_white(s.ptr[start]))
        start++;
    return slice_from(s, start);
}

size_t slice_index_in(Slice word, const char *list, char separator) {
    Slice rest = slice_of(list);
    for (size_t index = 0; rest.len > 0; index++)
        if (slice_equal(slice_cut(&rest, separator), word))
            return index;
    return NONE;
}

Slice slice_basename(Slice path) {
    size_t start = path.len;
    while (start > 0 && path.ptr[start - 1] != '/')
        start--;
    return slice_from(path, start);
}

bool slice_take_number(Slice *s, size_t max, size_t *value) {
    size_t n = 0;
    size_t total = 0;
    for (; n < s->len && is_digit(s->ptr[n]); n++) {
        size_t digit = (size_t)(s->ptr[n] - '0');
        if (digit > max || total > max / 10 || total * 10 > max - digit)
            return false;
        total = total * 10 + digit;
    }
    if (n == 0)
        return false;
    *s = slice_from(*s, n);
    *value = total;
    return true;
}

char *slice_dup(Slice s) {
    char *copy = malloc(s.len + 1);
    if (!copy)
        return NULL;
    if (s.len)
        memcpy(copy, s.ptr, s.len);
    copy[s.len] = '\0';
    return copy;
}
