#include "words/spacing.h"

#include "base/utf8.h"
#include "words/split.h"
#include "words/tokens.h"

#include <utf8proc.h>

static bool is_inkless(int32_t point) {
    if (point < 0x80)
        return point == ' ' || (point >= '\t' && point <= '\r');
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CF ||
           (property->category >= UTF8PROC_CATEGORY_ZS &&
            property->category <= UTF8PROC_CATEGORY_ZP);
}

static size_t skip_inkless_points(Slice text, size_t at) {
    while (at < text.len) {
        int32_t point;
        size_t len = utf8_decode(text, at, &point);
        if (!is_inkless(point))
            break;
        at += len;
    }
    return at;
}

static size_t skip_inkless_clusters(Slice text, size_t at) {
    size_t end = skip_inkless_points(text, at);
    return end == at ? at : max_size(at, cluster_start(text, end));
}

static bool same_ink(Slice a, Slice b) {
    for (;;) {
        a = slice_from(a, skip_inkless_points(a, 0));
        b = slice_from(b, skip_inkless_points(b, 0));
        if (a.len == 0 || b.len == 0)
            return a.len == b.len;
        int32_t point;
        size_t len = utf8_decode(a, 0, &point);
        if (!slice_equal(slice_head(a, len), slice_head(b, utf8_decode(b, 0, &point))))
            return false;
        a = slice_from(a, len);
        b = slice_from(b, len);
    }
}

bool spacing_next(SpacingWalk *walk, Span *in_a) {
    Slice a = slice_from(walk->a, walk->a_at);
    Slice b = slice_from(walk->b, walk->b_at);
    size_t same = shared_cluster_head(a, b);
    walk->a_at += same;
    walk->b_at += same;
    a = slice_from(a, same);
    b = slice_from(b, same);
    size_t a_len = skip_inkless_clusters(a, 0);
    size_t b_len = skip_inkless_clusters(b, 0);
    if (a_len == 0 && b_len == 0) { /* a joiner or a selector is inside a visible cluster */
        a_len = cluster_end(a, 0);
        b_len = cluster_end(b, 0);
        if (a_len == 0 || !same_ink(slice_head(a, a_len), slice_head(b, b_len)))
            return false;
    }
    *in_a = shared_middle_at(slice_head(a, a_len), slice_head(b, b_len), walk->a_at);
    walk->a_at += a_len;
    walk->b_at += b_len;
    return true;
}

bool spacing_is_only_change(Slice a, Slice b) {
    SpacingWalk walk = {.a = a, .b = b};
    for (Span span; spacing_next(&walk, &span);) {
    }
    return walk.a_at == a.len && walk.b_at == b.len;
}

Span spacing_trailing_change(Slice a, Slice b) {
    size_t end = line_content_end(a);
    if (end == a.len)
        return (Span){end, end};
    return shared_middle_at(slice_from(a, end), slice_from(b, line_content_end(b)), end);
}
