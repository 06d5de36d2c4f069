/* The date or revision that may follow a name in a "---" or "+++" line. */
#pragma once

#include "base/slice.h"

/* Where the name in `text` ends, and what separates it from its label starts. */
size_t label_find(Slice text);

/* Whether a label is the date that `diff -N` gives an absent file, or svn's revision 0. */
bool label_is_epoch(Slice label);
