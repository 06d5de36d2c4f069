#include "words/moves.h"

#include "base/hash.h"
#include "base/sorted.h"
#include "words/tokens.h"

/* A line's weight is its letters and digits: braces and blank lines weigh nothing. */
enum {
    HEAVIEST_LINE = 48,   /* a line of this weight is a move even alone */
    LEAST_PAIR = 32,      /* the weight that two lines need */
    LEAST_BLOCK = 20,     /* and three or more */
    BOILERPLATE_USES = 6, /* a line that a commit changes this often says little */
    BOILERPLATE_DISCOUNT = 4,
    LONGEST_GAP = 8,  /* lines edited, added or dropped in one place inside a block */
    LEAST_RESUME = 8, /* the weight of equal lines that carries a block over a gap */
    END_BYTES = 8,    /* kept from each end of a line, to tell whether an edit resembles it */
    LEAST_LIKENESS = 4,
    MOST_CANDIDATES = 8,
    TRIAL_LINES = 32,     /* candidates are compared over this many lines */
    STEPS_PER_LINE = 256, /* keeps the search linear whatever the text */
};

typedef enum { FREE, IN_PLACE, MOVED } LineRole;

typedef struct {
    uint64_t hash; /* of the text without the white space at its ends */
    char head[END_BYTES], tail[END_BYTES];
    uint32_t line, run;
    uint32_t stretch; /* shared by neighbouring lines of one side */
    uint32_t slot, next_alike;
    uint32_t partner;
    uint32_t hunk;
    uint32_t indent; /* a tab outweighs any spaces, since they never stand for each other */
    uint16_t ending; /* a hash of the white space at its end */
    uint16_t edits;
    uint8_t weight, role;
    bool added, blank, starts_block, keeps_indentation, strays, edited;
} Entry;

typedef struct {
    uint32_t first; /* a removed entry; the others follow through next_alike */
    uint32_t removed, added;
} Slot;

typedef struct {
    uint32_t from, to;
} Pair;

/* Entry 0 is a fence, so index 0 also means no entry. */
struct MoveFinder {
    VEC(Entry) entries;
    VEC(Slot) slots;
    VEC(Pair) block;
    size_t steps;
    uint32_t hunk;
    bool keeps_indentation;
};

MoveFinder *move_finder_new(void) {
    return calloc(1, sizeof(MoveFinder));
}

void move_finder_free(MoveFinder *finder) {
    if (!finder)
        return;
    vec_free(&finder->entries);
    vec_free(&finder->slots);
    vec_free(&finder->block);
    free(finder);
}

void move_finder_reset(MoveFinder *finder) {
    finder->entries.len = 0;
    finder->keeps_indentation = false;
}

void move_finder_enter(MoveFinder *finder, bool keeps_indentation) {
    finder->hunk++;
    finder->keeps_indentation = keeps_indentation;
}

static bool add_fence(MoveFinder *finder) {
    return vec_push(&finder->entries, (Entry){.role = IN_PLACE});
}

static void measure_margins(Entry *entry, Slice line, Slice text) {
    const char *end = line.ptr + line.len;
    for (const char *at = line.ptr; at < text.ptr; at++)
        entry->indent += *at == '\t' ? 1 << 16 : 1;
    for (const char *at = text.ptr + text.len; at < end; at++)
        entry->ending = (uint16_t)(entry->ending * 37 + *at);
}

bool move_finder_add(MoveFinder *finder, size_t line, size_t run, bool added, Slice text) {
    if (finder->entries.len == 0 && !add_fence(finder))
        return false;
    const Entry *last = vec_last(&finder->entries);
    bool continues = last->stretch > 0 && last->line + 1 == line && last->added == added;
    Slice whole = text;
    text = slice_trim(text);
    Entry entry = {
        .hash = hash_bytes(text),
        .line = (uint32_t)line,
        .run = (uint32_t)run,
        .stretch = last->stretch + !continues,
        .weight = (uint8_t)count_letters(text, HEAVIEST_LINE),
        .added = added,
        .blank = text.len == 0,
        .hunk = finder->hunk,
        .keeps_indentation = finder->keeps_indentation,
    };
    if (!entry.blank)
        measure_margins(&entry, whole, text);
    for (size_t i = 0; i < min_size(text.len, END_BYTES); i++) {
        entry.head[i] = text.ptr[i];
        entry.tail[i] = text.ptr[text.len - 1 - i];
    }
    return vec_push(&finder->entries, entry);
}

