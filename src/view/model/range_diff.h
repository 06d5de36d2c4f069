/* The lines of `git range-diff`, which are text to the parser: an indented diff of two diffs. */
#pragma once

#include "view/model/arrangement.h"

/* The bytes before a line of the inner diffs: the indentation, and the outer marker. */
enum { RANGE_PREFIX = 5 };

/* Whether the input is a range-diff and nothing else. */
static inline bool range_diff_is_all(const Outline *outline) {
    return outline->files.len == 0 && outline->commits.len > 0 &&
           outline->commits.at[0].style == COMMIT_RANGE;
}

/* The part that a line plays in the outer diff; TW_META if it is in none. */
TwKind range_diff_kind(Reader *reader, size_t line);

/* Fills an empty arrangement for the run that holds a removed or added line. Its marks count from
 * the end of the prefix, and it gets none past the limits. False when memory runs out. */
bool range_diff_arrange(Arranger *arranger, size_t line, Arrangement *out);
