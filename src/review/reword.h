/* Following words through a block of changed lines. */
#pragma once

#include "review/page.h"

/* `new` replaced `old`. Moves `span` of the old `*line` to the line that it became, or sets `*line`
 * to NONE if the span was edited or no line is clearly that one. False when memory runs out. */
bool reword_span(PageLines old, PageLines new, size_t *line, Span *span);
