/* Finding notes: the one at the cursor, the next one, and the list of them all. */
#pragma once

#include "app/app.h"

/* The id of the note on the current line, or 0. */
int64_t note_at_cursor(App *app);
GoalState note_list_step(App *app, Goal *goal);

void note_list_open(App *app);
void note_list_refresh(App *app);
void note_list_act(App *app, Action action, KeyCode key);
/* Fills the row that is `y` rows into the pane. */
void note_list_paint(App *app, size_t y, Row *row);
