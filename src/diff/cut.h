/* Where to cut a box of the edit graph in two, so that the script is the one git finds.
 *
 * A point (x, y) has consumed x old items and y new ones, and lies on diagonal x - y. Two frontiers
 * spread from opposite corners of a box, one edit a round, and the box is cut where they meet. If
 * that takes too long, it is cut where one of them has got far. A snake is a run of matches, which
 * is free. */
#pragma once

#include "diff/sequence.h"

#define COST_UNKNOWN INT32_MAX

typedef struct {
    int32_t x, y;
} Point;

typedef struct {
    Point from, to;
    int32_t cost; /* at most this many edits cross it. If that is known, no shortcut is taken */
} Box;

/* At most one of the two parts has an unknown cost, and then so had the whole. */
typedef struct {
    Box before, after;
} Cut;

/* Owns its copies of the ids, and never changes, so threads may share it. */
typedef struct {
    const uint32_t *old_ids, *new_ids; /* with readable margins */
    int32_t cap;                       /* the most rounds that a box gets */
    uint32_t *storage;
} Graph;

/* False when memory runs out. */
bool graph_init(Graph *graph, Sequence old_side, Sequence new_side);
void graph_free(Graph *graph);
/* The box without the matches at its corners. */
Box graph_trim(const Graph *graph, Box box);

typedef struct Bisector Bisector;

/* Borrows `graph`; release it with free. NULL when memory runs out. After `patience` steps in boxes
 * of unknown cost, it settles for rougher cuts of them. */
Bisector *bisector_create(const Graph *graph, uint64_t patience);
/* `box` is trimmed, and has items on both sides. It is quicker for a box of unknown cost that comes
 * straight after the one that it was cut from. */
Cut bisector_cut(Bisector *bisector, Box box);
