#include "patch/other_format.h"

#include "patch/colour.h"
#include "patch/commit.h"

/* Enough for both ids of a pair. */
enum { PAIR_LINE_BYTES = 200 };

static bool skip_lines_named(Slice *text) {
    size_t number;
    return slice_take_number(text, UINT32_MAX, &number) &&
           (!slice_skip(text, ",") || slice_take_number(text, UINT32_MAX, &number));
}

bool other_format_starts_hunk(Slice line) {
    if (slice_skip(&line, "*** ") || slice_skip(&line, "--- "))
        return skip_lines_named(&line) &&
               (slice_starts(line, " ****") || slice_starts(line, " ----"));
    if (!skip_lines_named(&line) || slice_span(line, "acd") != 1)
        return false;
    line = slice_from(line, 1);
    skip_lines_named(&line); /* `diff -e` has none */
    return line.len == 0 || line.ptr[0] == ESC || line.ptr[0] == '\r';
}

bool other_format_follows_header(Slice line) {
    return slice_starts(line, "*** ") || slice_starts(line, "***************") ||
           other_format_starts_hunk(line);
}

static bool is_range_pair(Slice line) {
    char plain[PAIR_LINE_BYTES];
    Slice id;
    Slice subject;
    return slice_starts(slice_from(line, slice_span(line, " -0123456789")), ":  ") &&
           commit_is_range_pair(colour_strip_head(line, plain, sizeof plain), &id, &subject);
}

bool other_format_opens(Slice line) {
    return other_format_starts_hunk(line) || is_range_pair(line);
}

bool other_format_continues(Slice line) {
    return slice_span(slice_head(line, 1), " <>-+!*\\") > 0;
}
