/* Handing the terminal to $VISUAL or $EDITOR, and coming back. */
#pragma once

#include "app/app.h"

void editor_open_current_line(App *app);
/* Lets the user edit `text` in a private temporary file, and replaces it with the result. */
bool editor_edit_text(App *app, Buffer *text, Error *error);
