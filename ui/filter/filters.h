/* The ways to write a diff out. Each reads the rest of the feed and returns the exit status. */
#pragma once

#include "filter/stream.h"
#include "view/model/item.h"

/* The rows of the view, in its width, as ANSI text. */
int filter_print(Feed *feed, View *view, const Config *config, const Theme *theme);
/* The input's own lines, coloured. */
int filter_color_only(Feed *feed, View *view, const Theme *theme);
int filter_json(Feed *feed, View *view);
int filter_numstat(Feed *feed, View *view);

/* For the filters that colour: on coming to a file other than `*entered`, fetches its whole text
 * if that could improve its syntax colour. */
void filter_enter_file(View *view, const Item *item, size_t *entered);
