#include "words/align.h"

enum {
    /* A region is solved at once when it has this few pairs, or this few for each token. */
    EASY_PAIRS = 256,
    EASY_PAIRS_PER_TOKEN = 2,
    /* With no anchor to cut it at, a region or a window of it may have this many. */
    HARD_PAIRS = 8192,
    WINDOW_TOKENS = 512,
    MOST_DEPTH = 8,
};

/* The grams tried as anchors. The longer are more often unique and less often there by chance. */
static const uint32_t anchor_grams[] = {5, 1};

typedef struct {
    Chain *chain;
    RunToken *tokens;
    size_t budget;
    AlignStatus status;
} Work;

static size_t token_count(Region region) {
    return (size_t)region.old_after - region.old_before + region.new_after - region.new_before - 2;
}

static bool is_one_sided(Region region) {
    return region.old_before + 1 == region.old_after || region.new_before + 1 == region.new_after;
}

static bool spend(Work *work, size_t cost) {
    if (cost > work->budget)
        work->status = ALIGN_TOO_COSTLY;
    work->budget = sub_size(work->budget, cost);
    return work->status == ALIGN_DONE;
}

static bool index_region(Work *work, Region region, uint32_t gram, bool unique_only) {
    if (spend(work, token_count(region)) &&
        !chain_index(work->chain, work->tokens, region, gram, unique_only))
        work->status = ALIGN_NO_MEMORY;
    return work->status == ALIGN_DONE;
}

static bool solve(Work *work) {
    if (spend(work, work->chain->pairs) && !chain_solve(work->chain, work->tokens))
        work->status = ALIGN_NO_MEMORY;
    return work->status == ALIGN_DONE;
}

/* The first old token after `at` that has a mate, or `end`. */
static uint32_t next_mated(const RunToken *tokens, uint32_t at, uint32_t end) {
    while (++at < end && !tokens[at].mate) {
    }
    return at;
}

static Region window_of(Region region, uint32_t size) {
    region.old_after = (uint32_t)min_size(region.old_after, region.old_before + size);
    region.new_after = (uint32_t)min_size(region.new_after, region.new_before + size);
    return region;
}

/* Keeps the mates in the first half of a solved window, since its far end was only a guess, and
 * moves the region's start past them. */
static void keep_first_half(RunToken *tokens, Region window, uint32_t size, Region *region) {
    Region half = window_of(window, size / 2);
    bool kept = false;
    for (uint32_t at = window.old_before + 1; at < window.old_after; at++) {
        uint32_t mate = tokens[at].mate;
        if (mate && (!kept || (at < half.old_after && mate < half.new_after))) {
            region->old_before = at;
            region->new_before = mate;
            kept = true;
        } else {
            tokens[at].mate = 0;
        }
    }
    if (!kept) {
        region->old_before = half.old_after - 1;
        region->new_before = half.new_after - 1;
    }
}

/* Repetitive text has nothing unique to hold on to, so a window follows it from the start. */
static void align_by_windows(Work *work, Region region) {
    uint32_t size = WINDOW_TOKENS;
    while (!is_one_sided(region)) {
        Region window = window_of(region, size);
        if (!index_region(work, window, 1, false))
            return;
        size_t pairs = work->chain->pairs;
        if (pairs > HARD_PAIRS) {
            size /= 2;
            continue;
        }
        if (!solve(work) || token_count(window) == token_count(region))
            return;
        keep_first_half(work->tokens, window, size, &region);
        if (pairs < HARD_PAIRS / 4 && size < WINDOW_TOKENS)
            size *= 2;
    }
}

/* Mates the tokens at the ends of a region while they are equal. */
static void trim(RunToken *tokens, Region *region) {
    while (!is_one_sided(*region) &&
           tokens[region->old_before + 1].hash == tokens[region->new_before + 1].hash)
        tokens[++region->old_before].mate = ++region->new_before;
    while (!is_one_sided(*region) &&
           tokens[region->old_after - 1].hash == tokens[region->new_after - 1].hash)
        tokens[--region->old_after].mate = --region->new_after;
}

static bool find_anchors(Work *work, Region region) {
    for (size_t i = 0; i < COUNT_OF(anchor_grams); i++)
        if (index_region(work, region, anchor_grams[i], true) && solve(work) &&
            next_mated(work->tokens, region.old_before, region.old_after) < region.old_after)
            return true;
    return false;
}

static void align_region(Work *work, Region region, unsigned depth);

static void align_between_anchors(Work *work, Region region, unsigned depth) {
    Region gap = region;
    while (gap.old_before < region.old_after) {
        gap.old_after = next_mated(work->tokens, gap.old_before, region.old_after);
        gap.new_after =
            gap.old_after < region.old_after ? work->tokens[gap.old_after].mate : region.new_after;
        if (!is_one_sided(gap))
            align_region(work, gap, depth);
        gap.old_before = gap.old_after;
        gap.new_before = gap.new_after;
    }
}

static void align_region(Work *work, Region region, unsigned depth) {
    if (!index_region(work, region, 1, false))
        return;
    if (work->chain->pairs <= EASY_PAIRS + EASY_PAIRS_PER_TOKEN * token_count(region)) {
        solve(work);
    } else if (depth < MOST_DEPTH && find_anchors(work, region)) {
        align_between_anchors(work, region, depth + 1);
    } else {
        trim(work->tokens, &region);
        align_by_windows(work, region);
    }
}

AlignStatus align_tokens(Chain *chain, RunToken *tokens, Region whole, size_t *budget) {
    Work work = {chain, tokens, *budget, ALIGN_DONE};
    align_region(&work, whole, 0);
    *budget = work.budget;
    return work.status;
}
