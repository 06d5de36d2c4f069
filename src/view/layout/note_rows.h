/* Notes, with their threads and suggestions, under what they are on. */
#pragma once

#include "view/layout/item_layout.h"

/* Under a line of code, a file's heading, and a line of text. */
void note_rows_add(const View *view, ItemLayout *layout);
void note_rows_add_to_file(const View *view, ItemLayout *layout);
void note_rows_add_to_text(const View *view, ItemLayout *layout);
