/* The best chain of equal tokens through a region: the most text kept, less a cost for each
 * highlight. The work grows with the pairs of equal tokens, not with the region's area. */
#pragma once

#include "words/tokens.h"

typedef struct {
    uint32_t key;
    uint32_t old_count, new_count;
    uint32_t first; /* the first new token with this key */
} ChainSlot;

typedef struct {
    uint32_t old_token, new_token;
    uint32_t previous;
    int32_t score;
} ChainNode;

/* Scratch memory. A zeroed one is ready. */
typedef struct {
    VEC(ChainSlot) slots;
    VEC(uint32_t) slot_of; /* for each old token */
    VEC(uint32_t) next;    /* for each new token, the next with its key */
    VEC(uint64_t) best;    /* the best nodes by column, and a Fenwick tree over them */
    VEC(ChainNode) nodes;
    Region region;
    uint32_t gram;
    bool unique_only;
    size_t pairs;
} Chain;

void chain_free(Chain *chain);

/* Finds the pairs that a chain may use, and counts them in `pairs`. Two tokens pair when the
 * `gram` tokens around them agree, and with `unique_only` when nothing else in the region does.
 * False when memory runs out. */
bool chain_index(Chain *chain, const RunToken *tokens, Region region, uint32_t gram,
                 bool unique_only);

/* Sets the mates of the old tokens on the best chain through the indexed pairs. Only hashes are
 * compared. False when memory runs out. */
bool chain_solve(Chain *chain, RunToken *tokens);
