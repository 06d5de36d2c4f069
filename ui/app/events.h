/* Sending each key and mouse event to whatever has the focus. */
#pragma once

#include "app/app.h"

void event_handle(App *app, const Event *event);
/* Stops until the shell continues us. */
void event_suspend(App *app, bool whole_job);
