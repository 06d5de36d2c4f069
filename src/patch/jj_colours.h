/* jj's colours in a row. It switches single traits on and off, in a fixed order: some for the whole
 * row, and more for each changed word. What lies within a word is the file's, so a changed escape
 * sequence, which is always within one, stays. */
#pragma once

#include "base/buffer.h"

/* Adds `text` without jj's colours. `opening` is the colours that came before it. */
void jj_colours_add_row(Slice opening, Slice text, Buffer *out);
