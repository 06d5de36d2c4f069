/* Finding git's conflict markers, in files whose own text may look like them. */
#pragma once

#include "diff/lines.h"

/* Borrows a file with conflicts, and the two versions that were merged into it. */
typedef struct {
    const Lines *lines;
    Slice ours, theirs;
    size_t shortest_marker;
} Merged;

/* The lines of one conflict's markers. Without a base, that one is the middle one. */
typedef struct {
    size_t open, base, middle, close;
    bool is_unsure; /* several lines could be the middle one, and the versions do not say which */
} Markers;

/* The first conflict from line `from` on. */
bool markers_find(Merged merged, size_t from, Markers *out);
