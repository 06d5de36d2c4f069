/* The rule by which a span follows an edit. */
#include "twain.h"

size_t tw_remap_spans(TwSpan *spans, size_t count, size_t left, size_t right, ptrdiff_t delta) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        TwSpan span = spans[i];
        if (span.end <= left)
            spans[kept++] = span;
        else if (span.start >= right)
            spans[kept++] = (TwSpan){span.start + (size_t)delta, span.end + (size_t)delta};
    }
    return kept;
}
