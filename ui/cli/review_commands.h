/* --reviews, --close-review and --finish-round. Each adds its report to `out`. */
#pragma once

#include "cli/options.h"
#include "review/database.h"

bool review_command_list(const Review *review, const Options *options, Buffer *out, Error *error);
bool review_command_close(const Review *review, const Options *options, Buffer *out, Error *error);
/* Needs the review's snapshot. */
bool review_command_finish(const Review *review, Buffer *out, Error *error);
