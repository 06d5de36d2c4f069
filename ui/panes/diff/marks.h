/* Places in a diff to come back to: those given a letter, and that before the last jump. */
#pragma once

#include "app/action.h"
#include "view/move/viewport.h"

/* It outlasts a change of width or layout. Zeroed, it is not set. */
typedef struct {
    BytePos top, cursor;
    Side side;
    size_t shift;
    bool is_set;
} Mark;

enum { LETTERED_MARKS = 52 };

typedef struct {
    Mark lettered[LETTERED_MARKS];
    Mark before_jump;
} Marks;

Mark mark_here(const DiffPane *diff);
/* Goes there. The second is itself a jump. */
void mark_restore(DiffPane *diff, Mark mark);
void mark_go(DiffPane *diff, Mark mark);
/* Does nothing unless `origin` is set, and the place is now another. */
void marks_note_jump(DiffPane *diff, const Mark *origin);
/* NULL unless `name` is one letter. */
Mark *marks_find(DiffPane *diff, Slice name);
