/* Drawing one frame. */
#pragma once

#include "app/app.h"

/* Returns about how many rows it had to send. */
size_t draw_frame(App *app);
