/* The patterns that were searched for, kept between runs in one file that all of them add to.
 * They are a convenience, so failing to read or write them is not reported. */
#pragma once

#include "app/prompt.h"
#include "cli/options.h"

/* Adds the latest to an empty history. */
void past_searches_load(const Options *options, History *history);
void past_searches_add(const Options *options, Slice pattern);
