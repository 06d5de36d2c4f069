/* Compares two files or two trees, and writes a patch. */
#pragma once

#include "base/sink.h"
#include "diff/diff.h"

typedef struct {
    const char *path;
    const char *label; /* its name in the patch; NULL for the path */
    const Slice *text; /* what the caller has read from it already, as from a pipe; or NULL */
} Operand;

typedef struct {
    size_t context;
    SpaceMode space;
} CompareOptions;

/* The exit statuses of diff. */
typedef enum { COMPARE_SAME = 0, COMPARE_DIFFERENT = 1, COMPARE_TROUBLE = 2 } CompareResult;

/* Two files give a plain unified diff, and two trees give git's sections. A file against a folder
 * is compared with its namesake in that folder.
 *
 * The patch streams to `out`, and ends early if `out` refuses more. Each problem is one write to
 * `problems`, without a newline, and the comparison goes on. Both are only called on the caller's
 * thread. */
CompareResult compare_paths(Operand old_side, Operand new_side, CompareOptions options, Sink out,
                            Sink problems);
