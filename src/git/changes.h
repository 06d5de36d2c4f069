/* What is uncommitted. None of this changes the repository, or takes a lock. */
#pragma once

#include "git/listing.h"

/* Zeroed at first; owns its lists, which are sorted. */
typedef struct {
    Strings unstaged;    /* all paths that differ from the index, but for conflicts */
    PathListing deleted; /* those of them that are gone */
    Strings intended;    /* those of them that are only intended to be added */
    Strings untracked;   /* a folder, or another repository, ends with a slash */
    PathListing conflicts;
    Strings staged;
} Status;

/* Of `paths`, or with NULL of everything. It may say more than was asked. Untracked files are left
 * out unless both the caller and status.showUntrackedFiles want them. */
bool git_status(Git git, const Strings *paths, bool wants_untracked, Status *out, Error *error);
void status_free(Status *status);
/* Adds the untracked files at or below `paths`, which are sorted. */
bool git_list_untracked(Git git, const Strings *paths, Strings *out, Error *error);

typedef enum {
    DIFF_UNSTAGED,     /* the index against the work tree; a conflict is a combined diff */
    DIFF_AGAINST_BASE, /* the same, but a conflict is against its common ancestor */
    DIFF_STAGED,       /* HEAD against the index, with renames */
    DIFF_ARRIVED,      /* only new files, and the renames that they are */
} DiffKind;

typedef struct {
    DiffKind kind;
    size_t context;       /* NONE leaves it to git's configuration */
    const Strings *paths; /* as for git_status */
    const char *index;    /* the "GIT_INDEX_FILE=" of another index; or NULL */
} DiffRequest;

/* Streams a patch with whole ids, in the order of paths, whatever the user's settings. */
bool git_diff(Git git, DiffRequest request, Sink sink, Error *error);
