#include "stage/markers.h"

static size_t marker_length(Slice line, const char *sign) {
    size_t len = slice_span(line, sign);
    return len == line.len || is_white(line.ptr[len]) ? len : 0;
}

static Slice without_ending(Slice line) {
    slice_chop(&line, "\n");
    slice_chop(&line, "\r");
    return line;
}

static bool starts_with_lines(Slice text, const Lines *lines, size_t start, size_t end) {
    for (size_t i = start; i < end; i++)
        if (text.len == 0 || !slice_equal(without_ending(slice_cut(&text, '\n')),
                                          without_ending(lines_at(lines, i))))
            return false;
    return true;
}

/* A checkout may have changed their endings. */
static bool has_lines(Slice version, const Lines *lines, size_t start, size_t end) {
    while (version.len > 0 && !starts_with_lines(version, lines, start, end))
        slice_cut(&version, '\n');
    return start == end || version.len > 0;
}

/* "=======" also underlines headings. The real one has ours above it, and theirs below. */
static void choose_middle(Merged merged, size_t len, Markers *markers) {
    const Lines *lines = merged.lines;
    size_t first = markers->middle;
    size_t base = markers->base < first ? markers->base : NONE;
    size_t fitting = 0;
    for (size_t i = first; i < markers->close; i++) {
        if (base == NONE && marker_length(lines_at(lines, i), "|") == len)
            base = i;
        if (marker_length(lines_at(lines, i), "=") != len ||
            !has_lines(merged.ours, lines, markers->open + 1, min_size(base, i)) ||
            !has_lines(merged.theirs, lines, i + 1, markers->close))
            continue;
        /* After a base marker, the candidates before it were ours. */
        fitting = markers->base < markers->middle || base == NONE ? fitting + 1 : 1;
        markers->base = min_size(base, i);
        markers->middle = i;
    }
    markers->is_unsure = fitting != 1;
}

/* Markers of another length belong to the text, and so does a conflict that a version quotes. */
bool markers_find(Merged merged, size_t from, Markers *out) {
    const Lines *lines = merged.lines;
    size_t len = 0;
    size_t middles = 0;
    for (size_t i = from; i < lines->count; i++) {
        Slice line = lines_at(lines, i);
        size_t opening = marker_length(line, "<");
        if (opening >= merged.shortest_marker && (len == 0 || opening == len)) {
            len = opening;
            middles = 0;
            *out = (Markers){i, NONE, NONE, NONE, false};
        } else if (len > 0 && middles == 0 && marker_length(line, "|") == len) {
            out->base = min_size(out->base, i);
        } else if (len > 0 && marker_length(line, "=") == len) {
            middles++;
            out->middle = min_size(out->middle, i);
            out->base = min_size(out->base, i);
        } else if (middles > 0 && marker_length(line, ">") == len) {
            out->close = i;
            if (has_lines(merged.ours, lines, out->open, i + 1) ||
                has_lines(merged.theirs, lines, out->open, i + 1)) {
                len = middles = 0;
                continue;
            }
            if (middles > 1)
                choose_middle(merged, len, out);
            return true;
        }
    }
    return false;
}
