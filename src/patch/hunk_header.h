/* The "@@" line of a hunk. Lines come without margin or leading colours. */
#pragma once

#include "base/slice.h"

/* The numbers of the first lines, from 1, and how many follow; all 0 in a bare header. */
typedef struct {
    uint32_t old_first, second_first, new_first;
    uint32_t old_count, new_count; /* the old one is of all parents together */
    size_t parents;
} HunkHeader;

/* False unless `text` is a header with numbers. */
bool hunk_header_read(Slice text, HunkHeader *header);

/* Whether `text`, which hunk_header_read refused, is "@@" alone or before any words. */
bool hunk_header_is_bare(Slice text);
