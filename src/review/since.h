/* What the author has changed since the review was seen.
 *
 * Each change that was seen is replayed on the present base, file by file. That gives the tree
 * which the branch would have if it had only been rebased, and whatever differs from it is the
 * author's. No history is consulted, so amending, squashing and rewriting the base are all the same
 * to it. */
#pragma once

#include "review/snapshot.h"

/* Fills in the snapshot's `since`. */
bool since_find(Snapshot *snapshot, Git git, const SeenFiles *seen, Error *error);
