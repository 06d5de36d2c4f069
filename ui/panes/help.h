/* The help pane, made from the keymap. */
#pragma once

#include "app/app.h"

void help_open(App *app);
void help_act(App *app, Action action);
/* Fills the row that is `y` rows into the pane. */
void help_paint(App *app, size_t y, Row *row);
