/* Taking some of the changes within one line. */
#pragma once

#include "base/buffer.h"

/* Adds `own` with those changes towards `other` that touch `words`, which are bytes of `own` if
 * they `are_own`, and otherwise of `other`. The lines come with their endings. */
void words_blend(Slice own, Slice other, Span words, bool are_own, Buffer *out);
