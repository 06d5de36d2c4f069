/* Normal diffs, context diffs and range-diffs. They are shown as text, but if their files are
 * patches, their rows look like a diff behind a margin. Lines come without leading colours. */
#pragma once

#include "base/slice.h"

/* Whether `line` starts a hunk of a normal diff, or one side of a context diff's. */
bool other_format_starts_hunk(Slice line);

/* The same, or a context diff's own header, for the line just after a file's header. */
bool other_format_follows_header(Slice line);

/* A quick test of how a line starts, which most text fails. */
static inline bool other_format_may_open(Slice line) {
    size_t at = 0;
    while (at < min_size(line.len, 3) && line.ptr[at] == ' ')
        at++;
    return at + 1 < line.len && (is_digit(line.ptr[at]) || line.ptr[at + 1] == ':' ||
                                 slice_starts(line, "*** ") || slice_starts(line, "--- "));
}

/* Whether it starts such a hunk, or a pair in a range-diff. */
bool other_format_opens(Slice line);

/* Whether `line` could be a row of one of them. */
bool other_format_continues(Slice line);
