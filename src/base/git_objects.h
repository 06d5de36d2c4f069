/* The ids and modes by which git and its diffs name a file. */
#pragma once

enum {
    GIT_SHORTEST_ID = 4,
    GIT_SHORT_ID = 7, /* as git abbreviates by default */
    GIT_LONGEST_ID = 64,
    GIT_ID_BYTES = GIT_LONGEST_ID + 1,
};

enum {
    GIT_TYPE_BITS = 0170000,
    GIT_FILE = 0100644,
    GIT_PROGRAM = 0100755,
    GIT_LINK = 0120000,
    GIT_SUBMODULE = 0160000,
};
