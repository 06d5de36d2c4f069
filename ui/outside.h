/* Handing text to other programs: the editor and the clipboard. */
#pragma once

#include "app.h"

/* Runs $VISUAL or $EDITOR on an absolute `path`, at `line` unless that is 0, and comes back. */
bool editor_run(App *app, const char *path, size_t line, Error *error);
/* Lets the user edit `text` in a private temporary file, and replaces it with the result. */
bool editor_edit_text(App *app, Buffer *text, Error *error);

/* False if the text is too long for the terminal and no clipboard program took it. */
bool clipboard_set(Slice text);
