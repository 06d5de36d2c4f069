/* Turning one row of an item into text and roles. */
#pragma once

#include "view/layout/compose.h"

/* The item's layout, with its syntax colour. */
ItemLayout *paint_prepare(const View *view, const Item *item);
void paint_margin(const ItemLayout *layout, Row *row);

/* Adds row `index` of `item` to `row`, in the view's width. False if the item has no such row. */
bool paint_item(const View *view, const Item *item, size_t index, Emphasis emphasis, Row *row);
