/* The items that are not code: file headings, gap rows, notices and plain text. */
#pragma once

#include "view/layout/item_layout.h"

/* Each adds the rows of the layout's item, which is of that kind. */
void heading_add_file(const View *view, ItemLayout *layout);
void heading_add_gap(const View *view, ItemLayout *layout);
void heading_add_notice(const View *view, ItemLayout *layout);
void heading_add_text(const View *view, ItemLayout *layout);

/* A row of our own words among the code, which leaves the divider whole. NULL if out of memory. */
TextBox *heading_add_in_half(const View *view, ItemLayout *layout);
/* The box for `width` more columns of that row: the same, or the other half if it has no room. */
TextBox *heading_continue(const View *view, ItemLayout *layout, size_t width);
