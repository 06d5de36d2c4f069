/* Compares a tree's pairs on several threads, and writes the sections in order.
 *
 * Work goes in waves of consecutive shares. The caller streams the first share while helpers keep
 * the others in memory, so no lock is needed and little output is ever held. */
#include "diff/tree.h"

#include "io/thread.h"

#include <unistd.h>

enum { MOST_HELPERS = 3 };
/* Enough to repay starting a thread. */
#define SHARE_BYTES (2 * MIB)
/* Opening a pair costs about as much as comparing this many bytes. */
#define PAIR_BYTES (4 * KIB)
/* The caller takes any larger pair itself, so that only one is in memory at a time. */
#define HELPED_BYTES (16 * MIB)

typedef struct {
    Trees trees; /* borrows the caller's pairs, and owns its texts */
    Report report;
    Span share;
    Buffer patch, problems; /* a line for each problem */
    pthread_t thread;
    bool threaded;
} Helper;

/* Takes pairs from `*next` on, stopping short of one heavier than `heaviest`. */
static Span take_share(const Trees *trees, size_t *next, uint64_t heaviest) {
    size_t start = *next;
    for (uint64_t total = 0; *next < trees->pairs.len && total < SHARE_BYTES; ++*next) {
        const TreeFile *files = trees->pairs.at[*next].files;
        uint64_t weight = PAIR_BYTES + files[SIDE_OLD].size + files[SIDE_NEW].size;
        if (weight > heaviest)
            break;
        total += weight;
    }
    return (Span){start, *next};
}

static void write_share(Trees *trees, Span share) {
    for (size_t i = share.start; i < share.end && !trees->report->writer.stopped; i++)
        tree_write_section(trees, &trees->pairs.at[i]);
}

static bool keep_problem(void *context, Slice line) {
    return writer_keep(context, line) && writer_keep(context, SLICE("\n"));
}

static void helper_init(Helper *helper, const Trees *trees) {
    *helper = (Helper){
        .trees = {.report = &helper->report,
                  .roots = {trees->roots[SIDE_OLD], trees->roots[SIDE_NEW]},
                  .pairs = {trees->pairs.at, trees->pairs.len, trees->pairs.cap}},
        .report = {.options = trees->report->options,
                   .writer.sink = {writer_keep, &helper->patch},
                   .problems = {keep_problem, &helper->problems}},
    };
}

static void *helper_run(void *context) {
    Helper *helper = context;
    write_share(&helper->trees, helper->share);
    writer_flush(&helper->report.writer);
    return NULL;
}

static void helper_finish(Helper *helper, Trees *trees) {
    if (!helper->threaded) {
        write_share(trees, helper->share);
        return;
    }
    pthread_join(helper->thread, NULL);
    Report *report = trees->report;
    writer_add(&report->writer, buffer_slice(&helper->patch));
    report->different |= helper->report.different;
    if (helper->report.writer.stopped || helper->problems.failed)
        report_no_memory(report);
    for (Slice rest = buffer_slice(&helper->problems); rest.len > 0;) {
        sink_write(report->problems, slice_cut(&rest, '\n'));
        report->trouble = true;
    }
    buffer_clear(&helper->patch);
    buffer_clear(&helper->problems);
}

static void helper_free(Helper *helper) {
    for (int side = 0; side < SIDE_COUNT; side++)
        buffer_free(&helper->trees.texts[side]);
    buffer_free(&helper->report.writer.pending);
    buffer_free(&helper->patch);
    buffer_free(&helper->problems);
}

void tree_write_sections(Trees *trees) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    size_t count = processors > 1 ? min_size((size_t)processors - 1, MOST_HELPERS) : 0;
    Helper helpers[MOST_HELPERS];
    for (size_t i = 0; i < count; i++)
        helper_init(&helpers[i], trees);
    for (size_t next = 0; next < trees->pairs.len && !trees->report->writer.stopped;) {
        Span own = take_share(trees, &next, UINT64_MAX);
        for (Helper *helper = helpers; helper < helpers + count; helper++) {
            helper->share = take_share(trees, &next, HELPED_BYTES);
            helper->threaded = helper->share.end > helper->share.start &&
                               thread_start_joinable(&helper->thread, helper_run, helper);
        }
        write_share(trees, own);
        for (size_t i = 0; i < count; i++)
            helper_finish(&helpers[i], trees);
    }
    for (size_t i = 0; i < count; i++)
        helper_free(&helpers[i]);
}
