/* Finds code that moved within one commit, across files and through re-indentation. */
#pragma once

#include "base/slice.h"
#include "base/vec.h"

typedef struct {
    uint32_t line, partner;
    uint16_t edits;        /* on a block's first lines: the places where its two ends differ */
    bool starts_block : 1; /* the first line of its block on this side */
    bool strays : 1;       /* from the indentation of its block, where that has a meaning */
    bool edited : 1;       /* its partner differs by more than the indentation of the whole block */
} MovedLine;

/* Both ends of every move, sorted by line. Release it with vec_free. */
typedef VEC(MovedLine) Moves;

typedef struct MoveFinder MoveFinder;

/* NULL when memory runs out. */
MoveFinder *move_finder_new(void);
void move_finder_free(MoveFinder *finder);
/* Forgets the lines, keeping the memory. */
void move_finder_reset(MoveFinder *finder);

/* Says that the lines to come are in another hunk, and whether their indentation has a meaning. */
void move_finder_enter(MoveFinder *finder, bool keeps_indentation);

/* Takes each removed and added line of a commit, in order, without its marker. `line` is its
 * index in the input, and `run` is any number that only the lines of its run share. The text is
 * not kept. False when memory runs out. */
bool move_finder_add(MoveFinder *finder, size_t line, size_t run, bool added, Slice text);

/* Replaces the contents of `out`. Reset the finder before adding more. False when memory runs
 * out. */
bool move_finder_finish(MoveFinder *finder, Moves *out);

/* The record of `line`, or NULL when it did not move. Takes NULL for no moves. */
const MovedLine *moves_find(const Moves *moves, size_t line);
