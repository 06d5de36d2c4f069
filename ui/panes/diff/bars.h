/* What a diff pane says in the bar above it and the status line below, for its PaneType. */
#pragma once

#include "app/pane.h"

bool bars_has_title(const Pane *pane);
void bars_title(const Pane *pane, Row *row);
void bars_status(const Pane *pane, Buffer *left, Buffer *right);
