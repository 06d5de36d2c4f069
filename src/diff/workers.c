/* Compares a tree's pairs on several threads, and writes the sections in order.
 *
 * Each thread takes the next share of consecutive pairs when it is free, and keeps the output until
 * its turn. Only the caller writes, and it streams a share whose turn has already come. */
#include "diff/tree.h"
#include "io/thread.h"

#include <unistd.h>

enum { MOST_HELPERS = 3, MOST_SHARES = 16 };
/* Enough to repay starting a thread. */
#define HELPER_BYTES (2 * MIB)
/* Small, so that the threads end together. */
#define SHARE_BYTES (256 * KIB)
/* Opening a pair costs about as much as comparing this many bytes. */
#define PAIR_BYTES (4 * KIB)
/* The most that is taken and not yet written. The caller takes a larger pair when it is alone. */
#define HELD_BYTES (32 * MIB)

typedef struct {
    Span pairs;
    uint64_t weight;
    Buffer patch, problems; /* a line for each problem */
    bool is_done, different, ran_out;
} Share;

typedef struct {
    Trees trees; /* borrows the caller's pairs; each thread works on a copy */
    CompareOptions options;
    pthread_mutex_t lock; /* for the rest, except the output of a share that is not done */
    pthread_cond_t changed;
    Share shares[MOST_SHARES]; /* a ring, of which [written, taken) are in use */
    size_t written, taken, next_pair;
    uint64_t held;
} Workers;

static uint64_t weight_of(const TreePair *pair) {
    return PAIR_BYTES + pair->files[SIDE_OLD].size + pair->files[SIDE_NEW].size;
}

/* NULL if there is none that keeps the weight held within `most_held`. */
static Share *take_share(Workers *workers, uint64_t most_held) {
    if (workers->taken - workers->written == MOST_SHARES)
        return NULL;
    Share share = {.pairs = {workers->next_pair, workers->next_pair}};
    for (; share.pairs.end < workers->trees.pairs.len && share.weight < SHARE_BYTES;
         share.pairs.end++) {
        uint64_t weight = weight_of(&workers->trees.pairs.at[share.pairs.end]);
        if (workers->held + share.weight + weight > most_held)
            break;
        share.weight += weight;
    }
    if (share.weight == 0)
        return NULL;
    workers->next_pair = share.pairs.end;
    workers->held += share.weight;
    Share *slot = &workers->shares[workers->taken++ % MOST_SHARES];
    *slot = share;
    return slot;
}

static void write_pairs(Trees *trees, Span pairs) {
    for (size_t i = pairs.start; i < pairs.end && !trees->report->writer.stopped; i++)
        tree_write_section(trees, &trees->pairs.at[i]);
}

static bool keep_problem(void *context, Slice line) {
    return writer_keep(context, line) && writer_keep(context, SLICE("\n"));
}

/* This and the next are called with the lock, and let go of it while they work. */
static void keep_share(Workers *workers, Trees *trees, Share *share) {
    pthread_mutex_unlock(&workers->lock);
    Report *usual = trees->report;
    Report report = {.options = workers->options,
                     .writer.sink = {writer_keep, &share->patch},
                     .problems = {keep_problem, &share->problems}};
    trees->report = &report;
    write_pairs(trees, share->pairs);
    trees->report = usual;
    writer_flush(&report.writer);
    buffer_free(&report.writer.pending);
    pthread_mutex_lock(&workers->lock);
    share->different = report.different;
    share->ran_out = report.writer.stopped || share->problems.failed;
    share->is_done = true;
    pthread_cond_broadcast(&workers->changed);
}

/* Writes the oldest share: what was kept if it is done, or else by doing it now. */
static void write_share(Workers *workers, Trees *trees, Share *share) {
    pthread_mutex_unlock(&workers->lock);
    Report *report = trees->report;
    if (!share->is_done)
        write_pairs(trees, share->pairs);
    writer_add(&report->writer, buffer_slice(&share->patch));
    report->different |= share->different;
    if (share->ran_out)
        report_no_memory(report);
    for (Slice rest = buffer_slice(&share->problems); rest.len > 0;) {
        sink_write(report->problems, slice_cut(&rest, '\n'));
        report->trouble = true;
    }
    buffer_free(&share->patch);
    buffer_free(&share->problems);
    pthread_mutex_lock(&workers->lock);
    workers->written++;
    workers->held -= share->weight;
    if (report->writer.stopped)
        workers->next_pair = workers->trees.pairs.len;
    pthread_cond_broadcast(&workers->changed);
}

static void *help(void *context) {
    Workers *workers = context;
    Trees trees = workers->trees;
    pthread_mutex_lock(&workers->lock);
    while (workers->next_pair < trees.pairs.len) {
        Share *share = take_share(workers, HELD_BYTES);
        if (share)
            keep_share(workers, &trees, share);
        else
            pthread_cond_wait(&workers->changed, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
    for (int side = 0; side < SIDE_COUNT; side++)
        buffer_free(&trees.texts[side]);
    return NULL;
}

static void lead(Workers *workers, Trees *trees) {
    pthread_mutex_lock(&workers->lock);
    while (workers->written < workers->taken || workers->next_pair < trees->pairs.len) {
        Share *share = &workers->shares[workers->written % MOST_SHARES];
        if (workers->written == workers->taken)
            write_share(workers, trees, take_share(workers, UINT64_MAX));
        else if (share->is_done)
            write_share(workers, trees, share);
        else if ((share = take_share(workers, HELD_BYTES)))
            keep_share(workers, trees, share);
        else
            pthread_cond_wait(&workers->changed, &workers->lock);
    }
    pthread_mutex_unlock(&workers->lock);
}

static size_t helpers_wanted(const Trees *trees) {
    uint64_t weight = 0;
    for (size_t i = 0; i < trees->pairs.len && weight < MOST_HELPERS * HELPER_BYTES; i++)
        weight += weight_of(&trees->pairs.at[i]);
    size_t wanted = min_size((size_t)(weight / HELPER_BYTES), MOST_HELPERS);
    long processors = wanted > 0 ? sysconf(_SC_NPROCESSORS_ONLN) : 1;
    return processors > 1 ? min_size(wanted, (size_t)processors - 1) : 0;
}

void tree_write_sections(Trees *trees) {
    Workers workers = {.trees = {.roots = {trees->roots[SIDE_OLD], trees->roots[SIDE_NEW]},
                                 .pairs = {trees->pairs.at, trees->pairs.len, trees->pairs.cap}},
                       .options = trees->report->options,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .changed = PTHREAD_COND_INITIALIZER};
    pthread_t helpers[MOST_HELPERS];
    size_t count = 0;
    for (size_t wanted = helpers_wanted(trees);
         count < wanted && thread_start_joinable(&helpers[count], help, &workers);)
        count++;
    lead(&workers, trees);
    for (size_t i = 0; i < count; i++)
        pthread_join(helpers[i], NULL);
    pthread_cond_destroy(&workers.changed);
    pthread_mutex_destroy(&workers.lock);
}