/* Groups the free removed lines by text, and with `by_run` by run too, and gives each added line
 * its group. The slot after the table is for lines that have none. */
static bool group_lines(MoveFinder *finder, bool by_run) {
    Entry *entries = finder->entries.at;
    size_t size = 16;
    while (size < 2 * finder->entries.len)
        size *= 2;
    if (!vec_reserve(&finder->slots, size + 1))
        return false;
    Slot *slots = memset(finder->slots.at, 0, (size + 1) * sizeof *slots);
    for (int added = 0; added <= 1; added++) {
        for (size_t i = finder->entries.len; i-- > 0;) {
            Entry *entry = &entries[i];
            if (entry->added != added || entry->role != FREE || entry->weight == 0)
                continue;
            size_t at = (entry->hash + (by_run ? entry->run * 0x9E3779B1U : 0)) & (size - 1);
            for (; slots[at].first && finder->steps > 0; at = (at + 1) & (size - 1)) {
                const Entry *other = &entries[slots[at].first];
                if (other->hash == entry->hash && (!by_run || other->run == entry->run))
                    break;
                finder->steps--;
            }
            entry->slot = (uint32_t)(slots[at].first || !added ? at : size);
            if (added) {
                slots[entry->slot].added++;
            } else {
                entry->next_alike = slots[at].first;
                slots[at].first = (uint32_t)i;
                slots[at].removed++;
            }
        }
    }
    return true;
}

/* Walks both sides of a block in one direction. */
typedef struct {
    MoveFinder *finder;
    Pair at;
    int step;
} Walk;

/* The free line `distance` lines on from `origin` in its stretch, or 0. */
static uint32_t line_after(const Walk *walk, uint32_t origin, size_t distance) {
    const MoveFinder *finder = walk->finder;
    size_t at = walk->step > 0 ? origin + distance : sub_size(origin, distance);
    bool usable = at < finder->entries.len && finder->entries.at[at].role == FREE &&
                  finder->entries.at[at].stretch == finder->entries.at[origin].stretch;
    return usable ? (uint32_t)at : 0;
}

static Pair pair_after(const Walk *walk, size_t from, size_t to) {
    return (Pair){line_after(walk, walk->at.from, from), line_after(walk, walk->at.to, to)};
}

static bool is_equal(MoveFinder *finder, Pair pair) {
    finder->steps = sub_size(finder->steps, 1);
    return pair.from && pair.to &&
           finder->entries.at[pair.from].hash == finder->entries.at[pair.to].hash;
}

/* The weight of the equal lines that start at these distances. */
static size_t equal_weight(const Walk *walk, size_t from, size_t to, size_t most_lines) {
    size_t weight = 0;
    Pair pair;
    for (size_t i = 0;
         i < most_lines && is_equal(walk->finder, pair = pair_after(walk, from + i, to + i)); i++)
        weight += walk->finder->entries.at[pair.to].weight;
    return weight;
}

static size_t likeness(const MoveFinder *finder, Pair pair) {
    const Entry *a = &finder->entries.at[pair.from];
    const Entry *b = &finder->entries.at[pair.to];
    size_t head = 0;
    size_t tail = 0;
    while (head < END_BYTES && a->head[head] && a->head[head] == b->head[head])
        head++;
    while (tail < END_BYTES && a->tail[tail] && a->tail[tail] == b->tail[tail])
        tail++;
    return head + tail;
}

/* Whether the block goes on at these distances. One edited line may be followed by a mere brace. */
static bool resumes(const Walk *walk, size_t from, size_t to) {
    if (!is_equal(walk->finder, pair_after(walk, from, to)))
        return false;
    if (from == 2 && to == 2 && likeness(walk->finder, pair_after(walk, 1, 1)) >= END_BYTES)
        return true;
    return equal_weight(walk, from, to, LONGEST_GAP) >= LEAST_RESUME;
}

static size_t lines_within_gap(const Walk *walk, uint32_t origin) {
    size_t count = 0;
    while (count <= LONGEST_GAP && line_after(walk, origin, count + 1))
        count++;
    return count;
}

