#include "view/model/range_diff.h"

#include "base/limits.h"

TwKind range_diff_kind(Reader *reader, size_t line) {
    const Outline *outline = &reader->document->outline;
    size_t commit = outline_commit_before(outline, line);
    if (commit == NONE || outline->commits.at[commit].style != COMMIT_RANGE ||
        outline_file_at(outline, line) != NONE)
        return TW_META;
    Slice text = reader_content(reader, line);
    return !slice_skip(&text, "    ") ? TW_META
           : slice_starts(text, "@@") ? TW_HUNK
           : slice_starts(text, "-")  ? TW_DEL
           : slice_starts(text, "+")  ? TW_ADD
                                      : TW_CONTEXT;
}

/* The first line beyond `from` that is not of that kind, or is past the limit. */
static size_t pass(Reader *reader, size_t from, TwKind kind, bool forward) {
    size_t line = from;
    for (size_t count = 0; count <= LIMIT_RUN_LINES && range_diff_kind(reader, line) == kind;
         count++)
        line = forward ? line + 1 : line - 1;
    return line;
}

bool range_diff_arrange(Arranger *arranger, size_t line, Arrangement *out) {
    Reader *reader = arranger->reader;
    size_t start = pass(reader, pass(reader, line, TW_ADD, false), TW_DEL, false) + 1;
    size_t middle = pass(reader, start, TW_DEL, true);
    size_t end = pass(reader, middle, TW_ADD, true);
    out->lines = (Span){start, max_size(end, line + 1)};
    if (line >= end || max_size(middle - start, end - middle) > LIMIT_RUN_LINES ||
        document_bytes_between(reader->document, start, end) > 2 * LIMIT_RUN_BYTES)
        return true;
    Copies copies = {.skipped = RANGE_PREFIX};
    bool ok = true;
    for (size_t at = start; ok && at < end; at++)
        ok = copies_add(&copies, reader, at);
    Part parts[] = {{&copies, {0, middle - start}}, {&copies, {middle - start, end - start}}};
    ok = ok && arrangement_open(out) && arranger_compare(arranger, parts) &&
         arranger_keep_marks(arranger, parts, SIDE_OLD, out) &&
         arranger_keep_marks(arranger, parts, SIDE_NEW, out);
    copies_free(&copies);
    return ok;
}
