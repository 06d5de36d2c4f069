/* Which terminal this is: its device, and what the environment says of it. */
#pragma once

#include <stdbool.h>

/* The first of standard output, error and input that is a terminal's own device, or -1. */
int device_of_streams(void);
/* Opens the terminal for reading keys. The caller closes the result, which is -1 without one. */
int device_open(void);

bool device_is_gnu_screen(void);
/* GNU screen hands $COLORTERM on, but cannot do what it promises. sudo keeps it and drops $STY. */
bool device_may_inherit_colorterm(void);
/* True also where only $TERM hints at GNU screen, as it does across ssh, and in tmux too. */
bool device_may_be_gnu_screen(void);
bool device_is_remote_xterm(void);
