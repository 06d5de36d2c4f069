/* Lines of code: their backgrounds, changed words, visible blanks and syntax colour. */
#pragma once

#include "view/layout/item_layout.h"

/* Adds the groups of the layout's item: where it moved from or to, itself, and a missing newline.
 */
void code_rows_add(const View *view, ItemLayout *layout);

typedef struct {
    const Language *language; /* or NULL */
    LexState states[SIDE_COUNT];
} SyntaxStart;

/* Syntax colour, which only painting needs, in two steps: the first reads other lines. */
SyntaxStart code_rows_syntax(const View *view, const Item *item);
void code_rows_colour(ItemLayout *layout, SyntaxStart start);

/* A box for words of ours, whose text lines up with the code on `side`. NULL if out of memory. */
TextBox *code_rows_add_aside(const View *view, ItemLayout *layout, Side side, Style base);
