/* Breaks a change into units and their edits. Lines that share any token are one unit, so an edit
 * that shows on only one of them still keeps them all on show. */
#pragma once

#include "mechanical/blanks.h"
#include "mechanical/repeats.h"
#include "words/chain.h"
#include "words/links.h"

/* Scratch memory. A zeroed one is ready. */
typedef struct {
    Blanks blanks;
    Chain chain;
    Links links;
} EditFinder;

void edit_finder_free(EditFinder *finder);

/* Whether the lexer's states matter to a change that has this many lines that did not move. */
bool edits_need_states(size_t removed, size_t added);

/* A change with two sides must be within the limits of a run. Its alignment is paid for from
 * `budget`; when that fails, its lines are all left to be read. False when memory runs out. */
bool edits_find(EditFinder *finder, const Change *change, size_t *budget, Repeats *repeats);
