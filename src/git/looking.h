/* Starting programs whose output is to be shown. Looking never takes the index's lock, which would
 * make the user's own git commands fail. The caller must child_wait for what is started. */
#pragma once

#include "diff/diff.h"
#include "git/repo.h"

/* Starts a command of the user's, which may be git or may run it. */
bool git_start_looker(const char *const argv[], ChildStreams streams, pid_t *pid, Error *error);

/* The arguments of a `git diff`. By default, the staged and unstaged changes together. */
typedef struct {
    bool is_staged;
    const char *revision,
        *folder;    /* borrowed; or NULL. With any of these three, there is no base */
    char base[72];  /* what the work tree is compared with */
    size_t context; /* NONE leaves it to git's configuration */
    SpaceMode space;
} GitComparison;

/* Sets the base: HEAD, or the empty tree before the first commit. This one waits for git. */
bool git_find_base(Git git, GitComparison *comparison, Error *error);
bool git_start_comparison(const GitComparison *comparison, ChildStreams streams, pid_t *pid,
                          Error *error);
/* Whether git takes a word of the user's for a revision, or a range. This one waits for git. */
bool git_is_revision(Git git, const char *word);
