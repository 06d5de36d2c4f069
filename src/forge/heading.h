/* The title and description above a pull request's diff. */
#pragma once

#include "review/preface.h"

/* As preface_add, and then the heading if the review is of a pull request. It gives the snapshot,
 * which must not have been handed on, the target's name. It never goes to the network. */
bool heading_add(const Review *review, Snapshot *snapshot, PrefaceStyle style, Buffer *out,
                 Error *error);
