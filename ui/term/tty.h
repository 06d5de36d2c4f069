/* The terminal as a device: its keys, its modes, its size, and the questions we ask it. */
#pragma once

#include "cli/options.h"
#include "io/stop.h"
#include "term/decoder.h"

#include <termios.h>

typedef struct {
    int fd; /* for keys, since standard input carries the diff */
    struct termios modes;
    bool is_raw, hung_up;
    Decoder decoder;
    Background background;
    size_t answered;
    size_t unanswered; /* questions */
    int64_t asked_at;
} Tty;

/* One answer could be chance; two show that it answers whenever it is asked. */
static inline bool tty_is_responsive(const Tty *tty) {
    return tty->answered >= 2;
}

/* False if there is no terminal to read keys from. Changes nothing yet. */
bool tty_open(Tty *tty);
void tty_close(Tty *tty);
bool tty_knows_size(void);
/* Of standard output, or else from $COLUMNS and $LINES, or else 80 by 24. */
void tty_size(size_t *columns, size_t *rows);

/* `undo` is what a fatal signal must write to leave the screen as it was. */
void tty_enter_raw(Tty *tty, Slice undo);
/* First waits briefly for outstanding answers, which would otherwise spill into the shell. */
void tty_leave_raw(Tty *tty);

/* Asks for an answer that shows that all earlier output has arrived, and for the background too. */
void tty_ask(Tty *tty, bool for_background);
/* Waits until every question is answered, or `ms` after the last was asked. Keys are dropped. */
void tty_await_answers(Tty *tty, int64_t ms);
bool tty_is_foreground(const Tty *tty);
bool tty_has_typeahead(const Tty *tty);

/* Reads what is there, once poll has said that something is. */
void tty_read(Tty *tty);
/* The next key, mouse event or change of background. */
bool tty_next(Tty *tty, Event *event);
