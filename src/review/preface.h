/* The text above a review's diff: what is compared and, since a round, what upstream did. */
#pragma once

#include "review/snapshot.h"

typedef struct {
    bool is_coloured, is_ascii;
    bool is_drawn; /* by a view, which has the rows of each conflict at their place */
} PrefaceStyle;

/* Names and code in it are made safe, and no line of it can pass for part of a diff. */
void preface_add(const Snapshot *snapshot, PrefaceStyle style, Buffer *out);
