/* In the diff since a review: what upstream, the review and the present have where they conflict.
 */
#pragma once

#include "view/layout/item_layout.h"

/* Adds those that go under a heading, a line, or the gap that hides their line. */
void upstream_rows_add(const View *view, ItemLayout *layout);
