/* The viewer's life, and its one event loop: keys first, then what the last key started, a frame,
 * and the other jobs. With nothing to do it sleeps in poll, with no timer. */
#pragma once

#include "app/app.h"

/* Takes the terminal over. NULL if that fails. Borrows the configuration and the terminal. */
App *app_open(Config *config, Tty *tty, Abilities abilities);
/* Runs until something quits. There must be a pane. */
void app_run(App *app);
/* Gives the terminal back, closes the panes, ends the jobs and frees the app. False if a task is
 * still at work, so that nothing which tasks borrow may be freed. */
bool app_close(App *app);
