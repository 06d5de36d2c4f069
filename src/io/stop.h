/* Time, and calling off a wait. Whatever waits for a process or a lock takes a Stop. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Milliseconds on a clock that never goes back. */
int64_t now_ms(void);

/* Zeroed, it is never due. Any thread may raise it. */
typedef struct Stop {
    atomic_bool raised;
    int64_t deadline;         /* 0 for none */
    const struct Stop *outer; /* it is due when that is; or NULL */
} Stop;

/* How often a wait looks at its Stop. */
enum { STOP_CHECK_MS = 10 };

/* `stop` may be NULL. */
static inline bool stop_is_due(const Stop *stop) {
    for (; stop; stop = stop->outer)
        if (stop->raised || (stop->deadline > 0 && now_ms() >= stop->deadline))
            return true;
    return false;
}

/* Nanoseconds on the clock that stamps files. */
int64_t wall_ns(void);
