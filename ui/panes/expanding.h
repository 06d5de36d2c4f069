/* Showing more of the current file. */
#pragma once

#include "app/app.h"

/* By `count` lines, or a step if that is 0; or the `whole` file, and then only its hunks again. */
void expand_context(App *app, bool whole, size_t count);
