/* Our words about mechanical changes: where code moved, what a fold hides, and near misses. */
#pragma once

#include "view/layout/item_layout.h"

void mechanical_rows_add_fold(const View *view, ItemLayout *layout);

/* Says where the block went, or came from, that starts at `moved` in the layout's item. */
void mechanical_label_move(const View *view, const ItemLayout *layout, MovedLine moved,
                           TextBox *box);

/* What there is to say under a line, or NULL. Valid until another commit is looked at. */
const Remark *mechanical_remark(const View *view, size_t line);
void mechanical_label_remark(const View *view, const Remark *remark, TextBox *box);
