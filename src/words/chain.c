#include "words/chain.h"

/* Scores are in eighths of a character. A highlight costs a little over one character, so a lone
 * comma between two changes joins them, and a word does not. */
enum {
    CHARACTER_GAIN = 8,
    WORD_GAIN = 3,
    LINE_START_GAIN = 3, /* both tokens start a line */
    LINE_END_GAIN = 9,   /* both end one, so keeping them splits no highlight */
    REWRAP_COST = 3,     /* a line break on one side only */
    LEAP_COST = 20,      /* the same with a change at it, which is often a chance likeness */
};
static const int32_t edge_costs[] = {[EDGE_LINE] = 3, [EDGE_BLANK] = 4, [EDGE_TIGHT] = 5};

#define MULTIPLIER 0x9E3779B1U

void chain_free(Chain *chain) {
    vec_free(&chain->slots);
    vec_free(&chain->slot_of);
    vec_free(&chain->next);
    vec_free(&chain->best);
    vec_free(&chain->nodes);
}

/* A gram is centred on its token, and cut short by the region's ends. */
static uint32_t key_at(const RunToken *tokens, uint32_t at, uint32_t gram, uint32_t before,
                       uint32_t after) {
    uint32_t key = tokens[at].hash;
    for (uint32_t i = 1; i <= gram / 2; i++) {
        key = key * MULTIPLIER + (at - before > i ? tokens[at - i].hash : 0);
        key = key * MULTIPLIER + (after - at > i ? tokens[at + i].hash : 0);
    }
    return key;
}

/* The key's slot, or the empty one where it belongs. */
static inline ChainSlot *find_slot(ChainSlot *slots, unsigned bits, uint32_t key) {
    uint32_t at = (key * MULTIPLIER) >> (32 - bits);
    /* Keys made to collide end up sharing a slot, which spoils only their own alignment. */
    for (int probes = 32; probes > 0 && slots[at].first && slots[at].key != key; probes--)
        at = (at + 1) & ((1U << bits) - 1);
    return &slots[at];
}

static bool is_usable(const Chain *chain, const ChainSlot *slot) {
    return !chain->unique_only || (slot->old_count == 1 && slot->new_count == 1);
}

bool chain_index(Chain *chain, const RunToken *tokens, Region region, uint32_t gram,
                 bool unique_only) {
    size_t rows = region.old_after - region.old_before;
    size_t columns = region.new_after - region.new_before;
    unsigned bits = 4;
    while (((size_t)1 << bits) < 2 * columns)
        bits++;
    if (!vec_reserve(&chain->slots, (size_t)1 << bits) || !vec_reserve(&chain->slot_of, rows) ||
        !vec_reserve(&chain->next, columns))
        return false;
    ChainSlot *slots = memset(chain->slots.at, 0, sizeof *slots << bits);
    for (uint32_t at = region.new_after - 1; at > region.new_before; at--) {
        uint32_t key = key_at(tokens, at, gram, region.new_before, region.new_after);
        ChainSlot *slot = find_slot(slots, bits, key);
        chain->next.at[at - region.new_before] = slot->first;
        *slot = (ChainSlot){.key = key, .new_count = slot->new_count + 1, .first = at};
    }
    size_t pairs = 0;
    for (uint32_t at = region.old_before + 1; at < region.old_after; at++) {
        uint32_t key = key_at(tokens, at, gram, region.old_before, region.old_after);
        ChainSlot *slot = find_slot(slots, bits, key);
        chain->slot_of.at[at - region.old_before] = (uint32_t)(slot - slots);
        slot->old_count++;
        pairs += unique_only ? slot->new_count == 1 : slot->new_count;
    }
    chain->region = region;
    chain->gram = gram;
    chain->unique_only = unique_only;
    chain->pairs = pairs;
    return true;
}

static inline int32_t edge_cost(const RunToken *tokens, uint32_t at) {
    return edge_costs[tokens[at].edge];
}

/* Nodes compare by score, and the earlier wins a tie. Zero is below every node. */
static inline uint64_t rank(int32_t score, uint32_t node) {
    return (uint64_t)((uint32_t)score ^ 0x80000000U) << 32 | (uint32_t)~node;
}

