#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *error, const char *format, ...) {
    if (!error)
        return;
    Error made; /* the arguments may quote the text being replaced */
    va_list args;
    va_start(args, format);
    vsnprintf(made.text, sizeof made.text, format, args);
    va_end(args);
    *error = made;
}
