#include "io/thread.h"

#include "base/slice.h"

#include <errno.h>
#include <signal.h>

/* glibc's usual size. musl and macOS give far less, and folders are compared recursively. */
#define STACK_BYTES ((size_t)8 << 20)

static int start(pthread_t *thread, int detach_state, void *(*work)(void *), void *context) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
    sigset_t blocked;
    sigset_t before;
    sigfillset(&blocked);
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigdelset(&blocked, faults[i]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setdetachstate(&attributes, detach_state);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    int code = pthread_create(thread, &attributes, work, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return code;
}

bool thread_start_joinable(pthread_t *thread, void *(*work)(void *), void *context) {
    return start(thread, PTHREAD_CREATE_JOINABLE, work, context) == 0;
}

bool thread_start(void *(*work)(void *), void *context, Error *error) {
    pthread_t thread;
    int code = start(&thread, PTHREAD_CREATE_DETACHED, work, context);
    if (code == EAGAIN)
        return fail_with(error, "too many threads, or out of memory");
    return code == 0 || fail_with(error, "cannot start a thread: %s", strerror(code));
}
