#include "term/tty.h"

#include "base/limits.h"
#include "io/file.h"
#include "term/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { ANSWER_MS = 1000 };

bool tty_open(Tty *tty) {
    *tty = (Tty){.fd = open("/dev/tty", O_RDONLY | O_CLOEXEC)};
    const char *name = tty->fd < 0 ? ttyname(STDOUT_FILENO) : NULL; /* as under `su -c` */
    if (name)
        tty->fd = open(name, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    /* Another user's terminal cannot be opened, but what we were given of it can be read. */
    if (tty->fd < 0 && (fcntl(STDOUT_FILENO, F_GETFL) & O_ACCMODE) == O_RDWR)
        tty->fd = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
    return tty->fd >= 0;
}

void tty_close(Tty *tty) {
    tty_leave_raw(tty);
    if (tty->fd >= 0)
        close(tty->fd);
    tty->fd = -1;
}

static size_t size_or(size_t measured, const char *variable, size_t usual) {
    Slice text = slice_of(getenv(variable));
    if (measured == 0 && (!slice_take_number(&text, LIMIT_WIDTH, &measured) || measured == 0))
        return usual;
    return min_size(measured, LIMIT_WIDTH);
}

static struct winsize reported_size(void) {
    struct winsize size = {0};
    ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
    return size;
}

bool tty_knows_size(void) {
    return reported_size().ws_col > 0;
}

void tty_size(size_t *columns, size_t *rows) {
    struct winsize size = reported_size();
    *columns =
        size_or(size.ws_col ? size.ws_col : size_or(0, "FZF_PREVIEW_COLUMNS", 0), "COLUMNS", 80);
    *rows = size_or(size.ws_row, "LINES", 24);
}

/* Ctrl-C must be a key: as a signal it would also end git, in the middle of its output. */
void tty_enter_raw(Tty *tty, Slice undo) {
    if (!tty->is_raw && tcgetattr(tty->fd, &tty->modes) != 0)
        return;
    tty->is_raw = true;
    signals_set_rescue(tty->fd, &tty->modes, undo);
    struct termios raw = tty->modes;
    raw.c_iflag &= ~(tcflag_t)(ICRNL | INLCR | IGNCR | IXON | ISTRIP);
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | ISIG | IEXTEN);
    if (undo.len > 0)
        raw.c_oflag &= ~(tcflag_t)ONLCR; /* ncurses moves down with a newline */
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(tty->fd, TCSANOW, &raw);
}

void tty_leave_raw(Tty *tty) {
    if (!tty->is_raw)
        return;
    tty_await_answers(tty, tty_is_responsive(tty) ? 3 * ANSWER_MS : ANSWER_MS);
    tty->unanswered = 0;
    tcsetattr(tty->fd, TCSANOW, &tty->modes);
    tty->is_raw = false;
    signals_set_rescue(-1, NULL, SLICE(""));
}

void tty_ask(Tty *tty, bool for_background) {
    file_write_all(STDOUT_FILENO,
                   for_background ? SLICE("\033]11;?\033\\\033[c") : SLICE("\033[c"));
    tty->unanswered++;
    tty->asked_at = now_ms();
}

static bool wait_readable(const Tty *tty, int64_t ms) {
    return poll(&(struct pollfd){.fd = tty->fd, .events = POLLIN}, 1, (int)ms) > 0;
}

void tty_await_answers(Tty *tty, int64_t ms) {
    for (;;) {
        for (Event dropped; tty->unanswered > 0 && tty_next(tty, &dropped);)
            continue;
        int64_t left = tty->asked_at + ms - now_ms();
        if (tty->unanswered == 0 || tty->hung_up || left <= 0)
            return;
        if (wait_readable(tty, left))
            tty_read(tty);
    }
}

bool tty_is_foreground(const Tty *tty) {
    return tcgetpgrp(tty->fd) == getpgrp();
}

bool tty_has_typeahead(const Tty *tty) {
    return wait_readable(tty, 0);
}

void tty_read(Tty *tty) {
    char bytes[DECODER_BYTES];
    size_t room = sub_size(DECODER_BYTES - 1, tty->decoder.len);
    if (room == 0)
        return;
    ssize_t got = read(tty->fd, bytes, room);
    if (got > 0)
        decoder_add(&tty->decoder, (Slice){bytes, (size_t)got}, now_ms());
    else if (got == 0 || (errno != EINTR && errno != EAGAIN))
        tty->hung_up = true;
}

bool tty_next(Tty *tty, Event *event) {
    while (decoder_next(&tty->decoder, now_ms(), event)) {
        if (event->kind == EVENT_ANSWER) {
            tty->answered++;
            tty->unanswered = sub_size(tty->unanswered, 1);
        } else if (event->kind != EVENT_NONE) {
            if (event->kind == EVENT_BACKGROUND)
                tty->background = event->is_light ? BACKGROUND_LIGHT : BACKGROUND_DARK;
            return true;
        }
    }
    return false;
}
