/* Sending each key and mouse event to the pane on top, and the actions that any pane has. */
#pragma once

#include "app/app.h"

void event_handle(App *app, const Event *event);
/* Whether it is meant to get out of whatever is being awaited, and so must not wait for that. */
bool event_is_urgent(const App *app, const Event *event);
/* Runs an action as its key would. */
void event_act(App *app, const Action *action, size_t count);

/* For a pane with both a prompt and a list: takes a key that the prompt ignored. */
void event_move_beside_prompt(Pane *pane, KeyCode key);

/* The argument is a Move. */
void act_move(const Call *call);
void act_mouse(const Call *call);
void act_cancel(const Call *call);
void act_redraw(const Call *call);
void act_suspend(const Call *call);
/* Closes the top pane; the last one takes twain with it. */
void act_quit(const Call *call);
