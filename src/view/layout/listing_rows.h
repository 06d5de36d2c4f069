/* The look of a blame and of a source file: numbers, syntax colour, and who changed each line. */
#pragma once

#include "view/layout/item_layout.h"

/* Styles a box that shows a line of text. False unless that is all the style it needs. */
bool listing_rows_style(const View *view, ItemLayout *layout, TextBox *box);
/* Gives a line of text its tokens. `state` is from listing_state. */
void listing_rows_colour(const View *view, ItemLayout *layout, LexState state);
/* Paints the layout's `blame`, up to the row's limit. */
void listing_rows_paint_margin(const View *view, const ItemLayout *layout, Row *row);
