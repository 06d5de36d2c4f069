#include "io/child.h"

#include "base/limits.h"
#include "base/vec.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

enum { SILENCE_MS = 10000, GRACE_MS = 100, SHORTEST_NAP_NS = 50000, NS_PER_MS = 1000000 };
#define KEPT_ERROR_BYTES (4 * KIB)

bool child_pipe(int ends[2], Error *error) {
#ifdef __APPLE__
    bool ok = pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
              fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    bool ok = pipe2(ends, O_CLOEXEC) == 0; /* in one step, since other threads start children */
#endif
    return ok || fail_with(error, "cannot make a pipe: %s", strerror(errno));
}

static int redirect(posix_spawn_file_actions_t *actions, int from, int to) {
    if (from == CHILD_NULL)
        return posix_spawn_file_actions_addopen(actions, to, "/dev/null", O_RDWR, 0);
    return from == CHILD_INHERIT ? 0 : posix_spawn_file_actions_adddup2(actions, from, to);
}

typedef VEC(const char *) Environment;

static bool sets_same_name(const char *const *variables, const char *variable) {
    size_t len = strcspn(variable, "=") + 1;
    while (*variables && strncmp(*variables, variable, len) != 0)
        variables++;
    return *variables != NULL;
}

static bool lay_over(const char *const *variables, Environment *environment) {
    bool ok = true;
    for (char **ours = environ; ok && *ours; ours++)
        ok = sets_same_name(variables, *ours) || vec_push(environment, *ours);
    for (; ok && *variables; variables++)
        ok = vec_push(environment, *variables);
    return ok && vec_push(environment, NULL);
}

