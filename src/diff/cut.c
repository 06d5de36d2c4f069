#include "diff/cut.h"

#include <stdlib.h>

enum {
    LEAST_CAP = 256,       /* rounds that a box gets before any shortcut is taken */
    IMPATIENT_CAP = 32,    /* rounds that it gets once patience has run out */
    LONG_SNAKE = 20,       /* matches in a row that suggest the right path */
    PROGRESS_PER_COST = 4, /* how far ahead a shortcut must be, for each edit spent */
    MASK_BITS = 64,
};

/* All that choosing a cut needs to know of one round, while the frontiers are far apart. */
typedef struct {
    int32_t lead; /* no point has made more progress */
    bool long_snake, has_shortcut;
    Point shortcut;
} Round;

/* The furthest x on every second diagonal from `low` to `high`, after `cost` rounds. */
typedef struct {
    int32_t *reach; /* indexed by the distance from `home`, the diagonal that it started on */
    int32_t home, low, high, cost;
    Round *rounds; /* indexed by cost */
} Frontier;

struct Bisector {
    Graph graph;
    Box box;
    Frontier forward, backward;
    uint64_t patience;
    Round storage[];
};

static inline int32_t larger(int32_t a, int32_t b) {
    return a > b ? a : b;
}

static inline int32_t smaller(int32_t a, int32_t b) {
    return a < b ? a : b;
}

/* A frontier steps at most one item a round past the edge of a box. With a margin that wide, it
 * can look at the next items without checking where it is. */
static size_t radius_of(const Graph *graph) {
    return (size_t)graph->cap + 2;
}

bool graph_init(Graph *graph, Sequence old_side, Sequence new_side) {
    size_t count = old_side.count + new_side.count;
    *graph = (Graph){.cap = (int32_t)max_size(LEAST_CAP, rough_root(count + 3))};
    size_t margin = radius_of(graph);
    graph->storage = calloc(count + 3 * margin, sizeof *graph->storage);
    if (!graph->storage)
        return false;
    uint32_t *old_ids = graph->storage + margin;
    uint32_t *new_ids = old_ids + old_side.count + margin;
    if (old_side.count > 0)
        memcpy(old_ids, old_side.ids, old_side.count * sizeof *old_ids);
    if (new_side.count > 0)
        memcpy(new_ids, new_side.ids, new_side.count * sizeof *new_ids);
    graph->old_ids = old_ids;
    graph->new_ids = new_ids;
    return true;
}

void graph_free(Graph *graph) {
    free(graph->storage);
}

static inline int32_t matches_after(const Graph *graph, Point at, Point end) {
    int32_t most = smaller(end.x - at.x, end.y - at.y);
    int32_t n = 0;
    while (n < most && graph->old_ids[at.x + n] == graph->new_ids[at.y + n])
        n++;
    return n;
}

static inline int32_t matches_before(const Graph *graph, Point at, Point start) {
    int32_t most = smaller(at.x - start.x, at.y - start.y);
    int32_t n = 0;
    while (n < most && graph->old_ids[at.x - n - 1] == graph->new_ids[at.y - n - 1])
        n++;
    return n;
}

Box graph_trim(const Graph *graph, Box box) {
    int32_t head = matches_after(graph, box.from, box.to);
    box.from = (Point){box.from.x + head, box.from.y + head};
    int32_t tail = matches_before(graph, box.to, box.from);
    box.to = (Point){box.to.x - tail, box.to.y - tail};
    return box;
}

Bisector *bisector_create(const Graph *graph, uint64_t patience) {
    size_t radius = radius_of(graph);
    Bisector *bisector =
        malloc(sizeof *bisector + radius * (2 * sizeof(Round) + 4 * sizeof(int32_t)));
    if (!bisector)
        return NULL;
    int32_t *numbers = (int32_t *)(bisector->storage + 2 * radius);
    *bisector = (Bisector){
        .graph = *graph,
        .forward = {.reach = numbers + radius, .rounds = bisector->storage},
        .backward = {.reach = numbers + 3 * radius, .rounds = bisector->storage + radius},
        .patience = patience,
    };
    return bisector;
}

static Point frontier_point(const Frontier *frontier, int32_t diagonal) {
    int32_t x = frontier->reach[diagonal - frontier->home];
    return (Point){x, x - diagonal};
}

static void frontier_start(Frontier *frontier, Point corner) {
    frontier->home = frontier->low = frontier->high = corner.x - corner.y;
    frontier->cost = 0;
    frontier->reach[0] = corner.x;
    frontier->rounds[0] = (Round){0};
}

/* Moves to the next round's diagonals: those in the box from which the far corner, on `goal`, is
 * still within the box's cost. `never` is a reach that loses to every real one. */
static void frontier_widen(Frontier *frontier, Box box, int64_t goal, int32_t never) {
    int32_t left = box.cost - ++frontier->cost;
    if (frontier->low > box.from.x - box.to.y && frontier->low > goal - left)
        frontier->reach[--frontier->low - 1 - frontier->home] = never;
    else
        frontier->low++;
    if (frontier->high < box.to.x - box.from.y && frontier->high < goal + left)
        frontier->reach[++frontier->high + 1 - frontier->home] = never;
    else
        frontier->high--;
}

