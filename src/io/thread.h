/* Threads that nobody joins. */
#pragma once

#include "base/error.h"

/* Runs `work` on a new thread, which leaves the signals that come from outside to the others. */
bool thread_start(void *(*work)(void *), void *context, Error *error);
