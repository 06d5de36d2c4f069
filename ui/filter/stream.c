#include "filter/stream.h"

#include "base/limits.h"
#include "cli/report.h"

enum {
    /* After this long without input, what has come is written without waiting for the rest. */
    STALL_MS = 200,
    /* A line's look depends on a few that follow it, and on a few before it. */
    LOOKAHEAD_LINES = 100,
    LOOKBEHIND_LINES = 2,
    FLUSH_BYTES = 65536,
    LARGEST_BATCH = 2 << 20,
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
    const Document *document = view->document;
    const Outline *outline = view->outline;
    size_t last = document->line_count - 1;
    size_t from = sub_size(document->line_count, LOOKAHEAD_LINES);
    if (outline->files.len == 0)
        return from;
    size_t first = vec_last(&outline->files)->first;
    if (!document_file_is_whole(document, outline->files.len - 1) &&
        document_bytes_between(document, first, last) <= LIMIT_MOVED_BYTES)
        from = min_size(from, first);
    size_t commit_start = document_commit_span(document, last).start;
    if (view->options.moved && commit_start <= first && moved_awaits_input(document, last))
        from = min_size(from, commit_start);
    return from;
}

static size_t settled_end(View *view, bool stalled) {
    const Document *document = view->document;
    const Outline *outline = view->outline;
    if (document->complete || document->line_count == 0)
        return document->line_count + document->complete;
    size_t end = stalled ? document->line_count : awaited_from(view);
    if (outline->in_header)
        end = min_size(end, outline->header_first);
    bool in_hunk = parser_in_hunk(&document->parser);
    if (outline->run.end == document->line_count && outline->run.dels > 0 && in_hunk)
        end = min_size(end, outline->run.first);
    unsigned kind = reader_line(&view->reader, end)->is.kind;
    if (kind == TW_ADD || kind == TW_DEL || kind == TW_NO_NEWLINE) {
        Run run = reader_run(&view->reader, end - (kind == TW_NO_NEWLINE));
        end = run.dels > 0 && run.first < run.end ? run.first : end;
    }
    return end;
}

static void forget_written(Feed *feed, const Stream *stream) {
    const Document *document = &feed->document;
    size_t line = sub_size(min_size(stream->done, document->line_count), LOOKBEHIND_LINES);
    Span commit = document_commit_span(document, line);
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
    uint64_t enough = size + (size < LARGEST_BATCH ? size : LARGEST_BATCH);
    if (size > LARGEST_BATCH / 8)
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
    if (stream->view->reader.failed)
        return report(stream->view->reader.error.text);
    return feed->failed ? EXIT_TROUBLE : 0;
}

int stream_run(Feed *feed, View *view, Filter *filter, void *context) {
    const Document *document = &feed->document;
    Stream stream = {.view = view, .context = context};
    for (bool stalled = false;; stalled = !read_batch(feed, stalled ? -1 : STALL_MS)) {
        size_t end = settled_end(view, stalled);
        view->moved.takes_open = stalled;
        view->hides_counts = !document->complete && (stalled ? parser_in_hunk(&document->parser)
                                                             : view->outline->hunk_open);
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
