#include "diff/prune.h"

enum {
    REACH = 100,              /* lines looked at on each side of a common line */
    UNMATCHED_PER_COMMON = 3, /* above this ratio, a common line is stranded */
};

typedef struct {
    Sequence side;
    const uint16_t *tally; /* of the other text */
    size_t common;         /* the count from which a line is common */
} Pruning;

static bool is_unmatched(const Pruning *pruning, size_t line) {
    return pruning->tally[pruning->side.ids[line]] == 0;
}

static bool is_ordinary(const Pruning *pruning, size_t line) {
    size_t count = pruning->tally[pruning->side.ids[line]];
    return count > 0 && count < pruning->common;
}

/* Every line of `run` is unmatched or common. The counts slide along, to keep this linear. */
static void prune_run(const Pruning *pruning, Span run) {
    size_t behind = 0;
    size_t ahead = 0;
    Span window = {run.start, run.start};
    for (size_t line = run.start; line < run.end; line++) {
        for (; window.end < min_size(line + REACH + 1, run.end); window.end++)
            ahead += is_unmatched(pruning, window.end);
        if (line - window.start > REACH)
            behind -= is_unmatched(pruning, window.start++);
        if (is_unmatched(pruning, line)) {
            pruning->side.changed[line] = true;
            ahead--;
            behind++;
        } else if (behind > 0 && ahead > 0) {
            /* The line itself counts once for each direction. */
            size_t common = window.end - window.start - behind - ahead + 1;
            pruning->side.changed[line] = behind + ahead > UNMATCHED_PER_COMMON * common;
        }
    }
}

/* The lines around `line`, within `range`, up to the nearest ordinary ones. */
static Span run_around(const Pruning *pruning, Span range, size_t line) {
    Span run = {line, line + 1};
    while (run.start > range.start && !is_ordinary(pruning, run.start - 1))
        run.start--;
    while (run.end < range.end && !is_ordinary(pruning, run.end))
        run.end++;
    return run;
}

size_t prune_lines(Sequence side, Span range, Interned *own, const Interned *other) {
    Pruning pruning = {side, other->tally, min_size(rough_root(side.count), INTERN_MOST_COUNTED)};
    for (size_t line = range.start; line < range.end; line++)
        if (is_unmatched(&pruning, line)) {
            Span run = run_around(&pruning, range, line);
            prune_run(&pruning, run);
            line = run.end;
        }
    size_t kept = 0;
    for (size_t line = range.start; line < range.end; line++) {
        own->ids[kept] = own->ids[line];
        kept += !side.changed[line];
    }
    return kept;
}

void prune_restore(Sequence side, Span range, Sequence survivors) {
    const bool *verdict = survivors.changed;
    for (size_t line = range.start; line < range.end; line++)
        if (!side.changed[line])
            side.changed[line] = *verdict++;
}
