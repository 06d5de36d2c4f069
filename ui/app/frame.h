/* Drawing one frame: the panes, the two bars, and any prompt or message. */
#pragma once

#include "app/app.h"

/* Returns about how many rows it had to send. */
size_t frame_draw(App *app);
