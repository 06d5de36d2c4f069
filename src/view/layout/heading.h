/* The items that are not code: file headings, gap rows, notices and plain text. */
#pragma once

#include "view/layout/item_layout.h"

/* Each adds the rows of the layout's item, which is of that kind. */
void heading_add_file(const View *view, ItemLayout *layout);
void heading_add_gap(const View *view, ItemLayout *layout);
void heading_add_notice(const View *view, ItemLayout *layout);
void heading_add_text(const View *view, ItemLayout *layout);