/* How many items of both sides lie between a point and the corner that its frontier left. */
static inline int32_t progress(Box box, bool forward, Point at) {
    return forward ? (at.x - box.from.x) + (at.y - box.from.y)
                   : (box.to.x - at.x) + (box.to.y - at.y);
}

/* Follows the snake that starts at the frontier's point on `diagonal`. */
static inline void follow_snake(const Bisector *bisector, bool forward, int32_t diagonal,
                                Round *round) {
    const Frontier *frontier = forward ? &bisector->forward : &bisector->backward;
    Point at = frontier_point(frontier, diagonal);
    int32_t snake = forward ? matches_after(&bisector->graph, at, bisector->box.to)
                            : matches_before(&bisector->graph, at, bisector->box.from);
    round->long_snake |= snake > LONG_SNAKE;
    round->lead = larger(round->lead, progress(bisector->box, forward, at) + 2 * snake);
    frontier->reach[diagonal - frontier->home] += forward ? snake : -snake;
}

/* Spends one more edit on every diagonal. Inlining gives each direction its own loop. */
__attribute__((always_inline)) static inline Round spread(const Bisector *bisector, bool forward) {
    Frontier frontier = forward ? bisector->forward : bisector->backward;
    const uint32_t *old_next = bisector->graph.old_ids - !forward;
    const uint32_t *new_next = bisector->graph.new_ids - !forward;
    Round round = {.lead = frontier.rounds[frontier.cost - 1].lead + 1};
    ptrdiff_t k = frontier.high - frontier.home;
    int32_t above = frontier.reach[k + 1];
    for (int32_t left = (frontier.high - frontier.low) / 2 + 1; left > 0; left -= MASK_BITS) {
        /* Few diagonals go on to a match, and which is unpredictable. A mask notes them with no
         * branch, and with no store whose address must wait for the comparison. */
        uint64_t matching = 0;
#pragma GCC unroll 4
        for (int32_t count = smaller(left, MASK_BITS); count > 0; count--, k -= 2) {
            int32_t below = frontier.reach[k - 1];
            int32_t x = forward ? larger(below + 1, above) : smaller(below, above - 1);
            frontier.reach[k] = x;
            above = below;
            matching = 2 * matching + (old_next[x] == new_next[x - k - frontier.home]);
        }
        for (; matching; matching &= matching - 1)
            follow_snake(bisector, forward,
                         frontier.home + (int32_t)k + 2 + 2 * __builtin_ctzll(matching), &round);
    }
    return round;
}

/* Whether `at` is inside the box, with a long snake leading up to it from its frontier's side. */
static bool ends_long_snake(const Bisector *bisector, bool forward, Point at) {
    Box box = bisector->box;
    if (forward ? at.x >= box.to.x || at.y >= box.to.y : at.x <= box.from.x || at.y <= box.from.y)
        return false;
    return (forward ? matches_before(&bisector->graph, at, box.from)
                    : matches_after(&bisector->graph, at, box.to)) >= LONG_SNAKE;
}

/* Notes a point so far ahead, for its cost, that the best path very likely goes through it. */
static void find_shortcut(const Bisector *bisector, bool forward, Round *round) {
    const Frontier *frontier = forward ? &bisector->forward : &bisector->backward;
    int32_t best = PROGRESS_PER_COST * frontier->cost;
    for (int32_t diagonal = frontier->high; diagonal >= frontier->low && best < round->lead;
         diagonal -= 2) {
        Point at = frontier_point(frontier, diagonal);
        int32_t merit = progress(bisector->box, forward, at) - abs(diagonal - frontier->home);
        if (merit > best && ends_long_snake(bisector, forward, at)) {
            best = merit;
            round->has_shortcut = true;
            round->shortcut = at;
        }
    }
}

/* What happened in a round, which is run unless the frontier has already been through it. */
__attribute__((always_inline)) static inline const Round *play(Bisector *bisector, bool forward,
                                                               int32_t cost) {
    Frontier *frontier = forward ? &bisector->forward : &bisector->backward;
    Round *round = &frontier->rounds[cost];
    if (cost > frontier->cost) {
        frontier_widen(frontier, bisector->box,
                       forward ? bisector->backward.home : bisector->forward.home,
                       forward ? -1 : INT32_MAX);
        *round = spread(bisector, forward);
        if (bisector->box.cost == COST_UNKNOWN && cost > LEAST_CAP)
            find_shortcut(bisector, forward, round);
    }
    return round;
}

static Cut cut_at(Box box, Point at, int32_t cost_before, int32_t cost_after) {
    return (Cut){{box.from, at, cost_before}, {at, box.to, cost_after}};
}

