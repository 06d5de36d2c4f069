/* How git is started: the only place that names the program. For src/git alone. */
#pragma once

#include "git/paths.h"
#include "io/child.h"

/* The variables under which git, and any git that it starts in a submodule, looks without taking
 * the index's lock. */
typedef struct {
    const char *variables[8];
    Buffer settings;
} Lockless;

/* Release it even when memory runs out. */
bool lockless_init(Lockless *lockless, Error *error);
void lockless_free(Lockless *lockless);

typedef struct {
    /* git runs at the top of this work tree; with NULL, where the user is. */
    const RepoPaths *paths;
    const char *const *args; /* ends with NULL; callers keep untrusted text from being an option */
    bool may_fetch;          /* objects that a partial clone lacks, and so may ask for a password */
    bool in_english;         /* for a caller that must understand a failure */
    bool sets_context;       /* with -U, which GIT_DIFF_OPTS would override */
} GitCommand;

bool command_start(GitCommand command, ChildStreams streams, pid_t *pid, Error *error);
/* As child_run. After a failure `error` has git's own message, if it gave one. */
int command_run(GitCommand command, Exchange exchange, Error *error);
