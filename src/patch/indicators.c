#include "patch/indicators.h"

#include "patch/colour.h"
#include "patch/parser.h"

#include <ctype.h>

enum { ENOUGH = 2 };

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

static bool adds_up_somehow(const Indicators *indicators) {
    for (size_t context = 0; context < INDICATORS; context++) {
        size_t second = (context + 1) % INDICATORS;
        size_t third = (context + 2) % INDICATORS;
        if (adds_up(indicators, context, second, third) ||
            adds_up(indicators, context, third, second))
            return true;
    }
    return false;
}

/* What follows a hunk that really is too short. */
static bool is_no_row(Slice text) {
    return text.len == 0 || text.ptr[0] == '\r' || slice_starts(text, "```") ||
           slice_starts(text, "</") || slice_starts(text, "*** ") || parser_marks_omission(text);
}

/* One line of prose would fill the place of one missing row, so a letter needs a witness. A small
 * one may also start a line of context that lost its blank. */
static void weigh(Indicators *indicators, unsigned char sign, bool is_coloured) {
    if (sign == ' ' || sign == '-' || sign == '+')
        indicators->evidence += indicators->is_capital;
    else
        indicators->evidence += is_coloured || ispunct(sign) ? ENOUGH : 1;
    indicators->is_capital = isupper(sign) || isdigit(sign);
}

bool indicators_take(Indicators *indicators, Slice line, Landmark landmark) {
    Slice text = slice_from(line, sgr_skip(line, 0));
    if (!indicators->has_started || indicators->is_refuted || slice_starts(text, "\\ "))
        return false;
    if (indicators->evidence == 0 && is_common_choice(indicators, text))
        return true;
    bool is_next = landmark != LANDMARK_NONE && slice_span(text, "-+") == 0;
    if (is_next || is_no_row(text)) {
        indicators->is_refuted = true;
        return is_next && indicators->is_capital && adds_up_somehow(indicators);
    }
    count(indicators, text.ptr[0], 1);
    weigh(indicators, (unsigned char)text.ptr[0], text.len < line.len);
    return !indicators->is_refuted && indicators->evidence >= ENOUGH && adds_up_somehow(indicators);
}
