/* Builds the outline, from each line in turn. */
#pragma once

#include "patch/outline.h"

/* Takes line `index`, whose whole length is `len`, just after the parser took it. */
void outliner_take(Outline *outline, uint32_t index, Slice line, size_t len, const Parsed *parsed,
                   const Parser *parser);
/* After a line of code: whether more of its kind and line ending may be taken unseen. */
static inline bool outliner_can_repeat(const Outline *outline) {
    return outline->lines_to_probe == 0 && outline->word_diffs == 0;
}

/* Takes `count` such lines, of `bytes` in all. */
void outliner_repeat(Outline *outline, unsigned kind, uint32_t count, size_t bytes);
/* Takes the end of the input. */
void outliner_finish(Outline *outline, const Parser *parser);
