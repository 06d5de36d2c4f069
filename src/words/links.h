/* From aligned tokens to lines: which share enough to be compared, and which are partners. */
#pragma once

#include "words/tokens.h"

/* The aligned tokens that one removed line and one added line share. */
typedef struct {
    uint32_t old_line, new_line;
    uint32_t first_token, end_token; /* on the old side */
    uint32_t size, word_size;
    uint32_t best, apart; /* for choosing partners */
} Link;

typedef struct {
    uint32_t size, kept;           /* of all its tokens, and of those with mates */
    uint32_t first_link, end_link; /* with no links, both count the links before the line */
    size_t partner;                /* numbered through the run, or NONE */
} LinkedLine;

/* A zeroed one is ready. */
typedef struct {
    VEC(Link) links;
    VEC(LinkedLine) lines;
} Links;

void links_free(Links *links);

/* Takes the mates of the old tokens, and drops those that are not really equal or that join lines
 * with too little in common. The rest become mutual. False when memory runs out. */
bool links_make(Links *links, const RunText *run, RunToken *tokens, Region whole);

/* Whether two lines hold one place in the alignment, and share nothing with any other line. Such
 * a pair can be marked on its own without hiding a change. */
static inline bool links_are_private(const LinkedLine *a, const LinkedLine *b) {
    return a->first_link == b->first_link && a->end_link == b->end_link;
}
