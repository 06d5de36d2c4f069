/* Reading on, as far ahead of the screen as is of use. The full pipe then stops the producer. */
#pragma once

#include "app/action.h"
#include "app/job.h"
#include "source/feed.h"

void read_ahead_start(DiffPane *diff);

/* For any job that waits for more of `feed`: has the loop wake for that. */
void job_wait_for_feed(Job *job, const Feed *feed);
