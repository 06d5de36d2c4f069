#include "term/device.h"

#include "base/slice.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* The name that any terminal has for its own processes. macOS cannot poll it. */
#define ALIAS "/dev/tty"

int device_of_streams(void) {
    static const int streams[] = {STDOUT_FILENO, STDERR_FILENO, STDIN_FILENO};
    for (size_t i = 0; i < COUNT_OF(streams); i++)
        if (isatty(streams[i]) && !slice_is(slice_of(ttyname(streams[i])), ALIAS))
            return streams[i];
    return -1;
}

int device_open(void) {
    const int flags = O_RDONLY | O_CLOEXEC | O_NOCTTY;
    int stream = device_of_streams();
    const char *name = stream >= 0 ? ttyname(stream) : NULL;
    int fd = name ? open(name, flags) : -1;
    /* Another user's terminal cannot be opened, as after su, but our stream may be read. */
    if (fd < 0 && stream >= 0 && (fcntl(stream, F_GETFL) & O_ACCMODE) == O_RDWR)
        fd = fcntl(stream, F_DUPFD_CLOEXEC, 3);
    return fd >= 0 ? fd : open(ALIAS, flags);
}

static bool term_starts(const char *prefix) {
    return slice_starts(slice_of(getenv("TERM")), prefix);
}

bool device_is_gnu_screen(void) {
    return slice_of(getenv("STY")).len > 0 && !term_starts("tmux");
}

bool device_may_inherit_colorterm(void) {
    return device_is_gnu_screen() || (term_starts("screen") && !getenv("TMUX"));
}

bool device_may_be_gnu_screen(void) {
    return device_is_gnu_screen() || term_starts("screen");
}

bool device_is_remote_xterm(void) {
    return getenv("SSH_CONNECTION") && term_starts("xterm");
}
