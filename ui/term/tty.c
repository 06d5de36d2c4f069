#include "term/tty.h"

#include "base/limits.h"
#include "io/file.h"
#include "term/device.h"
#include "term/signals.h"

#include <errno.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { ANSWER_MS = 1000, BURST_BYTES = 4096 };

#define ASK_ANYTHING "\033[c"  /* DA1 */
#define ASK_IDENTITY "\033[>c" /* DA2 */
#define ASK_BACKGROUND "\033]11;?\033\\"
/* XTGETTCAP, for Tc, RGB and setrgbf. Some terminals take only one name at a time. */
#define ASK_CAPABILITIES "\033P+q5463\033\\\033P+q524742\033\\\033P+q73657472676266\033\\"
/* Sets a colour, and reads it back with DECRQSS. */
#define ASK_COLOUR_BACK "\033[" PROBED_COLOUR "m\033P$qm\033\\"
#define CONCEAL "\033[8m"
#define WIPE "\033[m\033[H\033[J"
#define PAST_GNU_SCREEN(sequence) "\033P" sequence "\033\\"

void tty_open(Tty *tty) {
    *tty = (Tty){.fd = device_open(), .is_gnu_screen = device_is_gnu_screen()};
    tty->answers = tty->remembered = answers_recall();
}