/* Cuts at the point of the frontier that `moved`, on the highest diagonal where the two overlap. */
static bool find_meeting(const Bisector *bisector, const Frontier *moved, Cut *cut) {
    const Frontier *forward = &bisector->forward;
    const Frontier *backward = &bisector->backward;
    if ((forward->high ^ backward->high) & 1)
        return false;
    int32_t low = larger(forward->low, backward->low);
    int32_t high = smaller(forward->high, backward->high);
    for (int32_t diagonal = high; diagonal >= low; diagonal -= 2)
        if (frontier_point(backward, diagonal).x <= frontier_point(forward, diagonal).x) {
            *cut = cut_at(bisector->box, frontier_point(moved, diagonal), forward->cost,
                          backward->cost);
            return true;
        }
    return false;
}

/* A frontier can step over the edge of the box; this goes back along the diagonal. */
static Point pull_inside(Box box, Point at) {
    int32_t over = larger(at.x - box.to.x, at.y - box.to.y);
    int32_t under = larger(box.from.x - at.x, box.from.y - at.y);
    int32_t shift = larger(under, 0) - larger(over, 0);
    return (Point){at.x + shift, at.y + shift};
}

static Point furthest_point(const Bisector *bisector, bool forward) {
    const Frontier *frontier = forward ? &bisector->forward : &bisector->backward;
    Box box = bisector->box;
    Point best = forward ? box.from : box.to;
    for (int32_t diagonal = frontier->high; diagonal >= frontier->low; diagonal -= 2) {
        Point at = pull_inside(box, frontier_point(frontier, diagonal));
        if (progress(box, forward, at) > progress(box, forward, best))
            best = at;
    }
    return best;
}

static Cut cut_at_furthest(const Bisector *bisector, int32_t cost) {
    Box box = bisector->box;
    Point ahead = furthest_point(bisector, true);
    Point behind = furthest_point(bisector, false);
    return progress(box, true, ahead) > progress(box, false, behind)
               ? cut_at(box, ahead, cost, COST_UNKNOWN)
               : cut_at(box, behind, COST_UNKNOWN, cost);
}

/* False if the frontiers come near each other in a round that one of them has left behind. */
static bool search(Bisector *bisector, int32_t cap, Cut *cut) {
    Box box = bisector->box;
    int32_t size = progress(box, true, box.to);
    const Round *behind = &bisector->backward.rounds[0];
    for (int32_t cost = 1; cost <= cap; cost++) {
        const Round *ahead = play(bisector, true, cost);
        if (ahead->lead >= size - behind->lead) {
            if (bisector->forward.cost != cost || bisector->backward.cost != cost - 1)
                return false;
            if (find_meeting(bisector, &bisector->forward, cut))
                return true;
        }
        behind = play(bisector, false, cost);
        if (ahead->lead >= size - behind->lead) {
            if (bisector->forward.cost != cost || bisector->backward.cost != cost)
                return false;
            if (find_meeting(bisector, &bisector->backward, cut))
                return true;
        }
        if ((ahead->long_snake || behind->long_snake) &&
            (ahead->has_shortcut || behind->has_shortcut)) {
            *cut = ahead->has_shortcut ? cut_at(box, ahead->shortcut, cost, COST_UNKNOWN)
                                       : cut_at(box, behind->shortcut, COST_UNKNOWN, cost);
            return true;
        }
    }
    *cut = cut_at_furthest(bisector, cap);
    return true;
}

/* A cut that one frontier chose leaves the other's corner where it was. If that frontier stayed
 * clear of the far edges, of the last box and of this one, it would only do the same again. */
static bool would_repeat(const Bisector *bisector, bool forward, Box box) {
    const Frontier *frontier = forward ? &bisector->forward : &bisector->backward;
    Box last = bisector->box;
    Point corner = forward ? box.from : box.to;
    Point last_corner = forward ? last.from : last.to;
    int32_t clear = smaller(smaller(box.to.x - box.from.x, box.to.y - box.from.y),
                            smaller(last.to.x - last.from.x, last.to.y - last.from.y));
    return box.cost == COST_UNKNOWN && last.cost == COST_UNKNOWN && bisector->patience > 0 &&
           corner.x == last_corner.x && corner.y == last_corner.y &&
           frontier->rounds[frontier->cost].lead < clear;
}

Cut bisector_cut(Bisector *bisector, Box box) {
    if (!would_repeat(bisector, true, box))
        frontier_start(&bisector->forward, box.from);
    if (!would_repeat(bisector, false, box))
        frontier_start(&bisector->backward, box.to);
    bisector->box = box;
    /* A known cost is at most the cap, so those frontiers meet at half of it. */
    bool is_rough = box.cost == COST_UNKNOWN && bisector->patience == 0;
    Cut cut;
    while (!search(bisector, is_rough ? IMPATIENT_CAP : bisector->graph.cap, &cut)) {
        frontier_start(&bisector->forward, box.from);
        frontier_start(&bisector->backward, box.to);
    }
    if (box.cost == COST_UNKNOWN) {
        uint64_t rounds = (uint64_t)smaller(cut.before.cost, cut.after.cost);
        uint64_t steps = rounds * rounds;
        bisector->patience -= steps < bisector->patience ? steps : bisector->patience;
    }
    return cut;
}
