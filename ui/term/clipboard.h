/* The clipboard. OSC 52 is the only way over SSH, but nothing acknowledges it, and tmux and some
 * terminals ignore it. So the local programs are tried as well. */
#pragma once

#include "base/slice.h"
#include "io/stop.h"
#include "term/tty.h"

/* Sends the text to the terminal. False if it is too long for that. */
bool clipboard_send(const Tty *tty, Slice text);
/* Gives it to whichever programs are at hand, and waits for them. False if none took it. */
bool clipboard_pipe(Slice text, const Stop *stop);
