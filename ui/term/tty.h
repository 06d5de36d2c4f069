/* The terminal as a device: its keys, its modes, its size, and the questions we ask it. */
#pragma once

#include "cli/options.h"
#include "io/stop.h"
#include "term/answers.h"
#include "term/decoder.h"

#include <termios.h>

typedef struct {
    int fd; /* for keys, since standard input carries the diff */
    struct termios modes;
    bool is_raw, hung_up;
    Decoder decoder;
    size_t readable; /* bytes that may still be read before the next tty_read */
    Answers answers; /* as remembered from earlier runs, until the terminal says otherwise */
    Answers remembered;
    bool is_gnu_screen;
    size_t answered;
    size_t unanswered; /* questions */
    int64_t asked_at;
    /* Once `answered` reaches one of these, that answer will not come. 0 if it is not awaited. */
    size_t background_due, depth_due;
} Tty;

/* One answer could be chance; two show that it answers whenever it is asked. Those two may
 * be GNU screen's, while no terminal is behind it to give the background. */
static inline bool tty_is_responsive(const Tty *tty) {
    return tty->answered >= 2 && tty->answered >= tty->background_due;
}

/* Leaves `fd` at -1 if there is no terminal to read keys from. Changes nothing yet. */
void tty_open(Tty *tty);
/* Also remembers what the terminal answered. */
void tty_close(Tty *tty);
bool tty_knows_size(void);
/* Of standard output, or else from $COLUMNS and $LINES, or else 80 by 24. */
void tty_size(size_t *columns, size_t *rows);

/* Whether keys are waiting, even short of a whole line. It reads none of them. */
bool tty_has_typeahead(const Tty *tty);

/* `undo` is what a fatal signal must write to leave the screen as it was. */
void tty_enter_raw(Tty *tty, Slice undo);
/* First waits briefly for outstanding answers, which would otherwise spill into the shell.
 * With none outstanding it reads nothing. */
void tty_leave_raw(Tty *tty);

/* Asks for an answer that shows that all earlier output has arrived, and for the background too. */
void tty_ask(Tty *tty, bool for_background);
/* Asks whether it has 24-bit colour. One that does not know the question may print it, so this
 * is for a blank screen with the cursor at the top left, and leaves it so. */
void tty_ask_depth(Tty *tty);
/* Asks whether it is GNU screen, if it may be. */
void tty_ask_identity(Tty *tty);

/* Lets tty_next read, once poll has said that there is something to. */
void tty_read(Tty *tty);
/* The next key or mouse event, or EVENT_LEARNT for any change in `answers`. It reads no
 * further than that event, so what was typed after a q is left for the shell. */
bool tty_next(Tty *tty, Event *event);
