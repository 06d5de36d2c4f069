/* Putting an item's rows together, according to its kind. */
#pragma once

#include "view/layout/item_layout.h"

/* Lays out `item`. The result is valid until the view is next used for anything else. */
ItemLayout *layout_item(const View *view, const Item *item);
