/* A PCRE2 search pattern, with smart case and a bound on its cost. */
#pragma once

#include "base/error.h"
#include "view/passage.h"

typedef struct Pattern Pattern;

/* A long line is matched a window at a time, so that no single match can stall the screen. */
enum { PATTERN_WINDOW = 16384 };

/* Case matters only if `text` has a capital. NULL, with the cause, for a bad pattern. */
Pattern *pattern_new(Slice text, Error *error);
void pattern_free(Pattern *pattern);

/* Adds the matches that start in the `window`-th window of `line`. At most one of them is empty. */
void pattern_match(Pattern *pattern, Slice line, size_t window, Spans *out);
/* False only if no line in `raw`, with or without git's colours, can match. */
bool pattern_may_match(Pattern *pattern, Slice raw);
/* NULL, or why matching has stopped for good. */
const char *pattern_failure(const Pattern *pattern);
