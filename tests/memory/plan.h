/* What the sweep tells the program's allocator, and hears back. It is a file that both map, so
 * that threads and forked children share one count. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#define PLAN_VARIABLE "FAILING_MALLOC_PLAN"
/* If this is set, SQLite always gets its memory. */
#define SPARE_SQLITE_VARIABLE "FAILING_MALLOC_SPARES_SQLITE"
/* If this names a file, the `frames` of every allocation are added to it, padded with zeros. */
#define CALLERS_VARIABLE "FAILING_MALLOC_CALLERS"

enum { PLAN_FRAMES = 24 };

typedef struct {
    size_t first, last; /* the allocations that fail, counted from 1 */
    atomic_size_t count;
    size_t frames[PLAN_FRAMES]; /* who asked for `first`, as offsets in the program */
    size_t frame_count;
} Plan;
