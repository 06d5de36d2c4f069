/* The bar above the content, and the status line below it. */
#pragma once

#include "app/app.h"

void bar_paint_top(App *app, Row *row);
void bar_paint_status(App *app, Row *row);
