#include "base/error.h"

#include "base/utf8.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_MESSAGE = 16384 };

/* A cause follows the path that it is about, so what does not fit is cut from the middle. */
static void keep_ends(Error *error, Slice text) {
    size_t half = (sizeof error->text - sizeof "...") / 2 - sizeof(int32_t);
    bool fits = text.len < sizeof error->text;
    snprintf(error->text, sizeof error->text, "%.*s%s%.*s",
             SLICE_ARGS(slice_head(text, fits ? text.len : utf8_start(text, half))),
             fits ? "" : "...",
             SLICE_ARGS(slice_from(text, fits ? text.len : utf8_start(text, text.len - half))));
}

void error_set(Error *error, const char *format, ...) {
    if (!error)
        return;
    char text[LONGEST_MESSAGE]; /* the arguments may quote the text being replaced */
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    keep_ends(error, slice_of(text));
}

bool error_blames_memory(const Error *error) {
    Slice text = slice_of(error->text);
    return slice_ends(text, "out of memory") || slice_ends(text, strerror(ENOMEM));
}
