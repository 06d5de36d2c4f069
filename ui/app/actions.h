/* What each action does to the diff on screen. */
#pragma once

#include "app/app.h"

/* `count` is what was typed before the key, or 0. */
void action_run(App *app, Action action, size_t count);
