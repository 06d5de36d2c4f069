#include "filter/stream.h"

#include "base/limits.h"
#include "cli/report.h"
#include "view/model/moved.h"

#include <sys/stat.h>
#include <unistd.h>

enum {
    /* After this long without input, what has come is written without waiting for the rest. */
    STALL_MS = 200,
    /* The rest of a commit can change how its start is shown, so that is given longer. */
    COMMIT_STALL_MS = 2000,
    /* A line's look depends on a few that follow it, and on a few before it. */
    LOOKAHEAD_LINES = 100,
    LOOKBEHIND_LINES = 2,
    FLUSH_BYTES = 65536,
    /* Threads wait for each other at the end of a batch, so few and large ones are quickest. */
    BATCH_GROWTH = 8,
    LARGEST_BATCH = 4 << 20,
    HURRIED_FROM_BYTES = 256 << 10,
    MOST_READS = 100,
};

bool stream_write(Stream *stream, Buffer *text) {
    if (text->failed && !stream->failed)
        report("out of memory");
    stream->failed = stream->failed || text->failed || !output(buffer_slice(text));
    text->len = 0;
    return !stream->failed;
}

bool stream_flush_if_full(Stream *stream) {
    return stream->out.len < FLUSH_BYTES ? !stream->failed : stream_write(stream, &stream->out);
}

/* A heading needs its whole file, and moved code its whole commit, as far as the limits go. */
static size_t awaited_from(const View *view) {
    const Document *document = view_document(view);
    const Outline *outline = view_outline(view);
    size_t last = document->line_count - 1;
    size_t from = sub_size(document->line_count, LOOKAHEAD_LINES);
    if (outline->files.len == 0)
        return from;
    size_t first = vec_last(&outline->files)->first;
    if (!document_file_is_whole(document, outline->files.len - 1) &&
        document_bytes_between(document, first, last) <= LIMIT_MOVED_BYTES)
        from = min_size(from, first);
    size_t commit_start = document_change_span(document, last).start;
    if (options_span_commits(view_options(view)) && commit_start <= first &&
        moved_awaits_input(document, last))
        from = min_size(from, commit_start);
    return from;
}

/* Where the last hunk starts, if its rows cannot be arranged until it ends; or NONE. */
static size_t unarranged_hunk(const View *view) {
    const Document *document = view_document(view);
    const Parser *parser = &document->parser;
    if (!parser_in_hunk(parser) ||
        (view_options(view).space == SPACE_EXACT && parser->conflict == CONFLICT_NONE))
        return NONE;
    size_t start = reader_find_hunk(view_reader(view), parser->hunks);
    return document->line_count - start <= LIMIT_RESPACED_LINES + 1 ? start : NONE;
}

static size_t settled_end(const View *view, bool stalled) {
    const Document *document = view_document(view);
    const Outline *outline = view_outline(view);
    if (document->complete || document->line_count == 0)
        return document->line_count + document->complete;
    size_t end = stalled ? document->line_count : awaited_from(view);
    end = min_size(end, unarranged_hunk(view));
    if (outline->in_header)
        end = min_size(end, outline->header_first);
    bool in_hunk = parser_expects_rows(&document->parser);
    if (outline->run.end == document->line_count && outline->run.dels > 0 && in_hunk)
        end = min_size(end, outline->run.first);
    unsigned kind = reader_line(view_reader(view), end)->is.kind;
    if (kind == TW_ADD || kind == TW_DEL || kind == TW_NO_NEWLINE) {
        Run run = reader_run(view_reader(view), end - (kind == TW_NO_NEWLINE));
        end = run.dels > 0 && run.first < run.end ? run.first : end;
    }
    return end;
}

static void forget_written(Feed *feed, const Stream *stream) {
    const Document *document = &feed->document;
    size_t line = sub_size(min_size(stream->done, document->line_count), LOOKBEHIND_LINES);
    Span commit = document_change_span(document, line);
    size_t file = outline_file_at(&document->outline, line);
    if (commit.end - commit.start <= LIMIT_MOVED_LINES)
        line = commit.start;
    else if (file != NONE)
        line = document->outline.files.at[file].first;
    document_forget(&feed->document, sub_size(line, 1));
}

/* Batches grow with the input: the first rows come soon, and later ones can be shared out. */
static bool read_batch(Feed *feed, int timeout_ms) {
    uint64_t size = store_size(&feed->document.store);
    uint64_t enough =
        size + (size < LARGEST_BATCH / BATCH_GROWTH ? BATCH_GROWTH * size : LARGEST_BATCH);
    if (size > HURRIED_FROM_BYTES)
        feed_hurry(feed);
    if (!feed_read(feed, timeout_ms))
        return false;
    for (size_t reads = 0;
         reads < MOST_READS && store_size(&feed->document.store) < enough && feed_read(feed, 1);)
        reads++;
    return true;
}

static int finish(const Feed *feed, const Stream *stream) {
    if (stream->failed)
        return EXIT_TROUBLE;
    if (view_problem(stream->view))
        return report(view_problem(stream->view));
    return feed->failed ? EXIT_TROUBLE : 0;
}

/* Nobody watches a file being written, so there the output never depends on the input's timing. */
static int stall_ms(const View *view) {
    const Document *document = view_document(view);
    struct stat output;
    if (view_options(view).prints_folds && document->outline.files.len > 0)
        return -1; /* a fold that was written cannot grow */
    if (fstat(STDOUT_FILENO, &output) == 0 && S_ISREG(output.st_mode) && view_options(view).moved)
        return -1;
    return view_options(view).moved && document->outline.files.len > 0 ? COMMIT_STALL_MS : STALL_MS;
}

int stream_run(Reading *reading, Filter *filter, void *context) {
    Feed *feed = &reading->feed;
    View *view = reading->view;
    const Document *document = &feed->document;
    Stream stream = {.view = view, .context = context};
    for (bool stalled = false;; stalled = !read_batch(feed, stalled ? -1 : stall_ms(view))) {
        size_t end = settled_end(view, stalled);
        ViewOptions options = view_options(view);
        options.takes_open_commit = stalled;
        options.hides_counts =
            !document->complete &&
            (stalled ? parser_expects_rows(&document->parser) : document->outline.hunk_open);
        view_set_options(view, options);
        if (end > stream.done) {
            filter(&stream, end);
            stream_write(&stream, &stream.out);
            forget_written(feed, &stream);
        }
        if (document->complete || stream.failed)
            break;
    }
    buffer_free(&stream.out);
    return finish(feed, &stream);
}
