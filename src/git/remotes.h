/* Remotes, and fetching from them. */
#pragma once

#include "base/strings.h"
#include "git/repo.h"

void git_list_remotes(Git git, Strings *out);
/* Replaces `out` with the remote's address: as configured, or as url.*.insteadOf rewrites it. */
bool git_read_remote(Git git, const char *remote, bool is_rewritten, Buffer *out);

typedef struct {
    const char *remote;
    const char *what; /* a refspec, or a commit's id */
    bool may_ask;     /* git has the terminal, for a password and for its messages */
} Fetch;

/* It changes no ref but the one that a refspec names, and nothing in the work tree. */
bool git_fetch(Git git, Fetch fetch, Error *error);
bool git_set_ref(Git git, const char *ref, const char *id, Error *error);
