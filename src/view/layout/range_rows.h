/* The look of a range-diff: its outer diff is in the background, and its inner diffs in the text.
 */
#pragma once

#include "view/layout/item_layout.h"

/* Styles a box that shows a line of text. False, doing nothing, unless that is in a range-diff. */
bool range_rows_style(const View *view, TextBox *box);
