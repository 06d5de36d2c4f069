/* A branch to review, for the tests of reviews. */
#pragma once

#include "screen/fixtures.h"

/* main has a.txt, b.txt and c.txt, of "alpha 1." to "alpha 60.", and the same for bravo and
 * charlie. On topic, which is checked out, "One" puts " edited" in lines 10 and 40 of a.txt, and
 * "Two" in line 10 of the others. */
static inline void make_branch(void) {
    run("git init -q -b main && seq -f 'alpha %%g.' 60 >a.txt && seq -f 'bravo %%g.' 60 >b.txt &&"
        "seq -f 'charlie %%g.' 60 >c.txt && git add . && git commit -qm Base && git checkout -qb "
        "topic &&"
        "sed -i -E 's/ (10|40)\\./ \\1 edited./' a.txt && git commit -qam One -m 'It has a "
        "reason.' &&"
        "sed -i 's/ 10\\./ 10 edited./' b.txt c.txt && git commit -qam Two");
}

/* Commits what `command` does on main, and comes back. */
static inline void move_upstream(const char *command) {
    run("git checkout -q main && %s && git add -A && git commit -qm Upstream && git checkout -q "
        "topic",
        command);
}

static inline void collect_garbage(void) {
    run("rm -f .git/ORIG_HEAD && git reflog expire --expire=now --all && git gc -q --prune=now");
}

#define ADD "twain --review --add-note "
#define assert_refused(command, cause)                                                             \
    assert_contains(output_of(command " 2>&1 >/dev/null; test $? = 2"), cause)
