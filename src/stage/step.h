/* One change to the index and the work tree, with all that is needed to take it back. */
#pragma once

#include "base/side.h"
#include "git/listing.h"
#include "stage/disk.h"

/* The old side is before the step, and the new one after. Owns its parts. */
typedef struct {
    char *path;
    PathState index[SIDE_COUNT];
    bool changes_disk;
    bool stays_modified; /* as in IndexSwap */
    DiskFile disk[SIDE_COUNT];
    GitEntry awaited; /* while it is planned: the entry whose checkout is to be the new file */
    Buffer staged;    /* the blob that a discard takes out of the index */
} StepPath;

/* Zeroed at first. Owns the paths. */
typedef struct {
    VEC(StepPath) paths;
    char head[GIT_ID_BYTES]; /* the commit that it was made on */
    Error title;             /* what it does, such as "staged 2 lines of a.c" */
    size_t left_out;         /* files that were picked, but cannot be acted on */
    bool is_discard;
} Step;

void step_free(Step *step);
/* Adds a path that keeps the state it has in `index`. Valid until the next is added. */
StepPath *step_add(Step *step, const char *path, const PathListing *index, Error *error);
/* Whether it takes away what may exist nowhere else, and so belongs in the vault. */
bool step_is_destructive(const Step *step);
bool step_changes_index(const StepPath *path);
bool step_is_empty(const Step *step);
/* Whether files only change their contents: none comes, goes, or leaves a conflict. */
bool step_only_edits(const Step *step);

/* Adds the entries that must make way, since a file and a folder cannot have one name. */
bool step_add_displaced(Git git, Step *step, Error *error);
/* Nothing is done unless the index is as the step found it. The files follow one by one, each
 * whole or not at all; `has_begun` says whether a failure left any part of the step done. */
bool step_apply(Git git, const Step *step, bool *has_begun, Error *error);
