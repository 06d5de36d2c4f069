/* What each file that was seen would be, had the branch only been rebased. */
#pragma once

#include "git/annex.h"
#include "review/replay.h"

enum { AS_BASE, AS_REVIEWED, AS_UPSTREAM, AS_NOW, MERGE_VERSIONS };

/* Borrows the path. */
typedef struct {
    const char *path; /* that the result is to have */
    GitEntry entries[MERGE_VERSIONS];
    GitEntry result;
} Merge;

typedef VEC(Merge) Merges;

/* Sets each result, and adds the conflicts. It runs git twice at most, however many there are. */
bool merges_settle(Merges *merges, const Annex *annex, Git git, UpstreamConflicts *conflicts,
                   Error *error);
