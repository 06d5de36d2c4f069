/* The panes that take the diff's place for a while: the help and the file finder. */
#pragma once

#include "app.h"

/* Moves a choice among `count` entries, of which `page` fit, if `action` is a motion. */
bool list_move(size_t *choice, size_t count, size_t page, Action action);
/* Scrolls app->list_top to keep app->list_choice among `page` entries. */
void list_follow(App *app, size_t page);

void help_open(App *app);
void help_act(App *app, Action action);
/* Fills the row that is `y` rows into the pane. */
void help_paint(App *app, size_t y, Row *row);

void finder_open(App *app);
void finder_take(App *app, PromptResult result, KeyCode key);
/* Scores a few more files. False when there are none to score. */
bool finder_work(App *app);
void finder_paint(App *app, size_t y, Row *row);