static inline uint64_t higher(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline int32_t rank_score(uint64_t ranked) {
    return (int32_t)((int64_t)(ranked >> 32) - 0x80000000);
}

typedef struct {
    const RunToken *tokens;
    ChainNode *nodes;
    uint32_t count;
    uint32_t first_column;
    size_t columns;
    /* Ranked nodes, less the cost of opening a highlight after them: */
    uint64_t *in_column; /* on the old side */
    uint64_t *tree;      /* on both sides; a Fenwick tree of maxima by column */
    uint64_t in_row;     /* on the new side, among the previous row's nodes that were passed */
    uint32_t passed, row_start;
} Search;

/* The rank of coming to a pair from `from`, whose score lacks only the `closing` cost. */
static inline uint64_t arrive(const Search *search, uint64_t from, int32_t closing,
                              const ChainNode *to, int32_t break_cost) {
    if (from == 0)
        return 0;
    const RunToken *tokens = search->tokens;
    const ChainNode *node = &search->nodes[(uint32_t)~from];
    bool old_breaks = tokens[node->old_token].line != tokens[to->old_token].line;
    bool new_breaks = tokens[node->new_token].line != tokens[to->new_token].line;
    return from - ((uint64_t)(closing + (old_breaks != new_breaks ? break_cost : 0)) << 32);
}

/* Adds a node after the best of four: the pair just before it, or one that leaves a highlight on
 * the old side, the new side or both. A row's pairs must come from left to right. */
static inline void add_node(Search *search, uint32_t old_token, uint32_t new_token, int32_t gain) {
    const RunToken *tokens = search->tokens;
    ChainNode node = {.old_token = old_token, .new_token = new_token};
    uint64_t best = 0;
    for (; search->passed < search->row_start; search->passed++) {
        const ChainNode *above = &search->nodes[search->passed];
        if (above->new_token >= new_token)
            break;
        if (above->new_token + 1 == new_token)
            best = arrive(search, rank(above->score, search->passed), 0, &node, REWRAP_COST);
        int32_t opened = above->score - edge_cost(tokens, above->new_token + 1);
        search->in_row = higher(search->in_row, rank(opened, search->passed));
    }
    size_t column = new_token - search->first_column;
    uint64_t anywhere = 0;
    for (size_t i = column; i > 0; i &= i - 1)
        anywhere = higher(anywhere, search->tree[i]);
    int32_t old_edge = edge_cost(tokens, old_token);
    int32_t new_edge = edge_cost(tokens, new_token);
    best = higher(best, arrive(search, search->in_row, new_edge, &node, LEAP_COST));
    best = higher(best, arrive(search, search->in_column[column - 1], old_edge, &node, LEAP_COST));
    best = higher(best, arrive(search, anywhere, old_edge + new_edge, &node, LEAP_COST));
    node.previous = (uint32_t)~best;
    node.score = rank_score(best) + gain;
    search->nodes[search->count++] = node;
}

/* Offers the finished row's nodes to later rows. */
static inline void end_row(Search *search) {
    for (uint32_t at = search->row_start; at < search->count; at++) {
        const ChainNode *node = &search->nodes[at];
        size_t column = node->new_token - search->first_column;
        int32_t score = node->score - edge_cost(search->tokens, node->old_token + 1);
        search->in_column[column] = higher(search->in_column[column], rank(score, at));
        uint64_t ranked = rank(score - edge_cost(search->tokens, node->new_token + 1), at);
        for (size_t i = column + 1; i <= search->columns && search->tree[i] < ranked; i += i & -i)
            search->tree[i] = ranked;
    }
    search->passed = search->row_start;
    search->row_start = search->count;
    search->in_row = 0;
}

static void add_row(Search *search, const Chain *chain, uint32_t row) {
    const ChainSlot *slot = &chain->slots.at[chain->slot_of.at[row - chain->region.old_before]];
    const RunToken *token = &search->tokens[row];
    int32_t gain = (token->size * CHARACTER_GAIN + token->is_word * WORD_GAIN) * (int)chain->gram;
    int32_t start_gain = token[0].edge == EDGE_LINE ? LINE_START_GAIN : 0;
    int32_t end_gain = token[1].edge == EDGE_LINE ? LINE_END_GAIN : 0;
    if (!is_usable(chain, slot))
        return;
    for (uint32_t at = slot->first; at; at = chain->next.at[at - search->first_column]) {
        const RunToken *other = &search->tokens[at];
        add_node(search, row, at,
                 gain + (other[0].edge == EDGE_LINE) * start_gain +
                     (other[1].edge == EDGE_LINE) * end_gain);
    }
}

bool chain_solve(Chain *chain, RunToken *tokens) {
    Region region = chain->region;
    size_t columns = region.new_after - region.new_before;
    if (!vec_reserve(&chain->nodes, chain->pairs + 2) ||
        !vec_reserve(&chain->best, 2 * columns + 1))
        return false;
    memset(chain->best.at, 0, (2 * columns + 1) * sizeof *chain->best.at);
    Search search = {
        .tokens = tokens,
        .nodes = chain->nodes.at,
        .count = 1,
        .first_column = region.new_before,
        .columns = columns,
        .in_column = chain->best.at,
        .tree = chain->best.at + columns,
    };
    search.nodes[0] = (ChainNode){.old_token = region.old_before, .new_token = region.new_before};
    for (uint32_t row = region.old_before + 1; end_row(&search), row < region.old_after; row++)
        add_row(&search, chain, row);
    add_node(&search, region.old_after, region.new_after, 0);
    for (uint32_t at = search.count - 1; (at = search.nodes[at].previous) > 0;)
        tokens[search.nodes[at].old_token].mate = search.nodes[at].new_token;
    return true;
}
