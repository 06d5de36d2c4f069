/* Turning one row of an item into text and roles. */
#pragma once

#include "view/sheet.h"

/* The item's sheet, with its syntax colour. */
Sheet *paint_prepare(View *view, const Item *item);
void paint_margin(const Sheet *sheet, Row *row);

/* Adds row `index` of `item` to `row`, in the view's width. False if the item has no such row. */
bool paint_item(View *view, const Item *item, size_t index, Emphasis emphasis, Row *row);
