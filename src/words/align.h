/* Aligns the tokens of a run of any size, by cutting it into regions small enough to solve. */
#pragma once

#include "words/chain.h"

/* Tokens and pairs of tokens that one run may cost; about a tenth of a second. */
enum { RUN_BUDGET = 4000000 };

typedef enum { ALIGN_DONE, ALIGN_TOO_COSTLY, ALIGN_NO_MEMORY } AlignStatus;

/* Sets the mates of the old tokens; they increase. Only hashes are compared. The work is taken
 * from `budget`, counted in tokens and pairs of tokens. */
AlignStatus align_tokens(Chain *chain, RunToken *tokens, Region whole, size_t *budget);