/* Finds the distances to the nearest pair at which the block goes on. */
static bool find_next(const Walk *walk, size_t *from, size_t *to) {
    *from = *to = 1;
    if (is_equal(walk->finder, pair_after(walk, 1, 1)))
        return true;
    size_t from_room = lines_within_gap(walk, walk->at.from);
    size_t to_room = lines_within_gap(walk, walk->at.to);
    for (size_t sum = 3; sum <= from_room + to_room; sum++)
        for (*from = max_size(1, sub_size(sum, to_room)); *from < sum && *from <= from_room;
             ++*from)
            if (resumes(walk, *from, *to = sum - *from))
                return true;
    return false;
}

static void take(MoveFinder *finder, Pair pair) {
    finder->block.at[finder->block.len++] = pair;
}

/* Pairs each line on the shorter side of a gap, which ends at these distances, with the one most
 * like it. One line in the place of one other needs no likeness. */
static void take_edits(const Walk *walk, size_t from_end, size_t to_end) {
    MoveFinder *finder = walk->finder;
    for (size_t from = 1, to = 1; from < from_end && to < to_end; from++, to++) {
        size_t spare_from = sub_size(from_end - from, to_end - to);
        size_t spare_to = sub_size(to_end - to, from_end - from);
        size_t best = 0;
        size_t passed = 0;
        for (size_t i = 0; i <= spare_from + spare_to; i++) {
            size_t like = likeness(finder, pair_after(walk, from + min_size(i, spare_from),
                                                      to + min_size(i, spare_to)));
            passed = like > best && like >= LEAST_LIKENESS ? i : passed;
            best = max_size(best, like);
        }
        from += min_size(passed, spare_from);
        to += min_size(passed, spare_to);
        Pair pair = pair_after(walk, from, to);
        if (finder->entries.at[pair.from].blank == finder->entries.at[pair.to].blank &&
            (best >= LEAST_LIKENESS || (from_end == 2 && to_end == 2)))
            take(finder, pair);
    }
}

static void grow(MoveFinder *finder, Pair seed, int step) {
    Walk walk = {finder, seed, step};
    size_t end = finder->block.len;
    for (size_t from, to; find_next(&walk, &from, &to);) {
        take_edits(&walk, from, to);
        walk.at = pair_after(&walk, from, to);
        take(finder, walk.at);
        if (!finder->entries.at[walk.at.to].blank)
            end = finder->block.len;
    }
    finder->block.len = end;
}

static bool is_substantial(const MoveFinder *finder) {
    size_t weight = 0;
    size_t lines = 0;
    size_t worded = 0;
    for (size_t i = 0; i < finder->block.len; i++) {
        const Entry *from = &finder->entries.at[finder->block.at[i].from];
        lines += !from->blank;
        if (from->weight == 0 || from->hash != finder->entries.at[finder->block.at[i].to].hash)
            continue;
        const Slot *slot = &finder->slots.at[from->slot];
        bool common = slot->removed + slot->added >= BOILERPLATE_USES;
        weight += common ? max_size(1, from->weight / BOILERPLATE_DISCOUNT) : from->weight;
        worded++;
    }
    return weight >= (worded < 2 ? HEAVIEST_LINE : lines < 3 ? LEAST_PAIR : LEAST_BLOCK);
}

/* The free removed line, equal to `to`, with the most equal text around it; or 0. */
static uint32_t best_source(MoveFinder *finder, uint32_t to, LineRole role) {
    Entry *entries = finder->entries.at;
    uint32_t best = 0;
    size_t best_weight = 0;
    uint32_t *next = &finder->slots.at[entries[to].slot].first;
    for (size_t tried = 0; *next && tried < MOST_CANDIDATES;) {
        uint32_t from = *next;
        if (entries[from].role != FREE) {
            *next = entries[from].next_alike;
            continue;
        }
        next = &entries[from].next_alike;
        tried++;
        if (role == MOVED && entries[from].run == entries[to].run)
            continue;
        size_t weight = equal_weight(&(Walk){finder, {from, to}, 1}, 0, 0, TRIAL_LINES) +
                        equal_weight(&(Walk){finder, {from, to}, -1}, 1, 1, TRIAL_LINES);
        if (weight > best_weight) {
            best = from;
            best_weight = weight;
        }
    }
    return best;
}

static uint32_t shift_of(const MoveFinder *finder, Pair pair) {
    return finder->entries.at[pair.to].indent - finder->entries.at[pair.from].indent;
}

/* The change of indentation that most of the block shares, by Boyer and Moore's vote. Within one
 * hunk, such a change is no part of a move: it is the edit. */
