/* Growable bytes. A zeroed buffer is empty; it owns `ptr`, which moves when it grows.
 * Running out of memory sets `failed` and drops that addition, so callers check once, at the end.
 */
#pragma once

#include "base/slice.h"

#include <stdarg.h>

typedef struct {
    char *ptr;
    size_t len, cap;
    bool failed;
} Buffer;

bool buffer_grow(Buffer *buffer, size_t extra);

/* Makes room for `extra` more bytes and a terminator. */
static inline bool buffer_reserve(Buffer *buffer, size_t extra) {
    return extra < buffer->cap - buffer->len || buffer_grow(buffer, extra);
}

static inline void buffer_add(Buffer *buffer, Slice bytes) {
    if (bytes.len && buffer_reserve(buffer, bytes.len)) {
        memcpy(buffer->ptr + buffer->len, bytes.ptr, bytes.len);
        buffer->len += bytes.len;
    }
}

static inline void buffer_add_byte(Buffer *buffer, char byte) {
    if (buffer_reserve(buffer, 1))
        buffer->ptr[buffer->len++] = byte;
}

static inline void buffer_add_text(Buffer *buffer, const char *text) {
    buffer_add(buffer, slice_of(text));
}

/* Adds the text and its NUL, as in the lists that git's -z reads. */
static inline void buffer_add_field(Buffer *buffer, const char *text) {
    buffer_add(buffer, (Slice){text, strlen(text) + 1});
}

static inline Slice buffer_slice(const Buffer *buffer) {
    return (Slice){buffer->ptr, buffer->len};
}

/* Empties the buffer and forgets a failure, keeping the memory. */
static inline void buffer_clear(Buffer *buffer) {
    buffer->len = 0;
    buffer->failed = false;
}

void buffer_add_repeat(Buffer *buffer, char byte, size_t count);
void buffer_add_number(Buffer *buffer, size_t number);
__attribute__((format(printf, 2, 3))) void buffer_printf(Buffer *buffer, const char *format, ...);
__attribute__((format(printf, 2, 0))) void buffer_vprintf(Buffer *buffer, const char *format,
                                                          va_list args);
/* The contents, NUL-terminated, valid until the buffer changes. Never NULL. */
const char *buffer_text(Buffer *buffer);
void buffer_free(Buffer *buffer);
