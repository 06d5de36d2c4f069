/* The pane that finds a file by a fuzzy name. */
#pragma once

#include "app/app.h"

void finder_open(App *app);
void finder_take(App *app, PromptResult result, KeyCode key);
/* Scores a few more files. False when there are none to score. */
bool finder_work(App *app);
void finder_paint(App *app, size_t y, Row *row);
