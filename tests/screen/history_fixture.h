/* A repository with a past, for the tests of history and of listings. */
#pragma once

#include "screen/fixtures.h"

/* "int value_N = N;" for N up to 60, first in old.c. Ann's "Begin" adds it, Bob's "Double" makes
 * line 30 "= 2 * 30", "Move" renames it src/new.c and adds two lines at the top, and Cy's "Triple"
 * makes that line, now 32, "= 3 * 30". */
static inline void make_history(void) {
    run("git init -q && seq 60 | sed 's/.*/int value_& = &;/' >old.c && seq 40 >a.txt &&"
        "as() { git add -A && GIT_AUTHOR_NAME=$1 GIT_AUTHOR_DATE=\"$2 12:00 +0000\" "
        "git commit -qm $3; } && as Ann 2021-01-05 Begin &&"
        "sed -i 's/= 30/= 2 * 30/' old.c && sed -i 's/$/ more/' a.txt && as Bob 2022-02-06 Double "
        "&&"
        "mkdir src && { printf '/* one\\n   two */\\n'; cat old.c; } >src/new.c && rm old.c &&"
        "as Ann 2023-03-07 Move && sed -i 's/2 \\* 30/3 * 30/' src/new.c && as Cy 2024-04-08 "
        "Triple");
}

/* Waits until the commit with that subject is on show, with `text` on the current line. */
#define press_for_commit(term, keys, subject, text)                                                \
    press_until(term, keys, row_has(term, 0, subject) && current_has(term, text))
