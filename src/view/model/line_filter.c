#include "view/model/line_filter.h"

#include "base/sorted.h"
#include "view/model/state.h"

enum { LINES_PER_STEP = 2048 };

/* What is kept or hidden as a whole. */
typedef enum { STRETCH_NONE, STRETCH_LINE, STRETCH_HEADER, STRETCH_HUNK, STRETCH_MESSAGE } Stretch;

typedef struct {
    uint32_t start, end;
} KeptLines;

typedef struct LineFilter {
    Buffer pattern;
    Query *query;
    bool inverts;
    Reader reader;
    Spans matches;
    VEC(KeptLines) kept;
    size_t scanned;
    Stretch stretch; /* the one that is still open */
    size_t stretch_start;
    bool has_match;
} LineFilter;

static void release(LineFilter *filter) {
    if (!filter)
        return;
    buffer_free(&filter->pattern);
    query_free(filter->query);
    reader_free(&filter->reader);
    vec_free(&filter->matches);
    vec_free(&filter->kept);
    free(filter);
}

static LineFilter *filter_new(const View *view, Slice pattern, Error *error) {
    LineFilter *filter = calloc(1, sizeof *filter);
    error_set(error, "out of memory");
    if (!filter)
        return NULL;
    reader_init(&filter->reader, view->document, 1);
    buffer_add(&filter->pattern, pattern);
    filter->inverts = pattern.len > 1 && slice_skip(&pattern, "!");
    if (!filter->pattern.failed)
        filter->query = query_new(pattern, view->options.ignores_case, error);
    if (filter->query)
        return filter;
    release(filter);
    return NULL;
}

bool line_filter_set(View *view, Slice pattern, Error *error) {
    LineFilter *filter = pattern.len ? filter_new(view, pattern, error) : NULL;
    if (pattern.len && !filter)
        return false;
    release(view->filter);
    view->filter = filter;
    view->epoch++;
    return true;
}

Slice line_filter_pattern(const View *view) {
    return view->filter ? buffer_slice(&view->filter->pattern) : SLICE("");
}

Query *line_filter_query(const View *view) {
    const LineFilter *filter = view->filter;
    return filter && !filter->inverts && view->outline->files.len > 0 ? filter->query : NULL;
}

const char *line_filter_failure(const View *view) {
    return view->filter ? query_failure(view->filter->query) : NULL;
}

static void keep(LineFilter *filter, size_t start, size_t end) {
    if (filter->kept.len > 0 && start <= vec_last(&filter->kept)->end)
        vec_last(&filter->kept)->end = (uint32_t)max_size(vec_last(&filter->kept)->end, end);
    else if (start < end && !vec_push(&filter->kept, ((KeptLines){(uint32_t)start, (uint32_t)end})))
        query_fail(filter->query, "out of memory");
}

static void keep_stretch(LineFilter *filter, const Outline *outline, size_t end) {
    size_t file =
        filter->stretch == STRETCH_HUNK ? outline_file_at(outline, filter->stretch_start) : NONE;
    if (file != NONE) {
        const File *record = &outline->files.at[file];
        size_t commit = outline_commit_before(outline, record->first);
        size_t first = commit == NONE ? NONE : outline->commits.at[commit].first;
        if (first < record->first)
            keep(filter, first,
                 outline->files.at[step_index(outline_file_before(outline, first), true)].first);
        keep(filter, record->first, record->body);
    }
    keep(filter, filter->stretch_start, end);
}

static void close_stretch(LineFilter *filter, const Outline *outline, size_t end) {
    if (filter->stretch != STRETCH_NONE && filter->stretch != STRETCH_HEADER &&
        filter->has_match != filter->inverts)
        keep_stretch(filter, outline, end);
    filter->stretch = STRETCH_NONE;
    filter->has_match = false;
}

static Stretch stretch_of(const Outline *outline, size_t index, const Line *line, bool *opens) {
    size_t file = outline_file_before(outline, index);
    const File *record = file == NONE ? NULL : &outline->files.at[file];
    *opens = line->is.kind == TW_HUNK;
    if (record && index < record->end && !(record->flags & FILE_AS_TEXT))
        return index < record->body ? STRETCH_HEADER : STRETCH_HUNK;
    size_t commit = outline_commit_before(outline, index);
    if (commit == NONE || (record && record->first >= outline->commits.at[commit].first))
        return STRETCH_LINE;
    *opens = index == outline->commits.at[commit].first;
    return STRETCH_MESSAGE;
}

/* A hunk's header only repeats a line from elsewhere in the file. */
static bool is_match(LineFilter *filter, const Line *line) {
    Slice text = line_content(line);
    filter->matches.len = 0;
    if (line->is.kind == TW_HUNK || line->is.kind == TW_NO_NEWLINE)
        return false;
    for (size_t window = 0; window <= text.len / QUERY_WINDOW && filter->matches.len == 0; window++)
        query_match_signed(filter->query, line_sign(line), text, window, &filter->matches);
    return filter->matches.len > 0;
}

static void take_line(LineFilter *filter, const Outline *outline, size_t index) {
    const Line *line = reader_line(&filter->reader, index);
    bool opens;
    Stretch stretch = stretch_of(outline, index, line, &opens);
    if (opens || stretch != filter->stretch) {
        close_stretch(filter, outline, index);
        filter->stretch = stretch;
        filter->stretch_start = index;
    }
    filter->has_match = filter->has_match || (stretch != STRETCH_HEADER && is_match(filter, line));
    if (stretch == STRETCH_LINE)
        close_stretch(filter, outline, index + 1);
}

bool line_filter_step(View *view) {
    LineFilter *filter = view->filter;
    const Document *document = view->document;
    if (!filter || line_filter_is_done(view) ||
        (filter->scanned == document->line_count && !document->complete))
        return false;
    size_t end = min_size(filter->scanned + LINES_PER_STEP, document->line_count);
    for (; filter->scanned < end; filter->scanned++)
        take_line(filter, view->outline, filter->scanned);
    if (filter->reader.failed)
        query_fail(filter->query, filter->reader.error.text);
    if (end == document->line_count && document->complete)
        close_stretch(filter, view->outline, end);
    else if (filter->has_match && !filter->inverts)
        keep_stretch(filter, view->outline, end);
    return true;
}

size_t line_filter_reach(const View *view) {
    const LineFilter *filter = view->filter;
    if (!filter)
        return view->document->line_count;
    return filter->stretch == STRETCH_NONE || filter->has_match ? filter->scanned
                                                                : filter->stretch_start;
}

bool line_filter_is_done(const View *view) {
    const LineFilter *filter = view->filter;
    return view->document->complete && (!filter || (filter->scanned == view->document->line_count &&
                                                    filter->stretch == STRETCH_NONE));
}

bool line_filter_hides_any(const View *view, Span lines) {
    const LineFilter *filter = view->filter;
    if (!filter || lines.start >= lines.end)
        return false;
    size_t around = last_at_most(&filter->kept, lines.start);
    return around == NONE || filter->kept.at[around].end < lines.end;
}

bool line_filter_hides(const View *view, size_t line, Span *hidden) {
    const LineFilter *filter = view->filter;
    if (!filter)
        return false;
    size_t before = last_at_most(&filter->kept, line);
    size_t after = step_index(before, true);
    Span around = {before == NONE ? 0 : filter->kept.at[before].end,
                   after < filter->kept.len ? filter->kept.at[after].start
                                            : max_size(view->document->line_count, line + 1)};
    if (hidden && line >= around.start)
        *hidden = around;
    return line >= around.start;
}
