/* Pursuing the current goal in slices, reading on as it needs. */
#pragma once

#include "app/app.h"

void goal_start(App *app, Goal goal);
/* Works on it until it is reached, it must wait for input, or the clock says `until`. With
 * `waits`, it waits for input until then too. */
void goal_pursue(App *app, int64_t until, bool waits);
/* Gives up, staying as far as it got. True if there was a goal. */
bool goal_abandon(App *app);