void tty_close(Tty *tty) {
    tty_leave_raw(tty);
    /* A terminal that tells nothing leaves no file behind. */
    bool told_nothing = answers_equal(tty->answers, (Answers){.depth = DEPTH_256}) &&
                        answers_equal(tty->remembered, (Answers){0});
    if (!told_nothing && !answers_equal(tty->answers, tty->remembered))
        answers_remember(tty->answers);
    file_close(&tty->fd);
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

static void ask(Tty *tty, Slice questions) {
    file_write_all(STDOUT_FILENO, questions);
    tty->unanswered++;
    tty->asked_at = now_ms();
}

/* Every question ends with one that all terminals answer. Once that is in, no more will come. */
void tty_ask(Tty *tty, bool for_background) {
    ask(tty, for_background ? SLICE(ASK_BACKGROUND ASK_ANYTHING) : SLICE(ASK_ANYTHING));
    if (for_background)
        tty->background_due = tty->answered + tty->unanswered;
}

void tty_ask_depth(Tty *tty) {
    ask(tty, SLICE(CONCEAL ASK_CAPABILITIES ASK_COLOUR_BACK WIPE ASK_ANYTHING));
    tty->depth_due = tty->answered + tty->unanswered;
}

/* Across ssh nothing else gives away a screen that was told to call itself xterm. */
void tty_ask_identity(Tty *tty) {
    if (device_may_be_gnu_screen() || device_is_remote_xterm())
        ask(tty, SLICE(ASK_IDENTITY ASK_ANYTHING));
}

static void take_answer(Tty *tty) {
    tty->answered++;
    tty->unanswered = sub_size(tty->unanswered, 1);
    if (tty->answered == tty->background_due)
        tty->answers.background = BACKGROUND_AUTO;
    if (tty->answered == tty->depth_due)
        tty->answers.depth = DEPTH_256;
}

/* screen answers DA1 itself, at once, but passes the question about the background on. Only an
 * answer from the terminal behind it shows that none is on its way. */
static void take_identity(Tty *tty, bool is_gnu_screen) {
    tty->is_gnu_screen = is_gnu_screen;
    if (is_gnu_screen && tty->background_due > 0) {
        ask(tty, SLICE(PAST_GNU_SCREEN(ASK_ANYTHING)));
        tty->background_due = tty->answered + tty->unanswered;
    }
}

/* False for an event that is the user's doing. */
static bool take_reply(Tty *tty, const Event *event) {
    switch (event->kind) {
    case EVENT_ANSWER:
        take_answer(tty);
        return true;
    case EVENT_BACKGROUND:
        tty->answers.background = event->is_light ? BACKGROUND_LIGHT : BACKGROUND_DARK;
        tty->background_due = 0;
        return true;
    case EVENT_24BIT:
        tty->answers.depth = DEPTH_24BIT;
        tty->depth_due = 0;
        return true;
    case EVENT_IDENTITY:
        take_identity(tty, event->is_gnu_screen);
        return true;
    default:
        return event->kind == EVENT_NONE;
    }
}

static bool wait_readable(const Tty *tty, int64_t ms) {
    return poll(&(struct pollfd){.fd = tty->fd, .events = POLLIN}, 1, ms > 0 ? (int)ms : 0) > 0;
}

/* Part of a line can be seen only while the terminal is not collecting lines. */
bool tty_has_typeahead(const Tty *tty) {
    struct termios modes;
    if (wait_readable(tty, 0))
        return true;
    if (tcgetattr(tty->fd, &modes) != 0)
        return false;
    struct termios bytewise = modes;
    bytewise.c_lflag &= ~(tcflag_t)ICANON;
    bytewise.c_cc[VMIN] = 1;
    tcsetattr(tty->fd, TCSANOW, &bytewise);
    bool has_keys = wait_readable(tty, 0);
    tcsetattr(tty->fd, TCSANOW, &modes);
    return has_keys;
}

static bool read_byte(Tty *tty) {
    if (tty->readable == 0 || !wait_readable(tty, 0)) {
        tty->readable = 0;
        return false;
    }
    char byte;
    ssize_t got = read(tty->fd, &byte, 1);
    if (got > 0)
        decoder_add(&tty->decoder, (Slice){&byte, 1}, now_ms());
    else if (got == 0 || (errno != EINTR && errno != EAGAIN))
        tty->hung_up = true;
    tty->readable = got > 0 ? tty->readable - 1 : 0;
    return got > 0;
}

void tty_read(Tty *tty) {
    tty->readable = BURST_BYTES;
    if (tty->decoder.len + 1 < DECODER_BYTES)
        read_byte(tty);
}

/* An unfinished sequence is given up only when there is nothing more to read. */
static bool decode(Tty *tty, Event *event) {
    while (!decoder_next(&tty->decoder, tty->decoder.arrived, event))
        if (!read_byte(tty))
            return decoder_next(&tty->decoder, now_ms(), event);
    return true;
}

bool tty_next(Tty *tty, Event *event) {
    for (Answers before = tty->answers; decode(tty, event);) {
        if (!take_reply(tty, event))
            return true;
        if (!answers_equal(tty->answers, before)) {
            *event = (Event){.kind = EVENT_LEARNT};
            return true;
        }
    }
    return false;
}

/* Adds the keys that come before the last answer to `typed`, as the terminal sent them. */
static void await_answers(Tty *tty, Buffer *typed) {
    int64_t patience = tty_is_responsive(tty) ? 3 * ANSWER_MS : ANSWER_MS;
    while (tty->unanswered > 0 && !tty->hung_up && now_ms() < tty->asked_at + patience) {
        Decoder before = tty->decoder;
        Event event;
        if (!decoder_next(&tty->decoder, tty->decoder.arrived, &event)) {
            if (wait_readable(tty, tty->asked_at + patience - now_ms()))
                tty_read(tty);
        } else if (event.kind == EVENT_KEY || event.kind == EVENT_PASTED) {
            buffer_add(typed, (Slice){before.bytes, before.len - tty->decoder.len});
        } else {
            take_reply(tty, &event);
        }
    }
}

/* A shell that reads whole lines would have had Enter as a newline. */
static bool type_byte(const Tty *tty, char byte) {
    return ioctl(tty->fd, TIOCSTI, byte == '\r' ? "\n" : &byte) == 0;
}

/* Puts keys back for the shell, ahead of any typed since. Not every system allows it. */
static void give_back(const Tty *tty, Slice typed) {
    int later = 0;
    ioctl(tty->fd, FIONREAD, &later);
    for (size_t i = 0; i < typed.len; i++)
        if (!type_byte(tty, typed.ptr[i]))
            return;
    for (char byte; typed.len > 0 && later > 0 && read(tty->fd, &byte, 1) == 1; later--)
        type_byte(tty, byte);
}

void tty_leave_raw(Tty *tty) {
    if (!tty->is_raw)
        return;
    Buffer typed = {0};
    await_answers(tty, &typed);
    give_back(tty, buffer_slice(&typed));
    buffer_free(&typed);
    tty->unanswered = tty->readable = 0;
    tcsetattr(tty->fd, TCSANOW, &tty->modes);
    tty->is_raw = false;
    signals_set_rescue(-1, NULL, SLICE(""));
}
