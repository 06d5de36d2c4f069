#include "source/file.h"

#include "base/limits.h"
#include "cli/report.h"
#include "io/file.h"
#include "source/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

static bool start_on(const Source *source, int fd, SourceRun *run, Error *error) {
    const struct stat *opened = &run->own.opened;
    run->fd = fd;
    if (fd < 0 || fstat(fd, &run->own.opened) != 0)
        return fail_with(error, "%s: %s", source->name, strerror(errno));
    run->size = S_ISREG(opened->st_mode) ? (uint64_t)opened->st_size : 0;
    return !S_ISDIR(opened->st_mode) ||
           fail_with(error, "%s is a folder; give two folders to compare them", source->name);
}

static bool start_stdin(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    (void)gathers_errors;
    return start_on(source, fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3), run, error);
}

static bool start_file(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    (void)gathers_errors;
    return start_on(source, open(source->name, O_RDONLY | O_CLOEXEC | O_NOCTTY), run, error);
}

static bool judge(Source *source, SourceRun *run, RunOutput output, Error *error) {
    (void)output;
    const struct stat *opened = &run->own.opened;
    struct stat now;
    return !S_ISREG(opened->st_mode) || fstat(run->fd, &now) != 0 ||
           (now.st_size == opened->st_size && now.st_mtime == opened->st_mtime) ||
           fail_with(error, "%s %s while it was being read", source->name,
                     now.st_size < opened->st_size ? "shrank" : "changed");
}

int source_copy_through(Source *source) {
    SourceRun run = {.fd = -1};
    Error error;
    int status = source->type->start(source, false, &run, &error) ? 0 : report(error.text);
    char bytes[64 * KIB];
    for (ssize_t got; status == 0 && (got = read(run.fd, bytes, sizeof bytes)) != 0;) {
        if (got > 0 && !output((Slice){bytes, (size_t)got}))
            status = EXIT_TROUBLE;
        if (got < 0 && errno == EAGAIN) {
            poll(&(struct pollfd){.fd = run.fd, .events = POLLIN}, 1, -1);
        } else if (got < 0 && errno != EINTR) {
            error_set(&error, "cannot read the input: %s", strerror(errno));
            status = report(error.text);
        }
    }
    file_close(&run.fd);
    snapshot_release(run.snapshot);
    return status;
}

/* One that is missing for the moment may come back. */
static bool is_no_pipe(const Source *source) {
    struct stat status;
    return stat(source->name, &status) != 0 || S_ISREG(status.st_mode);
}

static uint64_t stamp(const Source *source) {
    return watch_stamp_of(source->name);
}

Source *stdin_source_new(Error *error) {
    static const SourceType type = {
        .start = start_stdin, .judge = judge, .pass_through = source_copy_through};
    return source_new(&type, sizeof(Source), "standard input", error);
}

Source *file_source_new(const char *path, Error *error) {
    static const SourceType type = {.start = start_file,
                                    .judge = judge,
                                    .pass_through = source_copy_through,
                                    .can_reload = is_no_pipe,
                                    .stamp = stamp,
                                    .is_file = true};
    Source *source = source_new(&type, sizeof(Source), path, error);
    if (source && is_no_pipe(source))
        source->patch_file = path;
    return source;
}
