#include "patch/indicators.h"

#include "patch/colour.h"

static void count(Indicators *indicators, char sign, size_t rows) {
    size_t i = 0;
    while (i < INDICATORS && indicators->counts[i] > 0 && indicators->signs[i] != sign)
        i++;
    if (i < INDICATORS) {
        indicators->signs[i] = sign;
        indicators->counts[i] += rows;
    }
    indicators->is_refuted |= i == INDICATORS && rows > 0;
}

void indicators_start(Indicators *indicators, size_t context, size_t removed, size_t added) {
    indicators->has_started = true;
    count(indicators, ' ', context);
    count(indicators, '-', removed);
    count(indicators, '+', added);
}

static bool may_mark(const Indicators *indicators, size_t i, char usual) {
    char sign = indicators->signs[i];
    return indicators->counts[i] == 0 || sign == usual ||
           (sign != ' ' && sign != '-' && sign != '+');
}

/* Removed and added rows may share one sign, which is then at `old`. */
static bool adds_up(const Indicators *indicators, size_t context, size_t old, size_t new) {
    const size_t *counts = indicators->counts;
    if (!may_mark(indicators, context, ' ') || !may_mark(indicators, old, '-') ||
        !may_mark(indicators, new, '+') || counts[old] + counts[new] == 0)
        return false;
    if (counts[new] == 0 && indicators->signs[old] != '-')
        return 2 * counts[context] + counts[old] == indicators->old_lines + indicators->new_lines &&
               counts[context] <= min_size(indicators->old_lines, indicators->new_lines);
    return counts[context] + counts[old] == indicators->old_lines &&
           counts[context] + counts[new] == indicators->new_lines;
}

/* These need not wait for the end of the hunk, which may be cut off: angles, and blanks only. */
static bool is_common_choice(const Indicators *indicators, Slice line) {
    return slice_starts(line, ">") || (slice_starts(line, "<") && !slice_starts(line, "</")) ||
           (slice_starts(line, " ") && indicators->signs[0] == ' ' && indicators->counts[1] == 0);
}

bool indicators_take(Indicators *indicators, Slice line) {
    line = slice_from(line, sgr_skip(line, 0));
    if (!indicators->has_started || indicators->is_refuted || slice_starts(line, "\\ "))
        return false;
    bool is_first = !indicators->has_taken;
    indicators->has_taken = true;
    if (is_first && is_common_choice(indicators, line))
        return true;
    count(indicators, (char)(line.len == 0 || line.ptr[0] == '\r' ? ' ' : line.ptr[0]), 1);
    for (size_t context = 0; context < INDICATORS && !indicators->is_refuted; context++) {
        size_t second = (context + 1) % INDICATORS;
        size_t third = (context + 2) % INDICATORS;
        if (adds_up(indicators, context, second, third) ||
            adds_up(indicators, context, third, second))
            return true;
    }
    return false;
}
