/* Finding a line again when either version is only an excerpt. A diff of the two would match
 * braces and blank lines from unrelated hunks, so a line must be vouched for by those around it. */
#pragma once

#include "review/page.h"

/* Lines on each side that can vouch for one. */
enum { EXCERPT_REACH = 16 };

typedef struct {
    size_t line;  /* an index into the other page, or NONE if nothing there is like it */
    bool certain; /* it is that very line, but for white space; otherwise only near it */
} LineGuess;

LineGuess excerpt_find(const Page *old, size_t line, const Page *new);

/* Whether there is reason, beyond a diff's word, to take two like lines for the same. */
bool excerpt_confirms(const Page *old, size_t old_line, const Page *new, size_t new_line);

/* The unbroken lines within reach of `line`. */
PageLines excerpt_around(const Page *page, size_t line);
