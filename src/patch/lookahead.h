/* Settles the parser's doubts by the lines that follow: where a miscounted hunk really ends, and
 * whether a margin is one. The same input gets the same verdict however it arrives. */
#pragma once

#include "patch/parser.h"

/* A verdict depends on at most this much, counted from the start of the doubtful line. */
enum { LOOKAHEAD_BYTES = 16384 };

typedef struct {
    Slice bytes;   /* what follows the line's newline, as far as it has come and may be looked at */
    bool is_final; /* waiting would bring no more */
} Lookahead;

typedef enum { VERDICT_DISMISSED, VERDICT_UPHELD, VERDICT_AWAITS_INPUT } Verdict;

/* Rules on the `doubt` that parser_try returned for `line`. */
Verdict lookahead_rule(const Parser *parser, Slice line, Doubt doubt, Lookahead lookahead);
