/* Writing and changing notes, and marking files viewed. */
#pragma once

#include "app/app.h"

/* Reads the stored notes and marks into the view. */
void reviewing_load(App *app);
/* The same, if any process has written since. It costs one small read. */
void reviewing_refresh(App *app);
/* Prints any text that could not be stored, so the screen must be closed first. */
void reviewing_free(App *app);

void reviewing_write_note(App *app, bool in_editor);
/* Edits, resolves or deletes the note with `id`. */
void reviewing_act_on_note(App *app, Action action, int64_t id);
void reviewing_undo(App *app);
void reviewing_take(App *app, PromptResult result, KeyCode key);
/* Stores the note being typed, because the terminal is going away. */
void reviewing_rescue(App *app);

void reviewing_toggle_viewed(App *app);

/* NULL if it is gone. */
const Note *reviewing_find(const App *app, int64_t id);
