/* Whether a diff that came from elsewhere is this repository's unstaged or staged changes. */
#pragma once

#include "stage/pick.h"

typedef struct {
    Section section;  /* NO_SECTION if it is neither */
    bool is_stale;    /* it was, but things have changed since it was drawn */
    bool is_relative; /* its paths start from the user's folder */
} Recognition;

/* `all` has every file of the diff, whole, and may get its paths changed. The producer may itself
 * write the index until `ended_at`, a time as wall_ns has it. */
bool recognise(Git git, Picks *all, int64_t ended_at, Recognition *out, Error *error);
