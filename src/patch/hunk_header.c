#include "patch/hunk_header.h"

#include "patch/colour.h"

/* Leaves room to count on from it without overflow. */
#define LARGEST_NUMBER (UINT32_MAX / 2)

/* Reads "START[,COUNT]". An empty range names the line before it. */
static bool take_range(Slice *text, uint32_t *first, size_t *count) {
    size_t start;
    *count = 1;
    if (!slice_take_number(text, LARGEST_NUMBER, &start) ||
        (slice_skip(text, ",") && !slice_take_number(text, LARGEST_NUMBER, count)))
        return false;
    *first = (uint32_t)(*count == 0 || start == 0 ? start + 1 : start);
    return true;
}

bool hunk_header_read(Slice text, HunkHeader *header) {
    size_t signs = slice_span(text, "@");
    if (signs < 2)
        return false;
    *header = (HunkHeader){.parents = signs - 1};
    text = slice_from(text, signs);
    size_t count;
    size_t old_total = 0;
    for (size_t parent = 0; parent < header->parents; parent++) {
        uint32_t other;
        uint32_t *first = parent == 0   ? &header->old_first
                          : parent == 1 ? &header->second_first
                                        : &other;
        if (!slice_skip(&text, " -") || !take_range(&text, first, &count))
            return false;
        old_total += count;
    }
    if (old_total > LARGEST_NUMBER || !slice_skip(&text, " +") ||
        !take_range(&text, &header->new_first, &count) || !slice_skip(&text, " @@"))
        return false;
    header->old_count = (uint32_t)old_total;
    header->new_count = (uint32_t)count;
    return true;
}

bool hunk_header_is_bare(Slice text) {
    return slice_skip(&text, "@@") &&
           (text.len == 0 || is_blank(text.ptr[0]) || text.ptr[0] == '\r' || text.ptr[0] == ESC ||
            text.ptr[0] == '-');
}
