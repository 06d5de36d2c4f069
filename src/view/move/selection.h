/* Going through the selection, and selecting words. */
#pragma once

#include "view/move/viewport.h"

/* Steps `item` through the selected items, whatever their side. Pass `first` as true for the first
 * call. */
bool selection_next(const Viewport *viewport, bool first, Item *item);
/* The viewport's side, unless only the other has selected code. */
Side selection_side(const Viewport *viewport);

/* Zeroed at first. The caller frees the text. */
typedef struct {
    Buffer text;
    size_t lines;
    bool is_too_long;
} Copied;

/* Copies the selected code or, if there is none, text: no gutters, tabs intact. Code from both
 * sides keeps its signs. */
bool selection_copy(const Viewport *viewport, Copied *out, Error *error);

/* Selects a word of the current line: at the search's match, or the first changed, or the first.
 * False if it has none. */
bool selection_start_words(Viewport *viewport);
/* Moves the selection by a word or, with `stretch`, only its end. */
void selection_move_words(Viewport *viewport, bool forward, bool stretch);