static uint32_t common_shift(const MoveFinder *finder) {
    const Entry *entries = finder->entries.at;
    uint32_t shift = 0;
    size_t votes = 0;
    for (size_t i = 0; i < finder->block.len; i++) {
        Pair pair = finder->block.at[i];
        if (entries[pair.from].blank || entries[pair.from].hunk == entries[pair.to].hunk)
            continue;
        shift = votes == 0 ? shift_of(finder, pair) : shift;
        votes = shift == shift_of(finder, pair) ? votes + 1 : votes - 1;
    }
    return shift;
}

static int compare_pairs(const void *a, const void *b) {
    return (((const Pair *)a)->to > ((const Pair *)b)->to) -
           (((const Pair *)a)->to < ((const Pair *)b)->to);
}

/* Neighbouring lines that were edited, added or dropped are one edit. */
static void find_edits(MoveFinder *finder) {
    Entry *entries = finder->entries.at;
    Pair *block = finder->block.at;
    qsort(block, finder->block.len, sizeof *block, compare_pairs);
    uint32_t shift = common_shift(finder);
    size_t edits = 0;
    bool in_edit = false;
    for (size_t i = 0; i < finder->block.len; i++) {
        Entry *from = &entries[block[i].from];
        Entry *to = &entries[block[i].to];
        bool strays = (from->keeps_indentation || to->keeps_indentation) && !from->blank &&
                      shift_of(finder, block[i]) != shift;
        bool skips =
            i > 0 && (block[i].from > block[i - 1].from + 1 || block[i].to > block[i - 1].to + 1);
        from->strays = to->strays = strays;
        from->edited = to->edited = strays || from->hash != to->hash || from->ending != to->ending;
        edits += (skips || from->edited) && !in_edit;
        in_edit = from->edited;
    }
    entries[block->from].starts_block = entries[block->to].starts_block = true;
    entries[block->from].edits = entries[block->to].edits = (uint16_t)min_size(edits, UINT16_MAX);
}

static void try_block(MoveFinder *finder, Pair seed, LineRole role) {
    Entry *entries = finder->entries.at;
    finder->block.len = 0;
    take(finder, seed);
    grow(finder, seed, -1);
    grow(finder, seed, 1);
    if (!is_substantial(finder))
        return;
    for (size_t i = 0; i < finder->block.len; i++) {
        Pair pair = finder->block.at[i];
        entries[pair.from].role = entries[pair.to].role = (uint8_t)role;
        entries[pair.from].partner = pair.to;
        entries[pair.to].partner = pair.from;
    }
    if (role == MOVED)
        find_edits(finder);
}

/* Grows blocks from lines that have one possible source, then from the rest. */
static bool find_blocks(MoveFinder *finder, LineRole role) {
    finder->steps = finder->entries.len * STEPS_PER_LINE;
    if (!group_lines(finder, role == IN_PLACE))
        return false;
    for (int unique = 1; unique >= 0; unique--) {
        for (uint32_t to = 0; to < finder->entries.len && finder->steps > 0; to++) {
            const Entry *entry = &finder->entries.at[to];
            if (!entry->added || entry->role != FREE || entry->weight == 0)
                continue;
            const Slot *slot = &finder->slots.at[entry->slot];
            if ((slot->removed == 1 && slot->added == 1) != unique)
                continue;
            uint32_t from = best_source(finder, to, role);
            if (from)
                try_block(finder, (Pair){from, to}, role);
        }
    }
    return true;
}

bool move_finder_finish(MoveFinder *finder, Moves *out) {
    out->len = finder->block.len = 0;
    /* What stays in its run is settled first, so that it is not taken for a copy elsewhere. */
    if (!vec_reserve(&finder->block, finder->entries.len) || !find_blocks(finder, IN_PLACE) ||
        !find_blocks(finder, MOVED))
        return false;
    for (size_t i = 0; i < finder->entries.len; i++) {
        const Entry *entry = &finder->entries.at[i];
        const Entry *partner = &finder->entries.at[entry->partner];
        if (entry->role == MOVED &&
            !vec_push(out, (MovedLine){entry->line, partner->line, entry->edits,
                                       entry->starts_block, entry->strays, entry->edited}))
            return false;
    }
    return true;
}

const MovedLine *moves_find(const Moves *moves, size_t line) {
    size_t at = moves ? last_at_most(moves, line) : NONE;
    return at != NONE && moves->at[at].line == line ? &moves->at[at] : NULL;
}
