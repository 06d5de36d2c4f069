/* Threads that leave the signals that come from outside to the others. */
#pragma once

#include "base/error.h"

#include <pthread.h>

/* Runs `work` on a new thread that nobody joins. */
bool thread_start(void *(*work)(void *), void *context, Error *error);
/* For work that the caller can do itself if this fails. Otherwise it must join `thread`. */
bool thread_start_joinable(pthread_t *thread, void *(*work)(void *), void *context);
