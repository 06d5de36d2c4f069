/* `git commit` on the user's terminal, and keeping its message when it fails. */
#pragma once

#include "git/listing.h"

/* Zeroed but for `amends`. Owns the path. */
typedef struct {
    bool amends;
    const RepoPaths *paths;
    Buffer kept_path; /* of the message of an attempt that failed */
    bool has_kept;
    int64_t earlier; /* when git last wrote its own message file */
} Committing;

/* This and committing_conclude wait for git. */
bool committing_prepare(Git git, Committing *committing, Error *error);
/* Starts from the kept message, if there is one. `editor` may be empty, for git's own choice. */
bool committing_start(const Committing *committing, const char *editor, ChildStreams streams,
                      pid_t *pid, Error *error);
/* After a success, `outcome` gets the new commit's id and subject; after a failure, the message is
 * kept, and `has_kept` says whether there is one. */
bool committing_conclude(Git git, Committing *committing, bool succeeded, Buffer *outcome,
                         Error *error);
void committing_free(Committing *committing);
