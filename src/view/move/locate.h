/* From a file's own line numbers to places in the view. */
#pragma once

#include "view/move/viewport.h"

/* Where line `number` of one side of `file` is: a line of the input, or a line in a gap. */
ItemId locate_line(const View *view, size_t file, Side side, size_t number);
/* Goes there, expanding a gap if the file's text is at hand, or as near as it can. */
void locate_reveal(Viewport *viewport, size_t file, Side side, size_t number, size_t offset);

/* The line of the new file at or just after an item; 1 for a heading. */
size_t locate_new_number(const View *view, const Item *item);

/* The removed line of the input that an added one was moved from or took the place of; or NONE. */
size_t locate_forerunner(const View *view, size_t line);

/* The first added line in `lines` with that content, or NONE. */
size_t locate_added_text(const View *view, Span lines, Slice text);
