#include "forge/session.h"

#include "base/json.h"

#include <stdarg.h>
#include <stdio.h>

void session_free(Session *session) {
    for (size_t i = 0; i < session->blocks.len; i++)
        free(session->blocks.at[i]);
    vec_free(&session->blocks);
}

void *session_allocate(Session *session, size_t size) {
    void *block = vec_reserve(&session->blocks, 1) ? calloc(1, size) : NULL;
    if (session_has_room(session, block != NULL))
        session->blocks.at[session->blocks.len++] = block;
    return block;
}

const char *session_printf(Session *session, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int len = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *text = session_allocate(session, (size_t)len + 1);
    if (!text)
        return "";
    va_start(arguments, format);
    vsnprintf(text, (size_t)len + 1, format, arguments);
    va_end(arguments);
    return text;
}

const char *session_copy(Session *session, Slice text) {
    char *copy = text.len ? session_allocate(session, text.len + 1) : NULL;
    return copy ? memcpy(copy, text.ptr, text.len) : "";
}

const char *session_take(Session *session, Buffer *buffer) {
    session_has_room(session, !buffer->failed);
    const char *text = session_copy(session, buffer_slice(buffer));
    buffer_free(buffer);
    return text;
}

const char *session_quote(Session *session, const char *text) {
    Buffer out = {0};
    json_add_string(&out, slice_of(text));
    return session_take(session, &out);
}

const char *session_escape(Session *session, const char *text) {
    Buffer out = {0};
    for (; *text; text++) {
        int lower = *text | ' ';
        if (is_digit(*text) || (lower >= 'a' && lower <= 'z') || strchr("-._~", *text))
            buffer_add_byte(&out, *text);
        else
            buffer_printf(&out, "%%%02X", (unsigned char)*text);
    }
    return session_take(session, &out);
}
