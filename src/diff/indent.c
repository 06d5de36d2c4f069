/* The numbers are git's: any others would give other hunks. */
#include "diff/indent.h"

enum {
    BLANK = -1, /* the indent of a blank line, and of no line */
    TAB_STOP = 8,
    MOST_INDENT = 200,
    MOST_BLANKS = 20,
    MOST_SLIDE = 100,
};

/* Penalties for a boundary between two lines. */
enum {
    AT_FILE_START = 1,
    AT_FILE_END = 21,
    PER_BLANK = -30,
    PER_BLANK_AFTER = 6,
    DEEPER = -4,
    DEEPER_WITH_BLANKS = 10,
    SHALLOWER_OPENING = 24, /* as before an "else" */
    SHALLOWER_CLOSING = 23,
    SHALLOWER_WITH_BLANKS = 17,
    MORE_INDENTED = 60, /* for whichever of two places has the greater indents */
};

typedef struct {
    int indent, penalty;
} Score;

/* The nearest line with text, in one direction. */
typedef struct {
    int indent, blanks;
} Neighbour;

static int indent_of(Slice line) {
    int indent = 0;
    for (size_t i = 0; i < line.len; i++) {
        if (!is_white(line.ptr[i]))
            return indent;
        indent += line.ptr[i] == '\t' ? TAB_STOP - indent % TAB_STOP : line.ptr[i] == ' ';
        if (indent >= MOST_INDENT)
            return MOST_INDENT;
    }
    return BLANK;
}

static Neighbour neighbour_of(const Lines *lines, size_t line, ptrdiff_t step) {
    int blanks = 0;
    for (ptrdiff_t at = (ptrdiff_t)line + step; at >= 0 && (size_t)at < lines->count; at += step) {
        int indent = indent_of(lines_at(lines, (size_t)at));
        if (indent != BLANK)
            return (Neighbour){indent, blanks};
        if (++blanks == MOST_BLANKS)
            return (Neighbour){0, blanks};
    }
    return (Neighbour){BLANK, blanks};
}

static int step_penalty(int before, int indent, int beyond, bool blanks) {
    if (before == BLANK || indent == BLANK || indent == before)
        return 0;
    if (indent > before)
        return blanks ? DEEPER_WITH_BLANKS : DEEPER;
    if (blanks)
        return SHALLOWER_WITH_BLANKS;
    return beyond > indent ? SHALLOWER_OPENING : SHALLOWER_CLOSING;
}

/* Adds the score of the boundary just above `line`. */
static void score_boundary(const Lines *lines, size_t line, Score *score) {
    Neighbour before = neighbour_of(lines, line, -1);
    Neighbour beyond = neighbour_of(lines, line, 1);
    int own = line < lines->count ? indent_of(lines_at(lines, line)) : BLANK;
    int indent = own == BLANK ? beyond.indent : own;
    int blanks_after = own == BLANK ? 1 + beyond.blanks : 0;
    int blanks = before.blanks + blanks_after;
    score->indent += indent;
    score->penalty += (line == 0 ? AT_FILE_START : 0) + (line == lines->count ? AT_FILE_END : 0) +
                      PER_BLANK * blanks + PER_BLANK_AFTER * blanks_after +
                      step_penalty(before.indent, indent, beyond.indent, blanks > 0);
}

static bool is_worse(Score a, Score b) {
    int deeper = (a.indent > b.indent) - (a.indent < b.indent);
    return MORE_INDENTED * deeper + a.penalty - b.penalty > 0;
}

size_t indent_best_end(const Lines *lines, size_t size, size_t highest, size_t lowest) {
    size_t first = max_size(highest, sub_size(lowest, min_size(size + 1, MOST_SLIDE)));
    size_t best = first;
    Score best_score = {0};
    for (size_t end = first; end <= lowest; end++) {
        Score score = {0};
        score_boundary(lines, end - size, &score);
        score_boundary(lines, end, &score);
        if (end == first || !is_worse(score, best_score)) {
            best = end;
            best_score = score;
        }
    }
    return best;
}
