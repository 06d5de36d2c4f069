/* Which keys are of most use in a diff pane, given what it shows and where the current line is. */
#pragma once

#include "app/pane.h"

/* For its PaneType. */
const char *guidance_main_actions(const Pane *pane);
/* For the status line. */
void guidance_add_hints(const DiffPane *diff, Buffer *out);
