/* Which terminal this is: its device, and what the environment says of it. */
#pragma once

#include <stdbool.h>

/* The first of standard output, error and input that is a terminal's own device, or -1. */
int device_of_streams(void);
/* Opens the terminal for reading keys. The caller closes the result, which is -1 without one. */
int device_open(void);

/* GNU screen hands the outer terminal's variables on, but cannot do what they promise. */
bool device_is_gnu_screen(void);
/* Also true where only $TERM hints at it, as it does across ssh, and in tmux too. */
bool device_may_be_gnu_screen(void);
