/* Handing the terminal to the user's editor, and coming back. */
#pragma once

#include "app/app.h"
#include "git/repo.h"

/* Replaces `command` with twain's own setting, or else git's choice. May wait for git. */
bool editor_find(const Config *config, Git git, Buffer *command, Error *error);

/* `path` is absolute, so that it cannot pass for an option. `line` may be 0. */
bool editor_run(App *app, const char *command, const char *path, size_t line, Error *error);
/* Lets the user edit `text` in a private temporary file, and replaces it with the result. */
bool editor_edit_code(App *app, const char *command, Buffer *text, Error *error);
/* The same, but white space around the result is dropped. */
bool editor_edit_text(App *app, const char *command, Buffer *text, Error *error);
