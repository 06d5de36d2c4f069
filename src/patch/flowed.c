#include "patch/flowed.h"

void flowed_add_line(Flowed *flowed, Slice line, Buffer *out) {
    Slice text = line;
    slice_chop(&text, "\n");
    slice_chop(&text, "\r");
    Slice ending = slice_from(line, text.len);
    size_t depth = slice_span(text, ">");
    bool is_signature = slice_is(text, "-- ");
    bool continues = flowed->is_open && depth == flowed->depth && !is_signature;
    if (flowed->is_open && !continues)
        buffer_add(out, ending);
    Slice content = slice_from(text, depth);
    slice_skip(&content, " ");
    /* In a quote, that space is wanted as part of the margin. */
    Slice kept = depth > 0 && !continues ? text : content;
    bool is_quoted_blank = depth > 0 && (slice_trim(content).len == 0 || slice_is(content, "-- "));
    flowed->is_open = slice_ends(content, " ") && !is_signature && !is_quoted_blank;
    flowed->depth = depth;
    kept.len -= flowed->is_open && flowed->deletes_space;
    buffer_add(out, kept);
    if (!flowed->is_open)
        buffer_add(out, ending);
}
