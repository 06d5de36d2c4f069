#include "source/feed.h"

#include "base/limits.h"
#include "cli/report.h"
#include "io/child.h"
#include "io/file.h"
#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

enum { LINGER_MS = 500 };
#define KEPT_ERROR_BYTES (16 * KIB)
/* Most diffs are smaller than this, and never touch the disk. */
#define VIEWED_MEMORY (2 * MIB)
/* A filter forgets what it has written, so only a huge file's diff is ever spilled. */
#define STREAMED_MEMORY (32 * MIB)

static bool fork_comparison(Feed *feed, const int out[2], int error_fd) {
    feed->pid = fork();
    if (feed->pid < 0)
        return fail_with(&feed->error, "cannot start the comparison: %s", strerror(errno));
    if (feed->pid > 0)
        return true;
    signals_release();
    close(out[0]);
    dup2(out[1], STDOUT_FILENO);
    if (error_fd >= 0)
        dup2(error_fd, STDERR_FILENO);
    _exit(input_write_comparison(feed->input));
}

static bool start_child(Feed *feed, bool gathers_errors) {
    int out[2] = {-1, -1};
    int errors[2] = {-1, CHILD_INHERIT};
    bool ok =
        child_pipe(out, &feed->error) && (!gathers_errors || child_pipe(errors, &feed->error));
    /* The keys are ours, but a piped input is the command's. */
    ChildStreams streams = {isatty(STDIN_FILENO) ? CHILD_NULL : CHILD_INHERIT, out[1], errors[1]};
    ok = ok && (feed->input->kind == INPUT_COMPARE
                    ? fork_comparison(feed, out, errors[1])
                    : child_start(feed->input->argv, streams, &feed->pid, &feed->error));
    feed->pid = ok ? feed->pid : 0;
    feed->fd = out[0];
    feed->error_fd = errors[0];
    file_close(&out[1]);
    file_close(&errors[1]);
    signals_own_child(feed->pid, true);
    return ok;
}

static const char *input_name(const Feed *feed) {
    const Input *input = feed->input;
    return input->kind == INPUT_FILE      ? input->path
           : input->kind == INPUT_COMMAND ? input->argv[0]
           : input->kind == INPUT_COMPARE ? "the comparison"
                                          : "standard input";
}

