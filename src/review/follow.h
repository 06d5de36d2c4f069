/* Following notes from the version they keep to another. */
#pragma once

#include "review/align.h"
#include "review/sightings.h"

typedef struct {
    Page old;
    const Page *new;
    Alignment alignment; /* of the whole pages; unused if either is partial */
} Follower;

/* Borrows `new`. Both return false when memory runs out; release the follower regardless. */
bool follower_init(Follower *follower, Version kept, const Page *new);
/* Sets the state and place of `sighting`, whose note keeps the follower's version. */
bool follow_note(const Follower *follower, Sighting *sighting);
void follower_free(Follower *follower);
