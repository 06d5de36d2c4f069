/* Why something failed, as one line for a person. It needs no memory, so it can say that memory
 * ran out. The text may quote untrusted bytes: whoever shows it makes them safe. */
#pragma once

#include <stdbool.h>

typedef struct {
    char text[512];
} Error;

/* Sets the text, unless `error` is NULL. */
__attribute__((format(printf, 2, 3))) void error_set(Error *error, const char *format, ...);

/* For `return fail_with(error, ...)`. */
#define fail_with(...) (error_set(__VA_ARGS__), false)
#define fail_memory(error) fail_with(error, "out of memory")

/* For a caller that goes on after other failures. */
bool error_blames_memory(const Error *error);