static bool open_file(Feed *feed) {
    feed->fd = feed->input->kind == INPUT_STDIN
                   ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                   : open(feed->input->path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (feed->fd < 0 || fstat(feed->fd, &feed->opened) != 0)
        return fail_with(&feed->error, "%s: %s", input_name(feed), strerror(errno));
    return !S_ISDIR(feed->opened.st_mode) ||
           fail_with(&feed->error, "%s is a folder; give two folders to compare them",
                     input_name(feed));
}

bool feed_open(Feed *feed, const Input *input, bool viewed) {
    *feed = (Feed){.input = input, .fd = -1, .error_fd = -1, .is_viewed = viewed};
    document_init(&feed->document, viewed ? VIEWED_MEMORY : STREAMED_MEMORY);
    feed->failed =
        !(input->kind == INPUT_STDIN || input->kind == INPUT_FILE ? open_file(feed)
                                                                  : start_child(feed, viewed));
    return !feed->failed;
}

/* Closing the pipe ends the producer at its next write; one that never writes needs a signal. */
static void abandon(Feed *feed) {
    file_close(&feed->fd);
    file_close(&feed->error_fd);
    if (feed->pid > 0) {
        signals_own_child(feed->pid, false);
        child_end(feed->pid);
    }
    feed->pid = 0;
}

void feed_free(Feed *feed) {
    abandon(feed);
    document_free(&feed->document);
    buffer_free(&feed->errors);
}

void feed_stop(Feed *feed, const char *cause) {
    error_set(&feed->error, "%s", cause);
    feed->failed = true;
    abandon(feed);
    document_finish(&feed->document, NULL);
}

static void read_errors(Feed *feed) {
    char bytes[4096];
    ssize_t got = read(feed->error_fd, bytes, sizeof bytes);
    if (got > 0 && feed->errors.len < KEPT_ERROR_BYTES)
        buffer_add(&feed->errors, (Slice){bytes, (size_t)got});
    if (got == 0 || (got < 0 && errno != EINTR))
        file_close(&feed->error_fd);
}

static bool read_errors_within(Feed *feed, int ms) {
    if (poll(&(struct pollfd){.fd = feed->error_fd, .events = POLLIN}, 1, ms) <= 0)
        return false;
    read_errors(feed);
    return true;
}

/* A command that closes its output and runs on must not freeze the screen. */
static bool await_child(Feed *feed) {
    for (int turns = 0; feed->is_viewed && !child_has_ended(feed->pid); turns++) {
        if (turns == LINGER_MS)
            return false;
        read_errors_within(feed, 1);
    }
    while (feed->errors.len < KEPT_ERROR_BYTES && read_errors_within(feed, 0))
        continue;
    return true;
}

/* diff and its kin exit with 1 to say that there are differences. */
static void judge_child(Feed *feed) {
    signals_own_child(feed->pid, false);
    Error ending;
    int status = child_wait(feed->pid, input_name(feed), &ending);
    feed->pid = 0;

    file_close(&feed->error_fd);
    bool compared = feed->input->kind == INPUT_COMPARE;
    if (status == 0 ||
        (status == 1 && (compared || (feed->document.line_count > 0 && feed->errors.len == 0))))
        return;
    Slice said = slice_trim(buffer_slice(&feed->errors));
    said = slice_cut(&said, '\n');
    feed->failed = true;
    if (compared && status == EXIT_TROUBLE) {
        slice_skip(&said, "twain: ");
        error_set(&feed->error, "%.*s", SLICE_ARGS(said));
    } else {
        error_set(&feed->error, "%s%s%.*s", ending.text, said.len ? ": " : "", SLICE_ARGS(said));
    }
}

static void judge_file(Feed *feed) {
    struct stat now;
    if (S_ISREG(feed->opened.st_mode) && fstat(feed->fd, &now) == 0 &&
        (now.st_size != feed->opened.st_size || now.st_mtime != feed->opened.st_mtime)) {
        feed->failed = true;
        error_set(&feed->error, "%s %s while it was being read", input_name(feed),
                  now.st_size < feed->opened.st_size ? "shrank" : "changed");
    }
}

static void finish(Feed *feed) {
    feed->failed = !document_finish(&feed->document, &feed->error);
    if (feed->pid == 0)
        judge_file(feed);
    file_close(&feed->fd);
    if (feed->pid > 0 && await_child(feed))
        judge_child(feed);
    if (!feed->failed && feed->document.outline.too_many_parents) {
        feed->failed = true;
        error_set(&feed->error, "a merge with more than the limit of %d parents is shown as text",
                  LIMIT_PARENTS);
    }
}

static void read_input(Feed *feed) {
    size_t room;
    Error error;
    char *space = store_space(&feed->document.store, &room, &error);
    ssize_t got = space ? read(feed->fd, space, room) : -1;
    if (space && got < 0) {
        if (errno == EINTR || errno == EAGAIN)
            return;
        error_set(&error, "%s: %s", input_name(feed), strerror(errno));
    }
    if (got == 0)
        finish(feed);
    else if (got < 0 || !document_commit(&feed->document, (size_t)got, &error))
        feed_stop(feed, error.text);
}

bool feed_read(Feed *feed, int timeout_ms) {
    struct pollfd ends[] = {{.fd = feed->fd, .events = POLLIN},
                            {.fd = feed->error_fd, .events = POLLIN}};
    if (feed->fd < 0 || poll(ends, 2, timeout_ms) <= 0)
        return false;
    if (ends[1].revents)
        read_errors(feed);
    if (ends[0].revents)
        read_input(feed);
    return true;
}

void feed_hurry(Feed *feed) {
#ifdef F_SETPIPE_SZ
    if (!feed->hurried && feed->fd >= 0)
        fcntl(feed->fd, F_SETPIPE_SZ, (int)MIB);
#endif
    feed->hurried = true;
}

uint64_t feed_size(const Feed *feed) {
    if (feed->document.complete)
        return feed->document.parsed_end;
    return S_ISREG(feed->opened.st_mode) ? (uint64_t)feed->opened.st_size : 0;
}
