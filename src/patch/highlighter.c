#include "patch/highlighter.h"

#include "patch/colour.h"

#define RESET "\033[m"

/* The first `sequence` from `from` on. */
static bool find_from(Slice row, size_t from, Slice sequence, Span *found) {
    size_t at = slice_find(slice_from(row, from), sequence);
    *found = (Span){from + at, from + at + sequence.len};
    return at != NONE;
}

/* The first reset from `from` on that is followed at once by a colour, with that colour. */
static bool find_switch(Slice row, size_t from, Span *found) {
    if (!find_from(row, from, SLICE(RESET "\033["), found))
        return false;
    size_t colour = found->start + strlen(RESET);
    found->end = colour + sgr_length(row, colour);
    return found->end > colour;
}

/* By default the marks are reverse video. With colours configured, the row goes from its own colour
 * to another, and back. */
bool highlighter_find(Slice row, HighlightMarks *marks) {
    if (find_from(row, 0, SLICE("\033[7m"), &marks->on) &&
        find_from(row, marks->on.end, SLICE("\033[27m"), &marks->off))
        return true;
    Slice colour = slice_head(row, sgr_length(row, 0));
    return colour.len > 0 && find_switch(row, colour.len, &marks->on) &&
           find_switch(row, marks->on.end, &marks->off) &&
           slice_equal(slice_range(row, marks->off.start + strlen(RESET), marks->off.end), colour);
}

/* How many bytes match at the start, colours aside; NONE if all do. */
static size_t shared_start(Slice a, Slice b) {
    for (size_t shared = 0;; shared++) {
        a = slice_from(a, sgr_skip(a, 0));
        b = slice_from(b, sgr_skip(b, 0));
        if (a.len == 0 || b.len == 0 || a.ptr[0] != b.ptr[0])
            return a.len == 0 && b.len == 0 ? NONE : shared;
        a = slice_from(a, 1);
        b = slice_from(b, 1);
    }
}

typedef struct {
    Slice before, marked, after;
} Parts;

static bool split(Slice row, Parts *parts) {
    HighlightMarks marks;
    if (!highlighter_find(row, &marks))
        return false;
    *parts =
        (Parts){slice_range(row, sgr_skip(row, 0) + 1, marks.on.start),
                slice_range(row, marks.on.end, marks.off.start), slice_from(row, marks.off.end)};
    return true;
}

/* The filter marks nothing unless the rows share more than blanks. */
static bool has_words(Slice text) {
    for (size_t at = 0; (at = sgr_skip(text, at)) < text.len; at++)
        if (!is_blank(text.ptr[at]) && text.ptr[at] != '\r')
            return true;
    return false;
}

bool highlighter_marked(Slice removed, Slice added) {
    Parts old;
    Parts new;
    if (!split(removed, &old) || !split(added, &new) ||
        shared_start(old.before, new.before) != NONE ||
        shared_start(old.after, new.after) != NONE ||
        !(has_words(old.before) || has_words(old.after)))
        return false;
    /* Two different characters may share their first three bytes. */
    size_t shared = shared_start(old.marked, new.marked);
    return shared == 0 || (shared <= 3 && (old.marked.ptr[sgr_skip(old.marked, 0)] & 0x80));
}

void highlighter_add_unmarked(Slice row, Buffer *out) {
    HighlightMarks marks;
    if (!highlighter_find(row, &marks)) {
        buffer_add(out, row);
        return;
    }
    buffer_add(out, slice_head(row, marks.on.start));
    buffer_add(out, slice_range(row, marks.on.end, marks.off.start));
    buffer_add(out, slice_from(row, marks.off.end));
}
