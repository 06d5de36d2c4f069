/* Signals: the fatal ones put the terminal back first, and the others wake the event loop. */
#pragma once

#include "base/slice.h"

#include <sys/types.h>
#include <termios.h>

enum { SIGNALLED_RESIZE = 1, SIGNALLED_STOP = 2, SIGNALLED_CONTINUE = 4, SIGNALLED_END = 8 };

/* Installs the handlers, and returns a descriptor that is readable after a signal, or -1. */
int signals_catch(void);
/* The SIGNALLED_ bits since the last call. */
unsigned signals_take(void);

/* What a fatal signal must do: write `sequence` to standard output, and give `tty` its `modes`.
 * A `tty` of -1 means nothing. */
void signals_set_rescue(int tty, const struct termios *modes, Slice sequence);
/* Says whether a child should be ended with us. */
void signals_own_child(pid_t pid, bool owned);
/* While on, hanging up and being told to end only set SIGNALLED_END, so that work can be saved. */
void signals_defer_end(bool on);
/* A deferred signal also goes to this child, which we are waiting for; 0 for none. */
void signals_pass_end_to(pid_t pid);
bool signals_end_is_pending(void);
/* Dies of the signal that was deferred, if one was. */
void signals_finish_end(void);
/* While on, Ctrl-C and the like are meant for a program that has the terminal, not for us. */
void signals_yield_terminal(bool on);

/* Stops until continued: the whole job, as Ctrl-Z would, or only this process. */
void signals_stop(bool whole_job);
