/* The items that show the lines of a hunk, whether or not a fold hides them. */
#pragma once

#include "view/model/arrangement.h"
#include "view/model/item.h"

/* The arrangement that holds a line of a file's code, or NULL if it follows its runs. Valid until
 * the view is next used. */
const Arrangement *code_arrangement(const View *view, size_t file, size_t line);

/* The same for a removed or added line of a range-diff. */
const Arrangement *code_range_arrangement(const View *view, size_t line);

/* The item at a line that is code or a no-newline marker. If there is none, `hidden` gets the lines
 * around it that have none either. */
bool code_item_at(const View *view, size_t file, size_t line, Item *item, Span *hidden);

/* Where the item is that shows a line of code. */
size_t code_item_place(const View *view, size_t file, size_t line);

/* Why a changed line need not be read, as its hunk is now arranged. */
Mechanical code_mechanical(const View *view, size_t file, size_t line);
