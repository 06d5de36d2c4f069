/* The search prompt, and stepping through matches. */
#pragma once

#include "app/app.h"

void searching_open(App *app, bool forward);
void searching_take(App *app, PromptResult result);
/* `onward` is in the direction of the search. */
void searching_next(App *app, bool onward, size_t count);
GoalState searching_step(App *app, Goal *goal);
/* Counts matches a little further. False when there is nothing to count. */
bool searching_count(App *app);

/* Stops showing matches; `n` brings them back. */
void searching_hide(App *app);
/* Searches the session's view, after a reload or a change to what is expanded. */
void searching_refresh(App *app);
/* Adds "match 3/17", or what is wrong with the pattern. */
void searching_describe(const App *app, Buffer *out);
void searching_free(App *app);
