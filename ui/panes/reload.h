/* Reading the input again beside the view on screen, which stays until the new one is good. */
#pragma once

#include "app/app.h"

void reload_start(App *app, bool by_itself);
/* Whether the new input is still being read. */
bool reload_is_reading(const App *app);
/* Reads what has come, and swaps the views when the time is right. */
void reload_continue(App *app, int64_t until);
