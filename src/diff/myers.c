/* A point (x, y) has consumed x old items and y new ones, and lies on diagonal x - y. Two
 * frontiers spread from opposite corners of a box, one edit a round; where they meet, the box is
 * cut in two, and each part is solved in the same way. A snake is a run of matches, which is free.
 */
#include "diff/myers.h"

#include "base/vec.h"

enum {
    LEAST_CAP = 256,       /* rounds that a box gets before any shortcut is taken */
    IMPATIENT_CAP = 32,    /* rounds that it gets once patience has run out */
    LONG_SNAKE = 20,       /* matches in a row that suggest the right path */
    PROGRESS_PER_COST = 4, /* how far ahead a shortcut must be, for each edit spent */
};

typedef struct {
    int32_t x, y;
} Point;

typedef struct {
    Point from, to;
    bool exact; /* known to be cheap, so no shortcut is taken */
} Box;

/* The furthest x on every second diagonal from `low` to `high`. */
typedef struct {
    int32_t *reach; /* indexed by the distance from `home`, the diagonal that it started on */
    int32_t home, low, high;
} Frontier;

typedef struct {
    const uint32_t *old_ids, *new_ids; /* with readable margins */
    Box box;
    Frontier forward, backward;
    int32_t *matching; /* scratch for one round */
    int32_t cap;
    uint64_t patience;
} Search;

typedef struct {
    Point at;
    bool exact_before, exact_after;
} Cut;

static inline int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

static Point frontier_point(const Frontier *frontier, int32_t diagonal) {
    int32_t x = frontier->reach[diagonal - frontier->home];
    return (Point){x, x - diagonal};
}

static void frontier_start(Frontier *frontier, Point corner) {
    frontier->home = frontier->low = frontier->high = corner.x - corner.y;
    frontier->reach[0] = corner.x;
}

/* Moves to the next round's diagonals. `never` is a reach that loses to every real one. */
static void frontier_widen(Frontier *frontier, Box box, int32_t never) {
    if (frontier->low > box.from.x - box.to.y)
        frontier->reach[--frontier->low - 1 - frontier->home] = never;
    else
        frontier->low++;
    if (frontier->high < box.to.x - box.from.y)
        frontier->reach[++frontier->high + 1 - frontier->home] = never;
    else
        frontier->high--;
}

static inline int32_t matches_after(const Search *search, Point at) {
    int32_t n = 0;
    while (at.x + n < search->box.to.x && at.y + n < search->box.to.y &&
           search->old_ids[at.x + n] == search->new_ids[at.y + n])
        n++;
    return n;
}

static inline int32_t matches_before(const Search *search, Point at) {
    int32_t n = 0;
    while (at.x - n > search->box.from.x && at.y - n > search->box.from.y &&
           search->old_ids[at.x - n - 1] == search->new_ids[at.y - n - 1])
        n++;
    return n;
}

/* Spends one more edit on every diagonal, and says whether a long snake followed. Inlining gives
 * each direction its own loop, and copying the search lets that loop keep it in registers. */
__attribute__((always_inline)) static inline bool spread(Search search, bool forward) {
    Frontier frontier = forward ? search.forward : search.backward;
    const uint32_t *old_next = search.old_ids - !forward;
    const uint32_t *new_next = search.new_ids - !forward;
    /* Few diagonals go on to a match, and which ones is unpredictable: list them without a branch.
     */
    size_t count = 0;
    int32_t above = frontier.reach[frontier.high - frontier.home + 1];
    for (ptrdiff_t k = frontier.high - frontier.home; k >= frontier.low - frontier.home; k -= 2) {
        int32_t below = frontier.reach[k - 1];
        int32_t x = forward ? larger(below + 1, above) : smaller(below, above - 1);
        frontier.reach[k] = x;
        above = below;
        search.matching[count] = (int32_t)k;
        count += old_next[x] == new_next[x - k - frontier.home];
    }
    bool long_snake = false;
    for (size_t i = 0; i < count; i++) {
        int32_t k = search.matching[i];
        Point at = frontier_point(&frontier, frontier.home + k);
        int32_t snake = forward ? matches_after(&search, at) : matches_before(&search, at);
        long_snake |= snake > LONG_SNAKE;
        frontier.reach[k] += forward ? snake : -snake;
    }
    return long_snake;
}

/* Cuts at the point of the frontier that `moved`, on the highest diagonal where the two overlap. */
static bool find_meeting(const Search *search, const Frontier *moved, Cut *cut) {
    const Frontier *forward = &search->forward;
    const Frontier *backward = &search->backward;
    if ((forward->high ^ backward->high) & 1)
        return false;
    int32_t low = larger(forward->low, backward->low);
    int32_t high = smaller(forward->high, backward->high);
    for (int32_t diagonal = high; diagonal >= low; diagonal -= 2)
        if (frontier_point(backward, diagonal).x <= frontier_point(forward, diagonal).x) {
            *cut = (Cut){frontier_point(moved, diagonal), true, true};
            return true;
        }
    return false;
}

/* How many items of both sides lie between a point and the corner that its frontier left. */
static int32_t progress(const Search *search, bool forward, Point at) {
    Box box = search->box;
    return forward ? (at.x - box.from.x) + (at.y - box.from.y)
                   : (box.to.x - at.x) + (box.to.y - at.y);
}

/* Whether `at` is inside the box, with a long snake leading up to it from its frontier's side. */
static bool ends_long_snake(const Search *search, bool forward, Point at) {
    Box box = search->box;
    if (forward ? at.x >= box.to.x || at.y >= box.to.y : at.x <= box.from.x || at.y <= box.from.y)
        return false;
    return (forward ? matches_before(search, at) : matches_after(search, at)) >= LONG_SNAKE;
}

