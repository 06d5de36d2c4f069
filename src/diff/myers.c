/* The whole graph is a box of unknown cost. Each cut of such a box takes off a part whose cost is
 * known, and the rest must be cut next. Those parts depend on nothing else, and are no more work
 * than finding them was, so one more thread keeps up with them. */
#include "diff/myers.h"

#include "base/vec.h"
#include "diff/cut.h"
#include "io/thread.h"

/* A few milliseconds of work, which repay starting a thread. */
#define HELPED_STEPS ((uint64_t)1 << 22)

typedef VEC(Box) Boxes;

typedef struct {
    Graph graph;
    bool *old_changed, *new_changed; /* each box writes only its own items */
    pthread_mutex_t lock;            /* for the rest */
    pthread_cond_t wake;
    Boxes backlog; /* of known cost */
    bool is_closed, failed;
} Search;

/* Trims the box. If that leaves it one side or none, marks that side. */
static bool settle(const Search *search, Box *box) {
    *box = graph_trim(&search->graph, *box);
    if (box->from.x < box->to.x && box->from.y < box->to.y)
        return false;
    memset(search->old_changed + box->from.x, true, (size_t)(box->to.x - box->from.x));
    memset(search->new_changed + box->from.y, true, (size_t)(box->to.y - box->from.y));
    return true;
}

/* The box's cost is known, and each cut halves it, so this is never deep. */
static void solve(const Search *search, Bisector *bisector, Box box) {
    if (settle(search, &box))
        return;
    Cut cut = bisector_cut(bisector, box);
    solve(search, bisector, cut.before);
    solve(search, bisector, cut.after);
}

static void backlog_add(Search *search, Box box) {
    pthread_mutex_lock(&search->lock);
    search->failed |= !vec_push(&search->backlog, box);
    pthread_mutex_unlock(&search->lock);
    pthread_cond_signal(&search->wake);
}

static void backlog_close(Search *search) {
    pthread_mutex_lock(&search->lock);
    search->is_closed = true;
    pthread_mutex_unlock(&search->lock);
    pthread_cond_signal(&search->wake);
}

static bool backlog_take(Search *search, Box *box) {
    pthread_mutex_lock(&search->lock);
    while (search->backlog.len == 0 && !search->is_closed)
        pthread_cond_wait(&search->wake, &search->lock);
    bool found = search->backlog.len > 0;
    if (found)
        *box = search->backlog.at[--search->backlog.len];
    pthread_mutex_unlock(&search->lock);
    return found;
}

static void solve_backlog(Search *search, Bisector *bisector) {
    for (Box box; backlog_take(search, &box);)
        solve(search, bisector, box);
}

/* Without memory, it leaves the work to the caller. */
static void *help(void *context) {
    Search *search = context;
    Bisector *bisector = bisector_create(&search->graph, 0);
    if (bisector)
        solve_backlog(search, bisector);
    free(bisector);
    return NULL;
}

static void solve_whole(Search *search, Bisector *bisector, Box rest) {
    pthread_t helper;
    bool is_helped = false;
    uint64_t steps = 0;
    while (rest.cost == COST_UNKNOWN && !settle(search, &rest)) {
        if (!is_helped && steps >= HELPED_STEPS) {
            is_helped = thread_start_joinable(&helper, help, search);
            steps = 0;
        }
        Cut cut = bisector_cut(bisector, rest);
        bool rest_is_first = cut.before.cost == COST_UNKNOWN;
        Box known = rest_is_first ? cut.after : cut.before;
        rest = rest_is_first ? cut.before : cut.after;
        backlog_add(search, known);
        steps += (uint64_t)known.cost * (uint64_t)known.cost;
    }
    backlog_close(search);
    if (rest.cost != COST_UNKNOWN)
        solve(search, bisector, rest);
    solve_backlog(search, bisector);
    if (is_helped)
        pthread_join(helper, NULL);
}

bool myers_mark(Sequence old_side, Sequence new_side, uint64_t patience) {
    Search search = {.old_changed = old_side.changed,
                     .new_changed = new_side.changed,
                     .lock = PTHREAD_MUTEX_INITIALIZER,
                     .wake = PTHREAD_COND_INITIALIZER};
    Bisector *bisector = graph_init(&search.graph, old_side, new_side)
                             ? bisector_create(&search.graph, patience)
                             : NULL;
    Point end = {(int32_t)old_side.count, (int32_t)new_side.count};
    if (bisector)
        solve_whole(&search, bisector, (Box){.to = end, .cost = COST_UNKNOWN});
    bool ok = bisector && !search.failed;
    free(bisector);
    graph_free(&search.graph);
    vec_free(&search.backlog);
    pthread_cond_destroy(&search.wake);
    pthread_mutex_destroy(&search.lock);
    return ok;
}
