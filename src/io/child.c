#include "io/child.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

enum { SILENCE_MS = 10000, UNHEARD_MS = 3000, GRACE_MS = 100 };

bool child_pipe(int ends[2], Error *error) {
    if (pipe(ends) != 0)
        return fail_with(error, "cannot make a pipe: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    return true;
}

static void redirect(posix_spawn_file_actions_t *actions, int from, int to) {
    if (from == CHILD_NULL)
        posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
    else if (from != CHILD_INHERIT)
        posix_spawn_file_actions_adddup2(actions, from, to);
}

bool child_start(const char *const argv[], ChildStreams streams, pid_t *pid, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    redirect(&actions, streams.in, STDIN_FILENO);
    redirect(&actions, streams.out, STDOUT_FILENO);
    redirect(&actions, streams.err, STDERR_FILENO);
    sigset_t ignored_here;
    sigemptyset(&ignored_here);
    sigaddset(&ignored_here, SIGPIPE);
    sigaddset(&ignored_here, SIGXFSZ);
    posix_spawnattr_setsigdefault(&attributes, &ignored_here);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF);
    int code = posix_spawnp(pid, argv[0], &actions, &attributes, (char *const *)argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    return code == 0 || fail_with(error, "cannot run %s: %s", argv[0], strerror(code));
}

int child_wait(pid_t pid, const char *name, Error *error) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return 0; /* whoever started us ignores SIGCHLD, so the status is gone */
    if (WIFSIGNALED(status)) {
        error_set(error, "%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
        return 128 + WTERMSIG(status);
    }
    if (WEXITSTATUS(status) != 0)
        error_set(error, "%s exited with status %d", name, WEXITSTATUS(status));
    return WEXITSTATUS(status);
}

bool child_has_ended(pid_t pid) {
    siginfo_t ending = {0};
    return waitid(P_PID, (id_t)pid, &ending, WEXITED | WNOHANG | WNOWAIT) != 0 ||
           ending.si_pid != 0;
}

void child_end(pid_t pid) {
    kill(pid, SIGTERM);
    for (int waited_ms = 0; waited_ms < GRACE_MS; waited_ms++) {
        if (waitpid(pid, NULL, WNOHANG) != 0)
            return;
        poll(NULL, 0, 1);
    }
    kill(pid, SIGKILL);
    child_wait(pid, "", NULL);
}

static void feed(struct pollfd *to, Slice *input) {
    ssize_t wrote = input->len ? write(to->fd, input->ptr, input->len) : 0;
    if (wrote > 0)
        *input = slice_from(*input, (size_t)wrote);
    if (input->len == 0 || (wrote < 0 && errno != EAGAIN && errno != EINTR))
        file_close(&to->fd);
}

/* Writes and reads in turns, since either pipe can fill while the other waits. */
static bool exchange(struct pollfd ends[2], const char *name, Slice input, size_t limit,
                     Buffer *out, Error *error) {
    for (size_t total = 0; ends[0].fd >= 0 || ends[1].fd >= 0;) {
        int ready = poll(ends, 2, SILENCE_MS);
        if (ready == 0)
            return fail_with(error, "%s did not answer", name);
        if (ready > 0 && ends[0].revents)
            feed(&ends[0], &input);
        if (ready < 0 || !ends[1].revents || !out)
            continue;
        if (!buffer_reserve(out, 64 * KIB))
            return fail_memory(error);
        ssize_t got = read(ends[1].fd, out->ptr + out->len, 64 * KIB);
        if (got == 0 || (got < 0 && errno != EINTR))
            file_close(&ends[1].fd);
        out->len += got > 0 ? (size_t)got : 0;
        total += got > 0 ? (size_t)got : 0;
        if (total > limit)
            return fail_with(error, "larger than the limit of %zu MiB", limit / MIB);
    }
    return true;
}

bool child_run(const char *const argv[], Slice input, size_t limit, Buffer *out, Error *error) {
    int to[2] = {-1, -1};
    int from[2] = {-1, CHILD_NULL};
    pid_t pid = -1;
    bool started = child_pipe(to, error) && (!out || child_pipe(from, error)) &&
                   child_start(argv, (ChildStreams){to[0], from[1], CHILD_NULL}, &pid, error);
    file_close(&to[0]);
    file_close(&from[1]);
    struct pollfd ends[2] = {{.fd = to[1], .events = POLLOUT}, {.fd = from[0], .events = POLLIN}};
    bool ok = started && fcntl(to[1], F_SETFL, O_NONBLOCK) == 0 &&
              exchange(ends, argv[0], input, limit, out, error);
    file_close(&ends[0].fd);
    file_close(&ends[1].fd);
    for (int waited_ms = 0; ok && !out && !child_has_ended(pid); waited_ms++) {
        poll(NULL, 0, 1);
        ok = waited_ms < UNHEARD_MS || fail_with(error, "%s did not end", argv[0]);
    }
    if (started && !ok)
        kill(pid, SIGKILL);
    return started && child_wait(pid, argv[0], ok ? error : NULL) == 0 && ok;
}
