/* Questions about commits, and what became of files. Where git cannot tell, the answer is empty.
 * Where memory runs out, a buffer fails or `ran_out` is set. */
#pragma once

#include "git/repo.h"

/* How the work tree differs from a commit. Each path ends with a NUL. Owns both. */
typedef struct {
    Buffer renamed; /* old and new paths in turn */
    Buffer added;
} PathChanges;

void path_changes_free(PathChanges *changes);
/* The changes since `commit`, untracked files among them. With no commit, every file is new. */
PathChanges git_changes_since(Git git, const char *commit);
/* The changes since just before `path` left the history. */
PathChanges git_changes_since_removal(Git git, const char *path);

/* The renames of each commit that `head` has and `since` lacks, oldest first. */
PathChanges git_renames_by_commit(Git git, const char *since, const char *head);

/* The ids that a diff gives for one file, all untrusted, and any of them perhaps empty. */
typedef struct {
    const char *commit, *old_blob, *new_blob;
} DiffIds;

/* Whether either blob is at `path` in the commit or its parent, in HEAD or in the index. */
bool git_has_blob_at(Git git, DiffIds ids, const char *path, bool *ran_out);
/* The same in any commit, which may take a walk of the whole history. */
bool git_ever_had_blob_at(Git git, DiffIds ids, const char *path, bool *ran_out);
