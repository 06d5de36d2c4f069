/* The places where a change that was reviewed conflicts with upstream's. */
#pragma once

#include "base/buffer.h"
#include "base/vec.h"

typedef enum {
    COLLISION_OF_LINES,
    COLLISION_WITHOUT_LINES,
    COLLISION_UPSTREAM_DELETED,
    COLLISION_AUTHOR_DELETED,
} CollisionKind;

/* Owns its parts. Only one of lines has more than a path. */
typedef struct {
    char *path;
    CollisionKind kind;
    size_t line;  /* where `now` starts */
    size_t under; /* the line that the diff's change there ends with or follows; 0 for the top */
    Buffer upstream, reviewed, now;
} Collision;

typedef VEC(Collision) Collisions;

void collisions_free(Collisions *conflicts);
/* NULL when memory runs out. Valid until the next is added. */
Collision *collisions_add(Collisions *conflicts, const char *path);
/* By path, and then by line. */
void collisions_sort(Collisions *conflicts);
/* The indexes, in a sorted list, of those in one file. */
Span collisions_in(const Collisions *conflicts, Slice path);
/* What happened, for one that has no lines; else NULL. */
const char *collision_words(const Collision *collision);
