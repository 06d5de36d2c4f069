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

/* The line of `new` with most evidence; of equals, the nearest by number. */
static size_t best_line(const Page *old, size_t line, const Page *new) {
    size_t best = 0;
    size_t most = 0;
    for (size_t i = 0; i < new->lines.len; i++) {
        size_t agreed = weigh(old, line, new, i).agreed;
        if (agreed > most || (agreed == most &&
                              lines_apart(old, line, new, i) < lines_apart(old, line, new, best))) {
            best = i;
            most = agreed;
        }
    }
    return best;
}

/* The one line of `page` with that key, or NONE. */
static size_t only_line(const Page *page, uint64_t key) {
    size_t found = NONE;
    for (size_t i = 0; i < page->lines.len; i++) {
        if (page->lines.at[i].key != key)
            continue;
        if (found != NONE)
            return NONE;
        found = i;
    }
    return found;
}

LineGuess excerpt_find(const Page *old, size_t line, const Page *new) {
    const PageLine *wanted = &old->lines.at[line];
    size_t found = best_line(old, line, new);
    if (!is_vouched_for(old, line, new, found)) {
        bool telling = wanted->weight >= DISTINCTIVE && only_line(old, wanted->key) == line;
        found = telling ? only_line(new, wanted->key) : NONE;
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
