/* Folds within a file: the middle of a long move, long stretches where white space is ignored, and
 * on request all that is mechanical. A row with a note is never in one. */
#pragma once

#include "view/model/item.h"

typedef struct {
    uint32_t start, end; /* the lines of the ids of the items that it hides; its own is the first */
    Span lines[SIDE_COUNT];            /* from the first to the last line of each side in it */
    uint32_t counts[MECHANICAL_COUNT]; /* of changed lines; under NOT, those that are ignored */
    uint32_t firsts[MECHANICAL_COUNT]; /* the first line of each kind that it has */
    bool has_several_edits, has_several_moves;
} InnerFold;

/* The fold that hides the item at a line of `file`, or NULL. Valid until the view is next used. */
const InnerFold *inner_fold_at(const View *view, size_t file, size_t line);

/* Shows these lines from now on. */
void inner_fold_open(View *view, const Span lines[SIDE_COUNT]);
void inner_fold_close_all(View *view);
