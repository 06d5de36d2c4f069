#include "review/excerpt.h"

/* Weights are in bytes of words. */
enum {
    MOST_MISSES = 4, /* unlike lines passed in each direction; each halves what follows */
    UNIT = 1 << MOST_MISSES,
    DISTINCTIVE = 16,   /* more than "return NULL;" has: unlikely to be met by chance */
    HEAVIEST_LINE = 32, /* so that one long changed line does not outvote its neighbours */
    CONVINCING = 48,    /* enough, whatever else differs */
};

/* What speaks for one line being another, in UNITs. */
typedef struct {
    size_t agreed, disputed;
    size_t unbroken; /* the part of `agreed` that no unlike line separates from them */
    size_t lines;    /* that agree and have words */
} Evidence;

static size_t line_weight(const PageLine *line) {
    return UNIT * (min_size(line->weight, HEAVIEST_LINE) + 1);
}

static void agree(Evidence *evidence, const PageLine *line, size_t misses) {
    evidence->agreed += line_weight(line) >> misses;
    evidence->unbroken += misses ? 0 : line_weight(line);
    evidence->lines += line->weight > 0;
}

static Evidence weigh(const Page *old, size_t old_line, const Page *new, size_t new_line) {
    Evidence evidence = {0};
    if (old->lines.at[old_line].key == new->lines.at[new_line].key)
        agree(&evidence, &old->lines.at[old_line], 0);
    for (int step = -1; step <= 1; step += 2) {
        size_t misses = 0;
        for (int distance = 1; distance <= EXCERPT_REACH && misses < MOST_MISSES; distance++) {
            size_t from = old_line + (size_t)(step * distance);
            size_t to = new_line + (size_t)(step * distance);
            if (!page_is_unbroken(old, old_line, from) || !page_is_unbroken(new, new_line, to))
                break;
            if (old->lines.at[from].key == new->lines.at[to].key)
                agree(&evidence, &old->lines.at[from], misses);
            else
                evidence.disputed += line_weight(&old->lines.at[from]) >> misses++;
        }
    }
    return evidence;
}

static size_t lines_apart(const Page *old, size_t old_line, const Page *new, size_t new_line) {
    size_t a = old->lines.at[old_line].number;
    size_t b = new->lines.at[new_line].number;
    return max_size(a, b) - min_size(a, b);
}

static bool is_vouched_for(const Page *old, size_t old_line, const Page *new, size_t new_line) {
    Evidence evidence = weigh(old, old_line, new, new_line);
    bool stayed = lines_apart(old, old_line, new, new_line) == 0;
    bool enough = evidence.agreed > DISTINCTIVE * UNIT || evidence.lines + stayed >= 2;
    return evidence.agreed > CONVINCING * UNIT || (enough && evidence.agreed >= evidence.disputed);
}

/* The line of `new` with most evidence so far; of equals, the nearest by number, then the first. */
typedef struct {
    const Page *old, *new;
    size_t line, best, most;
} Contest;

static void enter(Contest *contest, size_t index) {
    size_t agreed = weigh(contest->old, contest->line, contest->new, index).agreed;
    size_t apart = lines_apart(contest->old, contest->line, contest->new, index);
    size_t least = lines_apart(contest->old, contest->line, contest->new, contest->best);
    if (agreed > contest->most ||
        (agreed == contest->most && (apart < least || (apart == least && index < contest->best)))) {
        contest->best = index;
        contest->most = agreed;
    }
}

/* An old line near the one that is sought, and the new lines that are like it. */
typedef struct {
    size_t line;
    Span likes;
} Clue;

static int by_rarity(const void *a, const void *b) {
    size_t left = ((const Clue *)a)->likes.end - ((const Clue *)a)->likes.start;
    size_t right = ((const Clue *)b)->likes.end - ((const Clue *)b)->likes.start;
    return (left > right) - (left < right);
}

