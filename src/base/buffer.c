#include "base/buffer.h"

#include "base/vec.h"

#include <stdarg.h>
#include <stdio.h>

bool buffer_grow(Buffer *buffer, size_t extra) {
    if (extra < SIZE_MAX)
        buffer->ptr = vec_grow(buffer->ptr, &buffer->cap, buffer->len, extra + 1, 1);
    if (buffer->ptr && extra < buffer->cap - buffer->len)
        return true;
    buffer->failed = true;
    return false;
}

void buffer_add_repeat(Buffer *buffer, char byte, size_t count) {
    if (count && buffer_reserve(buffer, count)) {
        memset(buffer->ptr + buffer->len, byte, count);
        buffer->len += count;
    }
}

void buffer_add_number(Buffer *buffer, size_t number) {
    char digits[24];
    size_t start = sizeof digits;
    do {
        digits[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    buffer_add(buffer, (Slice){digits + start, sizeof digits - start});
}

void buffer_vprintf(Buffer *buffer, const char *format, va_list args) {
    va_list again;
    va_copy(again, args);
    int len = vsnprintf(NULL, 0, format, args);
    if (len > 0 && buffer_reserve(buffer, (size_t)len)) {
        vsnprintf(buffer->ptr + buffer->len, (size_t)len + 1, format, again);
        buffer->len += (size_t)len;
    }
    va_end(again);
}

void buffer_printf(Buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    buffer_vprintf(buffer, format, args);
    va_end(args);
}

const char *buffer_text(Buffer *buffer) {
    if (!buffer->ptr)
        return "";
    buffer->ptr[buffer->len] = '\0';
    return buffer->ptr;
}

void buffer_free(Buffer *buffer) {
    free(buffer->ptr);
    *buffer = (Buffer){0};
}
