/* Copying to the clipboard. */
#pragma once

#include "app/app.h"

void copy_code(App *app);
/* The current line as "path:line". */
void copy_place(App *app);
