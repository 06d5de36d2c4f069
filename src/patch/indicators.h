/* Recognises a file that git wrote with --output-indicator-new, -old or -context. Its headers are a
 * unified diff's, but a hunk breaks off at the first other sign, and adds up only if counted by it.
 */
#pragma once

#include "patch/landmark.h"

enum { INDICATORS = 3 };

/* Zeroed for each file. */
typedef struct {
    size_t old_lines, new_lines; /* that its hunks' headers count */
    size_t signless_lines;       /* those headers, and no-newline markers */
    size_t counts[INDICATORS];   /* of the rows with each of the signs */
    char signs[INDICATORS];
    size_t evidence; /* that the lines since the break are no prose */
    bool is_capital; /* the latest line's sign is a capital or a digit */
    bool has_started, is_refuted;
} Indicators;

/* Where a hunk first breaks off: takes the rows that the file had until then. */
void indicators_start(Indicators *indicators, size_t context, size_t removed, size_t added);

/* Takes each line from there on, without its margin. True once they are shown to be rows. */
bool indicators_take(Indicators *indicators, Slice line, Landmark landmark);
