/* Notes among the code: the text they are on is underlined, and they follow their last line. */
#pragma once

#include "view/layout/item_layout.h"

void note_rows_add(const View *view, ItemLayout *layout);
