#include "panes/diff/writing_out.h"

#include "base/limits.h"
#include "io/file.h"
#include "panes/diff/state.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#define BYTES_PER_STEP (256 * KIB)

static bool ends_with_newline(const Document *document) {
    Buffer last = {0};
    uint64_t size = store_size(&document->store);
    bool has_one = size > 0 && store_read(&document->store, size - 1, size, &last, NULL) &&
                   slice_is(buffer_slice(&last), "\n");
    buffer_free(&last);
    return has_one;
}

/* An escape that is the content of a plain diff stays, so that the patch still applies. */
static void add_line(const Line *line, Buffer *out) {
    bool is_decorated =
        slice_find_byte(line->raw, '\033') != NONE || slice_find_byte(line->raw, '\b') != NONE;
    if (!is_decorated) {
        buffer_add(out, line->raw);
        return;
    }
    line_add_whole_text(line, out);
    if (line->is.kind == TW_META ? slice_ends(line->raw, "\r") : line->crlf)
        buffer_add_byte(out, '\r');
}

static MotionState step(DiffPane *diff, Motion *motion) {
    (void)motion;
    WritingOut *writing = &diff->writing_out;
    const Document *document = diff_document(diff);
    Reader *reader = view_reader(diff_view(diff));
    Buffer bytes = {0};
    Span *lines = &writing->lines;
    size_t end = min_size(lines->end, document->line_count);
    while (lines->start < end && bytes.len < BYTES_PER_STEP) {
        add_line(reader_line(reader, lines->start++), &bytes);
        if (lines->start < document->line_count || !document->complete ||
            ends_with_newline(document))
            buffer_add_byte(&bytes, '\n');
    }
    if (reader->failed || bytes.failed)
        error_set(&writing->failure, "%s", bytes.failed ? "out of memory" : reader->error.text);
    else if (!file_write_all(writing->fd, buffer_slice(&bytes)))
        error_set(&writing->failure, "%s", strerror(errno));
    buffer_free(&bytes);
    if (writing->failure.text[0] || lines->start >= lines->end)
        return MOTION_ARRIVED;
    if (lines->start < end || feed_read(&diff->reading->feed, 0))
        return MOTION_BUSY;
    return document->complete || diff->reading->feed.source->type->never_ends ? MOTION_ARRIVED
                                                                              : MOTION_STARVED;
}

static void finish(DiffPane *diff) {
    WritingOut *writing = &diff->writing_out;
    if (close(writing->fd) != 0)
        error_set(&writing->failure, "%s", strerror(errno));
    writing->done(diff);
    buffer_free(&writing->path);
    *writing = (WritingOut){0};
}

static void arrive(DiffPane *diff, const Motion *motion) {
    (void)motion;
    const Feed *feed = &diff->reading->feed;
    if (feed->failed && !diff->writing_out.failure.text[0])
        diff->writing_out.failure = feed->error;
    finish(diff);
}

static void interrupt(DiffPane *diff) {
    error_set(&diff->writing_out.failure, "interrupted");
    finish(diff);
}

bool writing_out_start(DiffPane *diff, const char *path, Span lines, void (*done)(DiffPane *diff),
                       Error *error) {
    static const MotionType type = {
        .step = step, .arrive = arrive, .interrupt = interrupt, .holds_quit = true};
    motion_stop(diff);
    WritingOut writing = {.lines = lines, .done = done};
    buffer_add_text(&writing.path, path);
    writing.fd =
        writing.path.failed ? -1 : open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (writing.fd < 0) {
        error_set(error, "%s: %s", path, strerror(errno));
        buffer_free(&writing.path);
        return false;
    }
    diff->writing_out = writing;
    motion_start(diff, (Motion){.type = &type}, true);
    return true;
}