static void set_attributes(posix_spawnattr_t *attributes, bool is_apart) {
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(attributes, &signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    posix_spawnattr_setsigdefault(attributes, &signals);
    posix_spawnattr_setflags(attributes, (short)(POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK |
                                                 (is_apart ? POSIX_SPAWN_SETPGROUP : 0)));
}

bool child_start(Program program, ChildStreams streams, pid_t *pid, Error *error) {
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    Environment environment = {0};
    posix_spawn_file_actions_init(&actions);
    posix_spawnattr_init(&attributes);
    set_attributes(&attributes, program.is_apart);
    bool is_ready =
        (!program.variables || lay_over(program.variables, &environment)) &&
        redirect(&actions, streams.in, STDIN_FILENO) == 0 &&
        redirect(&actions, streams.out, STDOUT_FILENO) == 0 &&
        redirect(&actions, streams.err, STDERR_FILENO) == 0 &&
        (!program.folder || posix_spawn_file_actions_addchdir_np(&actions, program.folder) == 0);
    int code = !is_ready ? ENOMEM
                         : posix_spawnp(pid, program.argv[0], &actions, &attributes,
                                        (char *const *)program.argv,
                                        environment.at ? (char *const *)environment.at : environ);
    posix_spawn_file_actions_destroy(&actions);
    posix_spawnattr_destroy(&attributes);
    vec_free(&environment);
    if (code == 0)
        return true;
    error_set(error, "cannot run %s: %s", program.argv[0], strerror(code));
    errno = code;
    return false;
}

int child_wait(pid_t pid, const char *name, Error *error) {
    int status = 0;
    while (waitpid(pid, &status, 0) < 0)
        if (errno != EINTR)
            return 0; /* whoever started us ignores SIGCHLD, so the status is gone */
    if (WIFSIGNALED(status)) {
        error_set(error, "%s was ended by a signal: %s", name, strsignal(WTERMSIG(status)));
        return CHILD_SIGNALLED + WTERMSIG(status);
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

/* A child is gone microseconds after it closes its output, so the first naps are short. */
static bool ends_within(pid_t pid, int64_t ms, const Stop *stop) {
    int64_t until = now_ms() + ms;
    for (long nap = SHORTEST_NAP_NS; !child_has_ended(pid); nap += nap < NS_PER_MS ? nap : 0) {
        if (now_ms() >= until || stop_is_due(stop))
            return false;
        nanosleep(&(struct timespec){.tv_nsec = nap}, NULL);
    }
    return true;
}

void child_end(pid_t pid) {
    kill(pid, SIGTERM);
    if (!ends_within(pid, GRACE_MS, NULL))
        kill(pid, SIGKILL);
    child_wait(pid, "", NULL);
}

void child_kill(pid_t pid) {
    kill(-pid, SIGKILL);
    child_wait(pid, "", NULL);
}

bool child_await(struct pollfd *ends, size_t count, const char *name, const Stop *stop,
                 Error *error) {
    for (int waited_ms = 0; waited_ms < SILENCE_MS && !stop_is_due(stop);
         waited_ms += STOP_CHECK_MS)
        if (poll(ends, (nfds_t)count, STOP_CHECK_MS) > 0)
            return true;
    return fail_with(error, "%s did not answer in time", name);
}

static void send_input(int *fd, Slice *input) {
    ssize_t wrote = input->len ? write(*fd, input->ptr, input->len) : 0;
    if (wrote > 0)
        *input = slice_from(*input, (size_t)wrote);
    if (input->len == 0 || (wrote < 0 && errno != EAGAIN && errno != EINTR))
        file_close(fd);
}

static void receive(int *fd, Buffer *out, size_t most) {
    char bytes[16 * KIB];
    ssize_t got = read(*fd, bytes, sizeof bytes);
    if (got > 0 && out->len < most)
        buffer_add(out, (Slice){bytes, (size_t)got});
    if (got == 0 || (got < 0 && errno != EINTR))
        file_close(fd);
}

enum { TO_CHILD, FROM_CHILD, ERRORS, PIPES };

/* Writes and reads in turns, since any pipe can fill while another waits. */
static bool converse(struct pollfd ends[PIPES], const char *name, Exchange exchange, Error *error) {
    size_t start = exchange.out ? exchange.out->len : 0;
    while (ends[TO_CHILD].fd >= 0 || ends[FROM_CHILD].fd >= 0 || ends[ERRORS].fd >= 0) {
        if (!child_await(ends, PIPES, name, exchange.stop, error)) {
            if (exchange.is_patient && !stop_is_due(exchange.stop))
                continue;
            return false;
        }
        if (ends[TO_CHILD].revents)
            send_input(&ends[TO_CHILD].fd, &exchange.input);
        if (ends[ERRORS].revents && exchange.errors)
            receive(&ends[ERRORS].fd, exchange.errors, KEPT_ERROR_BYTES);
        if (!ends[FROM_CHILD].revents || !exchange.out)
            continue;
        receive(&ends[FROM_CHILD].fd, exchange.out, SIZE_MAX);
        if (exchange.out->failed)
            return fail_memory(error);
        if (exchange.sink.write && !sink_write(exchange.sink, buffer_slice(exchange.out)))
            return fail_with(error, "the output of %s could not be passed on", name);
        if (exchange.sink.write)
            buffer_clear(exchange.out);
        else if (exchange.out->len - start > exchange.limit)
            return fail_with(error, "%s wrote more than the limit of %zu KiB", name,
                             exchange.limit / KIB);
    }
    return true;
}

int child_run(Program program, Exchange exchange, Error *error) {
    const char *name = program.argv[0];
    int to[2] = {-1, -1};
    int from[2] = {-1, CHILD_NULL};
    int errors[2] = {-1, CHILD_NULL};
    pid_t pid = -1;
    program.is_apart = true;
    bool started = child_pipe(to, error) && (!exchange.out || child_pipe(from, error)) &&
                   (!exchange.errors || child_pipe(errors, error)) &&
                   child_start(program, (ChildStreams){to[0], from[1], errors[1]}, &pid, error);
    bool is_missing = !started && errno == ENOENT;
    file_close(&to[0]);
    file_close(&from[1]);
    file_close(&errors[1]);
    struct pollfd ends[PIPES] = {[TO_CHILD] = {.fd = to[1], .events = POLLOUT},
                                 [FROM_CHILD] = {.fd = from[0], .events = POLLIN},
                                 [ERRORS] = {.fd = errors[0], .events = POLLIN}};
    bool ok = started && fcntl(to[1], F_SETFL, O_NONBLOCK) == 0 &&
              converse(ends, name, exchange, error) &&
              (ends_within(pid, SILENCE_MS, exchange.stop) ||
               fail_with(error, "%s did not end in time", name));
    for (size_t i = 0; i < PIPES; i++)
        file_close(&ends[i].fd);
    if (started && !ok)
        child_kill(pid);
    return ok ? child_wait(pid, name, error) : is_missing ? CHILD_MISSING : CHILD_GIVEN_UP;
}
