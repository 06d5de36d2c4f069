/* From a file's own line numbers to places in the view. */
#pragma once

#include "view/move/viewport.h"

/* Where line `number` of one side of `file` is: a line of the input, or a line in a gap. */
ItemId locate_line(View *view, size_t file, Side side, size_t number);
/* Goes there, expanding the gap if it must, or as near as it can. */
void locate_reveal(Viewport *viewport, size_t file, Side side, size_t number, size_t offset);

/* The line of the new file at or just after an item; 1 for a heading. */
size_t locate_new_number(View *view, const Item *item);
/* The line of the file on disk at `path` that line `number` of the new side has become. */
size_t locate_on_disk(View *view, size_t file, size_t number, const char *path);
