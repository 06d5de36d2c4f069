/* A PCRE2 search pattern, with smart case and a bound on its cost. */
#pragma once

#include "base/error.h"
#include "base/spans.h"

typedef struct Query Query;

/* A long line is matched a window at a time, so that no single match can stall the screen. */
enum { QUERY_WINDOW = 16384 };

/* Case matters only if `text` has a capital, unless it `ignores_case` even then. NULL, with the
 * cause, for a bad pattern. */
Query *query_new(Slice text, bool ignores_case, Error *error);
void query_free(Query *query);

/* Adds the matches that start in the `window`-th window of `line`. At most one of them is empty. */
void query_match(Query *query, Slice line, size_t window, Spans *out);
/* Whether the pattern starts with "^\+", "^-" or a class such as "^[+-]", and so speaks of signs.
 */
bool query_reads_signs(const Query *query);
/* As query_match, but such a pattern sees the line after its `sign`, unless that is NUL. */
void query_match_signed(Query *query, char sign, Slice line, size_t window, Spans *out);

/* False only if no line in `raw`, with or without git's colours, can match. */
bool query_may_match(Query *query, Slice raw);
/* Stops matching for good, since a match may have been missed. */
void query_fail(Query *query, const char *cause);
/* NULL, or why matching has stopped for good. */
const char *query_failure(const Query *query);
