/* The commit that last changed a line of a diff. A piped diff need not say which commits it
 * compares, so they are found from its blobs. All of this waits for git. */
#pragma once

#include "git/blame.h"
#include "origin/origin.h"

/* Owns the patch. */
typedef struct {
    FilePatch patch;
    Side side;
    size_t number; /* 0 if there is no such line */
} PatchLine;

typedef struct {
    PatchLine line;
    bool is_added;
    PatchLine forerunner; /* the removed line that an added one came from */
    bool ignores_space;
} Descent;

/* A line that the diff's own commit added, or that is not committed, is followed through its
 * forerunner. False, with the reason, if no commit is found. */
bool ancestry_trace(const Origin *origin, const Descent *descent, Blame *blame, Error *error);
