/* What callers say to a pager that they take for less. */
#pragma once

#include "base/slice.h"

enum { WIDEST_TAB = 32 }; /* also for --tabs */

typedef enum { OPEN_AT_TOP, OPEN_AT_LINE, OPEN_AT_END, OPEN_FOLLOWING, OPEN_AT_MATCH } OpeningKind;

/* Where the viewer starts. Borrows the pattern. */
typedef struct {
    OpeningKind kind;
    size_t line;
    Slice pattern;
} Opening;

/* False, changing nothing, unless `word` is "+G", "+F", "+LINE" or "+/pattern". */
bool opening_read(Slice word, Opening *opening);

/* The options in $LESS that twain follows. */
typedef struct {
    bool chops, numbers, ignores_case;
    size_t tab_width; /* 0 if it gives none */
    Opening opening;
} LessHabits;

/* Whatever else it holds is passed over. The result borrows from it. */
LessHabits less_habits_read(Slice variable);
