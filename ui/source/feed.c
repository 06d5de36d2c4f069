#include "source/feed.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

/* A command that closes its output and runs on for longer than this is not judged. */
enum { LINGER_MS = 500 };
#define KEPT_ERROR_BYTES (16 * KIB)
/* Most diffs are smaller than this, and never touch the disk. */
#define VIEWED_MEMORY (2 * MIB)
/* A filter forgets what it has written, so only a huge file's diff is ever spilled. */
#define STREAMED_MEMORY (32 * MIB)

bool feed_open(Feed *feed, Source *source, bool viewed) {
    *feed = (Feed){
        .source = source_hold(source), .run = {.fd = -1, .error_fd = -1}, .is_viewed = viewed};
    document_init(&feed->document, viewed ? VIEWED_MEMORY : STREAMED_MEMORY);
    feed->document.outline.has_sections = source->type->has_sections;
    feed->opened_at = wall_ns();
    feed->is_running = source->type->start(source, viewed, &feed->run, &feed->error);
    feed->failed = !feed->is_running;
    return feed->is_running;
}

static void end_run(Feed *feed, bool may_wait) {
    file_close(&feed->run.fd);
    file_close(&feed->run.error_fd);
    if (feed->is_running && feed->source->type->abandon)
        feed->source->type->abandon(feed->source, &feed->run, may_wait);
    feed->is_running = false;
}

void feed_free(Feed *feed, bool may_wait) {
    end_run(feed, may_wait);
    document_free(&feed->document);
    buffer_free(&feed->errors);
    snapshot_release(feed->run.snapshot);
    source_release(feed->source);
}

static void read_errors(Feed *feed) {
    char bytes[4096];
    ssize_t got = read(feed->run.error_fd, bytes, sizeof bytes);
    if (got > 0 && feed->errors.len < KEPT_ERROR_BYTES)
        buffer_add(&feed->errors, (Slice){bytes, (size_t)got});
    if (got == 0 || (got < 0 && errno != EINTR))
        file_close(&feed->run.error_fd);
}

static bool read_errors_within(Feed *feed, int ms) {
    if (poll(&(struct pollfd){.fd = feed->run.error_fd, .events = POLLIN}, 1, ms) <= 0)
        return false;
    read_errors(feed);
    return true;
}

static void judge(Feed *feed) {
    while (feed->errors.len < KEPT_ERROR_BYTES && read_errors_within(feed, 0))
        continue;
    RunOutput output = {feed->document.line_count > 0, buffer_slice(&feed->errors)};
    feed->failed |= !feed->source->type->judge(feed->source, &feed->run, output, &feed->error);
    feed->is_running = false;
    end_run(feed, false);
}

bool feed_is_settled(const Feed *feed) {
    return !feed->is_running || (feed->ended_at > 0 && now_ms() - feed->ended_at >= LINGER_MS);
}

/* True if the run has now been judged. */
static bool await_end(Feed *feed, bool may_wait) {
    bool (*has_ended)(const SourceRun *) = feed->source->type->has_ended;
    while (feed->is_viewed && has_ended && !has_ended(&feed->run)) {
        read_errors_within(feed, may_wait);
        if (!may_wait || feed_is_settled(feed))
            return false;
    }
    judge(feed);
    return true;
}

static void finish(Feed *feed) {
    feed->ended_at = now_ms();
    feed->completed_at = wall_ns();
    feed->failed = !document_finish(&feed->document, &feed->error);
    if (!feed->failed && feed->document.outline.too_many_parents) {
        feed->failed = true;
        error_set(&feed->error, "a merge with more than the limit of %d parents is shown as text",
                  LIMIT_PARENTS);
    }
}

/* What has been read is kept. */
static void give_up(Feed *feed, const Error *cause) {
    feed->error = *cause;
    feed->failed = true;
    end_run(feed, false);
    document_finish(&feed->document, NULL);
}

static void read_input(Feed *feed) {
    size_t room;
    Error error;
    char *space = store_space(&feed->document.store, &room, &error);
    ssize_t got = space ? read(feed->run.fd, space, room) : -1;
    if (space && got < 0) {
        if (errno == EINTR || errno == EAGAIN)
            return;
        error_set(&error, "%s: %s", feed->source->name, strerror(errno));
    }
    if (got == 0)
        finish(feed);
    else if (got < 0 || !document_commit(&feed->document, (size_t)got, &error))
        give_up(feed, &error);
}

bool feed_read(Feed *feed, int timeout_ms) {
    if (feed->document.complete)
        return !feed_is_settled(feed) && await_end(feed, timeout_ms != 0);
    struct pollfd ends[] = {{.fd = feed->run.fd, .events = POLLIN},
                            {.fd = feed->run.error_fd, .events = POLLIN}};
    if (poll(ends, COUNT_OF(ends), timeout_ms) <= 0)
        return false;
    if (ends[1].revents)
        read_errors(feed);
    if (ends[0].revents)
        read_input(feed);
    if (feed->document.complete && feed->is_running)
        await_end(feed, timeout_ms != 0);
    return true;
}

void feed_hurry(Feed *feed) {
#ifdef F_SETPIPE_SZ
    if (!feed->hurried && feed->run.fd >= 0)
        fcntl(feed->run.fd, F_SETPIPE_SZ, (int)MIB);
#endif
    feed->hurried = true;
}

uint64_t feed_size(const Feed *feed) {
    return feed->document.complete ? feed->document.parsed_end : feed->run.size;
}
