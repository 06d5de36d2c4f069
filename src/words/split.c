#include "words/split.h"

#include "base/utf8.h"

enum {
    WORD = sizeof(uint64_t),
    BLOCK = 512,
    BOUNDARY_REACH = 256, /* two rows of flags can be out of step for ever */
};

size_t shared_head(Slice a, Slice b) {
    size_t most = min_size(a.len, b.len);
    size_t n = 0;
    while (n + BLOCK <= most && memcmp(a.ptr + n, b.ptr + n, BLOCK) == 0)
        n += BLOCK;
    while (n + WORD <= most && memcmp(a.ptr + n, b.ptr + n, WORD) == 0)
        n += WORD;
    while (n < most && a.ptr[n] == b.ptr[n])
        n++;
    return n;
}

static bool equal_before(Slice a, Slice b, size_t from_end, size_t len) {
    size_t back = from_end + len;
    return back <= min_size(a.len, b.len) &&
           memcmp(a.ptr + a.len - back, b.ptr + b.len - back, len) == 0;
}

size_t shared_tail(Slice a, Slice b) {
    size_t n = 0;
    while (equal_before(a, b, n, BLOCK))
        n += BLOCK;
    while (equal_before(a, b, n, WORD))
        n += WORD;
    while (equal_before(a, b, n, 1))
        n++;
    return n;
}

/* The start of the code point or cluster that holds a byte. */
typedef size_t UnitStart(Slice text, size_t at);

static size_t shared_unit_head(Slice a, Slice b, UnitStart *unit_start) {
    size_t head = shared_head(a, b);
    return min_size(unit_start(a, head), unit_start(b, head));
}

size_t shared_cluster_head(Slice a, Slice b) {
    return shared_unit_head(a, b, cluster_start);
}

static SharedEnds shared_units(Slice a, Slice b, UnitStart *unit_start) {
    size_t prefix = shared_unit_head(a, b, unit_start);
    size_t tail = shared_tail(slice_from(a, prefix), slice_from(b, prefix));
    for (size_t suffix = tail; suffix > 0 && tail - suffix < BOUNDARY_REACH; suffix--)
        if (unit_start(a, a.len - suffix) == a.len - suffix &&
            unit_start(b, b.len - suffix) == b.len - suffix)
            return (SharedEnds){prefix, suffix};
    return (SharedEnds){prefix, 0};
}

SharedEnds shared_clusters(Slice a, Slice b) {
    return shared_units(a, b, cluster_start);
}

Span shared_middle_at(Slice a, Slice b, size_t offset) {
    SharedEnds ends = shared_clusters(a, b);
    return (Span){offset + ends.prefix, offset + a.len - ends.suffix};
}

TwWordSplit tw_word_split(TwText old_text, TwText new_text) {
    SharedEnds ends = shared_units(old_text, new_text, utf8_start);
    TwWordSplit split = {
        .prefix = slice_head(old_text, ends.prefix),
        .old_middle = slice_range(old_text, ends.prefix, old_text.len - ends.suffix),
        .new_middle = slice_range(new_text, ends.prefix, new_text.len - ends.suffix),
        .suffix = slice_from(old_text, old_text.len - ends.suffix),
    };
    split.prefix_points = utf8_count(split.prefix);
    split.suffix_points = utf8_count(split.suffix);
    return split;
}
