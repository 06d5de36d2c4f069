/* Where a line, or words in it, went between two unbroken stretches of lines. */
#pragma once

#include "diff/diff.h"
#include "review/page.h"

typedef struct {
    PageLines old, new;
    Edits exact, loose; /* with and without regard to white space */
} Alignment;

/* Both passages have lines. Release the result even when memory runs out. */
bool align_passages(Alignment *alignment, PageLines old, PageLines new);
void align_free(Alignment *alignment);

/* The new line that is the old `line` but for white space, or NONE. */
size_t align_line(const Alignment *alignment, size_t line);
/* The new line nearest to where the old `line` would be. */
size_t align_nearest(const Alignment *alignment, size_t line);

/* The new lines that stand in the place of the `old` ones, of which there is at least one. */
Span align_replacement(const Alignment *alignment, Span old);

/* Moves `span` of the old `*line` to the new text, or sets `*line` to NONE if it is discarded.
 * False when memory runs out. */
bool align_words(const Alignment *alignment, size_t *line, Span *span);
