/* Two texts, their lines, and the edits between them: the engine's stages, run in order. */
#pragma once

#include "diff/lines.h"

/* Borrows the texts, and owns the rest. */
typedef struct {
    Lines old_lines, new_lines;
    Edits edits;
} Script;

/* The script that git would print with that much `context`, which matters only in that git leaves
 * out a long common tail when it is 0. The caller releases `script` whatever the result. */
TwStatus script_find(Slice old_text, Slice new_text, SpaceMode space, size_t context,
                     Script *script);
void script_free(Script *script);
