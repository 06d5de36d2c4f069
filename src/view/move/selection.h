/* What is selected: words in the current line, a range of lines, or else the current line. */
#pragma once

#include "view/move/viewport.h"

typedef struct {
    ItemId first, last;
    Side side;    /* the preferred one, unless nothing selected is on it */
    bool is_text; /* it holds no code, so lines of text count instead */
    Span words;   /* empty for whole lines */
} Selection;

/* False in an empty view. */
bool selection_get(Viewport *viewport, Selection *selection);
/* Steps `item` through the selected lines of code or text on the selection's side. Pass `first`
 * as true for the first call. */
bool selection_next(View *view, const Selection *selection, bool first, Item *item);

/* Adds the selected text: one side, no gutters, tabs intact. Counts the lines. */
bool selection_copy(View *view, const Selection *selection, Buffer *out, size_t *lines,
                    Error *error);

/* Selects a word of the current line: at the search's match, or the first changed, or the first.
 * False if it has none. */
bool selection_start_words(Viewport *viewport);
/* Moves the selection by a word or, with `stretch`, only its end. */
void selection_move_words(Viewport *viewport, bool forward, bool stretch);
