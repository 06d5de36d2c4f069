/* A review: the whole change, its commits, or what changed since it was seen. */
#pragma once

#include "cli/options.h"
#include "source/source.h"

/* Borrows the options' strings. One that `is_viewed` has a heading, and joins the register. */
Source *review_source_new(const Options *options, bool is_viewed, Error *error);
/* Chooses what the next reading shows. The source must be a review's. */
void review_source_choose(Source *source, Lens lens, size_t round);
/* May wait, for the network too: fetches its pull request anew, for the next reading. `news` says
 * what has come since `shown`. */
bool review_source_fetch(Source *source, Git git, const Snapshot *shown, Error *news, Error *error);
