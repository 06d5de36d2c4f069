/* The one event loop: keys first, then the goal, a frame, and idle work in slices. With nothing
 * to do it sleeps in poll, with no timer. */
#pragma once

#include "app/app.h"

/* Runs until the user quits. With `while_short`, it also ends, returning true, if the input
 * turns out to fit one screen before any key is pressed. */
bool loop_run(App *app, bool while_short);

/* Whether all the rows read so far leave room for a shell's prompt. */
bool fits_one_screen(Session *session, size_t rows);
