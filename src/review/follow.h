/* Following notes from the version they keep to another. */
#pragma once

#include "review/align.h"
#include "review/placement.h"

typedef struct {
    Page old;
    const Page *new;
    bool aligned; /* both are whole, or are the same excerpt; else each line is sought alone */
    Alignment alignment;
} Follower;

/* Borrows `new`. Both return false when memory runs out; release the follower regardless. */
bool follower_init(Follower *follower, Version kept, const Page *new);
/* Sets the state and place of `placed`, whose note keeps the follower's version. */
bool follow_note(const Follower *follower, PlacedNote *placed);
void follower_free(Follower *follower);
