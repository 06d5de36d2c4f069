/* How alike two files are, by their lines. The comment at the top is left out, since unrelated
 * files share a licence. */
#pragma once

#include "review/page.h"

/* Reads a page for `likeness` alone: its lines are not in order. */
bool likeness_read(Page *page, Version version);
/* The share, per cent, of the larger page that is in both; of `kept` if it is only an excerpt. */
size_t likeness(const Page *kept, const Page *file);
