/* Going to a line of a commit that has just been opened, as soon as that line has been read. */
#pragma once

#include "app/action.h"
#include "base/buffer.h"

/* Zeroed, it is nowhere. Owns its buffers. */
typedef struct {
    Buffer path;
    size_t number; /* in the new file; with 0, the first added line that is `text` */
    Buffer text;
    bool is_wanted;
} Landing;

/* Takes `landing`, and empties it. */
void landing_start(DiffPane *diff, Landing *landing);
void landing_free(Landing *landing);
