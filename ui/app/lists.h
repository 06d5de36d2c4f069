/* Moving in the panes that take the diff's place for a while: help, files and notes. */
#pragma once

#include "app/app.h"

/* Moves a choice among `count` entries, of which `page` fit, if `action` is a motion. */
bool list_move(size_t *choice, size_t count, size_t page, Action action);
/* Scrolls app->list_top to keep app->list_choice among `page` entries. */
void list_follow(App *app, size_t page);
