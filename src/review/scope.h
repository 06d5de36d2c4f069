/* Which function or block a line is in, as far as indentation tells. A diff of two functions of one
 * shape that changed places matches their bodies and edits their names, and so cannot be believed.
 */
#pragma once

#include "review/page.h"

/* A diff took the old `line` for the new line `found`. Returns `found` unless that is under some
 * other heading of the old text; then the line's place under its own heading, or else NONE. */
size_t scope_correct(const Page *old, size_t line, const Page *new, size_t found);
