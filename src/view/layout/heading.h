/* The items that are not code: file headings, gap rows, notices and plain text. */
#pragma once

#include "view/layout/item_layout.h"

/* Adds the groups of the layout's item. */
void heading_add(View *view, ItemLayout *layout);

/* What follows the line ranges in a hunk header: usually the enclosing function. */
Slice heading_of_hunk(Slice header);
