/* How git is started: the only place that names the program. For src/git alone. */
#pragma once

#include "base/strings.h"
#include "git/paths.h"
#include "io/child.h"

#define GIT_ARGS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* The variables under which git, and any git that it starts in a submodule, looks without taking
 * the index's lock. */
typedef struct {
    const char *variables[13];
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
    bool is_users;           /* it has the terminal, and runs just as if the user had typed it */
    bool in_english;         /* for a caller that must understand a failure */
    bool sets_context;       /* with -U, which GIT_DIFF_OPTS would override */
    /* If given, it follows "--", and no character of it is special. A long list is left out, since
     * git matches every path with each: callers filter what comes back. */
    const Strings *pathspec;
    const char *const *variables; /* a few more, ending with NULL; or NULL */
} GitCommand;

bool command_start(GitCommand command, ChildStreams streams, pid_t *pid, Error *error);
/* Sets `error` to the cause in what git `said`, if it said anything. */
void command_quote(Slice said, Error *error);
/* As child_run. After a failure `error` has git's own message, if it gave one. */
int command_run(GitCommand command, Exchange exchange, Error *error);
