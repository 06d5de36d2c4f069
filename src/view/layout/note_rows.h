/* Notes, with their threads and suggestions, under what they are on. */
#pragma once

#include "view/layout/item_layout.h"

/* Under a line of code, a file's heading, and a line of text. */
void note_rows_add(const View *view, ItemLayout *layout);
void note_rows_add_to_file(const View *view, ItemLayout *layout);
void note_rows_add_to_text(const View *view, ItemLayout *layout);
/* In a review, the open notes on the lines that a gap hides. */
void note_rows_add_to_gap(const View *view, ItemLayout *layout);
/* An empty row with a note's bar, for anything that is said of the item. NULL if memory runs out.
 */
TextBox *note_rows_add_barred(const View *view, ItemLayout *layout, Side half, BgRole background,
                              FgRole bar);