/* Cuts at a point so far ahead, for its cost, that the best path very likely goes through it. */
static bool find_shortcut(const Search *search, bool forward, int32_t cost, Cut *cut) {
    const Frontier *frontier = forward ? &search->forward : &search->backward;
    int32_t best = PROGRESS_PER_COST * cost;
    bool found = false;
    for (int32_t diagonal = frontier->high; diagonal >= frontier->low; diagonal -= 2) {
        Point at = frontier_point(frontier, diagonal);
        int32_t merit = progress(search, forward, at) - abs(diagonal - frontier->home);
        if (merit > best && ends_long_snake(search, forward, at)) {
            best = merit;
            found = true;
            *cut = (Cut){at, forward, !forward};
        }
    }
    return found;
}

/* A frontier can step over the edge of the box; this goes back along the diagonal. */
static Point pull_inside(Box box, Point at) {
    int32_t over = larger(at.x - box.to.x, at.y - box.to.y);
    int32_t under = larger(box.from.x - at.x, box.from.y - at.y);
    int32_t shift = larger(under, 0) - larger(over, 0);
    return (Point){at.x + shift, at.y + shift};
}

static Point furthest_point(const Search *search, bool forward) {
    const Frontier *frontier = forward ? &search->forward : &search->backward;
    Point best = forward ? search->box.from : search->box.to;
    for (int32_t diagonal = frontier->high; diagonal >= frontier->low; diagonal -= 2) {
        Point at = pull_inside(search->box, frontier_point(frontier, diagonal));
        if (progress(search, forward, at) > progress(search, forward, best))
            best = at;
    }
    return best;
}

static Cut cut_at_furthest(const Search *search) {
    Point ahead = furthest_point(search, true);
    Point behind = furthest_point(search, false);
    bool forward = progress(search, true, ahead) > progress(search, false, behind);
    return (Cut){forward ? ahead : behind, forward, !forward};
}

static Cut find_cut(Search *search) {
    frontier_start(&search->forward, search->box.from);
    frontier_start(&search->backward, search->box.to);
    for (int32_t cost = 1;; cost++) {
        Cut cut;
        frontier_widen(&search->forward, search->box, -1);
        bool long_snake = spread(*search, true);
        if (find_meeting(search, &search->forward, &cut))
            return cut;
        frontier_widen(&search->backward, search->box, INT32_MAX);
        long_snake |= spread(*search, false);
        if (find_meeting(search, &search->backward, &cut))
            return cut;
        if (!search->box.exact && long_snake && cost > LEAST_CAP &&
            (find_shortcut(search, true, cost, &cut) || find_shortcut(search, false, cost, &cut)))
            return cut;
        uint64_t steps = (uint64_t)(search->forward.high - search->forward.low) + 2;
        search->patience -= steps < search->patience ? steps : search->patience;
        /* An exact box costs at most the cap, so its frontiers meet at half of it. */
        if (cost >= (search->patience ? search->cap : IMPATIENT_CAP))
            return cut_at_furthest(search);
    }
}

static void shed_equal_ends(Search *search) {
    Box *box = &search->box;
    int32_t head = matches_after(search, box->from);
    box->from = (Point){box->from.x + head, box->from.y + head};
    int32_t tail = matches_before(search, box->to);
    box->to = (Point){box->to.x - tail, box->to.y - tail};
}

/* Boxes wait on the heap: capped cuts are lopsided, and recursion would go as deep as the input. */
static bool solve(Search *search, Sequence old_side, Sequence new_side) {
    VEC(Box) waiting = {0};
    bool ok = vec_push(&waiting, search->box);
    while (ok && waiting.len > 0) {
        search->box = waiting.at[--waiting.len];
        shed_equal_ends(search);
        Box box = search->box;
        if (box.from.x == box.to.x || box.from.y == box.to.y) {
            memset(old_side.changed + box.from.x, true, (size_t)(box.to.x - box.from.x));
            memset(new_side.changed + box.from.y, true, (size_t)(box.to.y - box.from.y));
            continue;
        }
        Cut cut = find_cut(search);
        ok = vec_push(&waiting, (Box){cut.at, box.to, cut.exact_after}) &&
             vec_push(&waiting, (Box){box.from, cut.at, cut.exact_before});
    }
    vec_free(&waiting);
    return ok;
}

/* A frontier steps at most one item a round past the edge of a box. With a margin that wide, it
 * can look at the next items without checking where it is. */
static uint32_t *copy_with_margins(Sequence side, size_t margin) {
    uint32_t *copy = calloc(side.count + 2 * margin, sizeof *copy);
    if (copy && side.count > 0)
        memcpy(copy + margin, side.ids, side.count * sizeof *copy);
    return copy;
}

bool myers_mark(Sequence old_side, Sequence new_side, uint64_t patience) {
    size_t cap = max_size(LEAST_CAP, rough_root(old_side.count + new_side.count + 3));
    size_t radius = cap + 2;
    uint32_t *old_copy = copy_with_margins(old_side, radius);
    uint32_t *new_copy = copy_with_margins(new_side, radius);
    int32_t *scratch = calloc(5 * radius, sizeof *scratch);
    bool ok = old_copy && new_copy && scratch;
    if (ok) {
        Search search = {
            .old_ids = old_copy + radius,
            .new_ids = new_copy + radius,
            .box.to = {(int32_t)old_side.count, (int32_t)new_side.count},
            .forward.reach = scratch + radius,
            .backward.reach = scratch + 3 * radius,
            .matching = scratch + 4 * radius,
            .cap = (int32_t)cap,
            .patience = patience,
        };
        ok = solve(&search, old_side, new_side);
    }
    free(old_copy);
    free(new_copy);
    free(scratch);
    return ok;
}