/* Only a line that some clue points at has any evidence. The rare clues go first, and the search
 * ends when all that are left could not together match the best. */
static void enter_by_clues(Contest *contest) {
    const Page *old = contest->old;
    const Page *new = contest->new;
    Clue clues[2 * EXCERPT_REACH + 1];
    PageLines around = excerpt_around(old, contest->line);
    size_t left = 0;
    for (size_t i = 0; i < around.len; i++) {
        clues[i] =
            (Clue){(size_t)(around.at - old->lines.at) + i, page_with_key(new, around.at[i].key)};
        left += line_weight(&around.at[i]);
    }
    qsort(clues, around.len, sizeof *clues, by_rarity);
    size_t nearest = page_nearest(new, old->lines.at[contest->line].number);
    enter(contest, sub_size(nearest, 1));
    enter(contest, nearest);
    for (size_t i = 0; i < around.len && left >= contest->most; i++) {
        for (size_t k = clues[i].likes.start; k < clues[i].likes.end; k++) {
            size_t shifted = new->by_key.at[k].index + contest->line;
            size_t index = shifted - clues[i].line;
            if (shifted >= clues[i].line && index < new->lines.len &&index != contest->best)
                enter(contest, index);
        }
        left -= line_weight(&old->lines.at[clues[i].line]);
    }
}

/* Whether all around the line is as it was, at the same numbers. No other line can then beat it. */
static bool has_stayed(const Page *old, size_t line, const Page *new, size_t there) {
    PageLines around = excerpt_around(old, line);
    size_t all = 0;
    for (size_t i = 0; i < around.len; i++)
        all += line_weight(&around.at[i]);
    return weigh(old, line, new, there).agreed == all;
}

static size_t best_line(const Page *old, size_t line, const Page *new) {
    size_t there = page_find(new, old->lines.at[line].number);
    if (there != NONE && has_stayed(old, line, new, there))
        return there;
    Contest contest = {old, new, line, 0, weigh(old, line, new, 0).agreed};
    if (new->by_key.len > 0)
        enter_by_clues(&contest);
    for (size_t i = 1; new->by_key.len == 0 && i < new->lines.len; i++)
        enter(&contest, i);
    return contest.best;
}

LineGuess excerpt_find(const Page *old, size_t line, const Page *new) {
    const PageLine *wanted = &old->lines.at[line];
    size_t found = best_line(old, line, new);
    if (!is_vouched_for(old, line, new, found)) {
        bool telling = wanted->weight >= DISTINCTIVE && page_only_line(old, wanted->key) == line;
        found = telling ? page_only_line(new, wanted->key) : NONE;
        return (LineGuess){found == NONE ? page_find(new, wanted->number) : found, found != NONE};
    }
    /* Repeated code: what was found may be the image of another old line. */
    size_t back = best_line(new, found, old);
    bool alike = new->lines.at[found].key == wanted->key;
    if (lines_apart(old, back, old, line) > EXCERPT_REACH ||
        (back != line && alike && old->lines.at[back].key == wanted->key))
        return (LineGuess){NONE, false};
    Evidence evidence = weigh(old, line, new, found);
    return (LineGuess){found, alike && 2 * evidence.unbroken >= evidence.agreed};
}

bool excerpt_confirms(const Page *old, size_t old_line, const Page *new, size_t new_line) {
    size_t weight = old->lines.at[old_line].weight;
    return weight >= DISTINCTIVE || is_vouched_for(old, old_line, new, new_line) ||
           (weight > 0 && lines_apart(old, old_line, new, new_line) == 0);
}

PageLines excerpt_around(const Page *page, size_t line) {
    size_t first = line;
    size_t last = line;
    while (line - first < EXCERPT_REACH && page_is_unbroken(page, first - 1, line))
        first--;
    while (last - line < EXCERPT_REACH && page_is_unbroken(page, line, last + 1))
        last++;
    return (PageLines){page->lines.at + first, last - first + 1};
}
