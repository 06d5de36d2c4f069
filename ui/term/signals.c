#include "term/signals.h"

#include "io/child.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static const int fatal_signals[] = {SIGHUP,  SIGINT,  SIGQUIT,   SIGTERM, SIGABRT, SIGSEGV,
                                    SIGBUS,  SIGFPE,  SIGILL,    SIGTRAP, SIGSYS,  SIGALRM,
                                    SIGUSR1, SIGUSR2, SIGVTALRM, SIGPROF, SIGXCPU};
static const int waking_signals[] = {SIGWINCH, SIGTSTP, SIGCONT};

/* A handler can reach nothing else. */
static struct {
    volatile sig_atomic_t tty, defers_end, deferred, yields, passes_end_to, children[8];
    struct termios modes;
    char sequence[256];
    size_t sequence_len;
    int wake[2];
    struct sigaction before[COUNT_OF(fatal_signals)];
} shared = {.tty = -1, .wake = {-1, -1}};

static void handle(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    sigaction(number, &action, NULL);
}

static void on_waking(int number) {
    int saved = errno;
    unsigned char byte = (unsigned char)number;
    (void)!write(shared.wake[1], &byte, 1);
    errno = saved;
}

static void end_by(int number) {
    if (shared.yields && (number == SIGINT || number == SIGQUIT))
        return;
    /* Every one is deferred: closing a terminal sends two SIGHUPs, the shell's and the kernel's. */
    if (shared.defers_end && (number == SIGHUP || number == SIGTERM)) {
        shared.deferred = number;
        if (shared.passes_end_to > 0)
            kill(shared.passes_end_to, number);
        on_waking(number);
        return;
    }
    if (shared.tty >= 0) {
        (void)!write(STDOUT_FILENO, shared.sequence, shared.sequence_len);
        tcsetattr(shared.tty, TCSANOW, &shared.modes);
    }
    for (size_t i = 0; i < COUNT_OF(shared.children); i++)
        if (shared.children[i] > 0)
            kill(shared.children[i], SIGTERM);
    /* The handler from before is the default, or a sanitizer's. */
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (fatal_signals[i] == number)
            sigaction(number, &shared.before[i], NULL);
    raise(number);
}

static void on_fatal(int number) {
    int saved = errno;
    end_by(number);
    errno = saved;
}

int signals_catch(void) {
    if (shared.wake[0] >= 0 || !child_pipe(shared.wake, NULL))
        return shared.wake[0];
    fcntl(shared.wake[0], F_SETFL, O_NONBLOCK);
    fcntl(shared.wake[1], F_SETFL, O_NONBLOCK);
    for (size_t i = 0; i < COUNT_OF(fatal_signals); i++)
        if (sigaction(fatal_signals[i], NULL, &shared.before[i]) == 0 &&
            shared.before[i].sa_handler != SIG_IGN)
            handle(fatal_signals[i], on_fatal);
    for (size_t i = 0; i < COUNT_OF(waking_signals); i++)
        handle(waking_signals[i], on_waking);
    return shared.wake[0];
}

unsigned signals_take(void) {
    unsigned seen = 0;
    for (unsigned char number; read(shared.wake[0], &number, 1) == 1;)
        seen |= number == SIGWINCH  ? SIGNALLED_RESIZE
                : number == SIGTSTP ? SIGNALLED_STOP
                : number == SIGCONT ? SIGNALLED_CONTINUE
                                    : SIGNALLED_END;
    return seen;
}

void signals_set_rescue(int tty, const struct termios *modes, Slice sequence) {
    shared.tty = -1;
    if (tty < 0)
        return;
    atomic_signal_fence(memory_order_seq_cst);
    shared.modes = *modes;
    shared.sequence_len = min_size(sequence.len, sizeof shared.sequence);
    memcpy(shared.sequence, sequence.ptr, shared.sequence_len);
    atomic_signal_fence(memory_order_seq_cst);
    shared.tty = tty;
}

void signals_own_child(pid_t pid, bool owned) {
    for (size_t i = 0; i < COUNT_OF(shared.children); i++)
        if (shared.children[i] == (owned ? 0 : pid)) {
            shared.children[i] = owned ? pid : 0;
            return;
        }
}

void signals_defer_end(bool on) {
    shared.defers_end = on;
}

void signals_pass_end_to(pid_t pid) {
    shared.passes_end_to = pid;
    if (pid > 0 && shared.deferred) /* it came while the child was being started */
        kill(pid, shared.deferred);
}

bool signals_end_is_pending(void) {
    return shared.deferred != 0;
}

void signals_finish_end(void) {
    shared.defers_end = false;
    if (shared.deferred)
        raise(shared.deferred);
}

void signals_yield_terminal(bool on) {
    shared.yields = on;
    handle(SIGTSTP, on ? SIG_DFL : on_waking);
}

/* Under git, stopping only ourselves would leave the shell waiting for git. */
void signals_stop(bool whole_job) {
    handle(SIGTSTP, SIG_DFL);
    kill(whole_job ? 0 : getpid(), SIGTSTP);
    handle(SIGTSTP, on_waking);
}
