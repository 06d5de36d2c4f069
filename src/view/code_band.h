/* Lines of code: their tints, changed words, visible blanks and syntax colour. */
#pragma once

#include "view/sheet.h"

/* Adds the bands of the sheet's item: where it moved from or to, itself, and a missing newline. */
void code_band_add(View *view, Sheet *sheet);

typedef struct {
    const Language *language; /* or NULL */
    LexState states[2];
} SyntaxStart;

/* Syntax colour, which only painting needs, in two steps: the first reads other lines. */
SyntaxStart code_band_syntax(View *view, const Item *item);
void code_band_colour(Sheet *sheet, SyntaxStart start);

/* A cell for words of ours, whose text lines up with the code on `side`. NULL if out of memory. */
Cell *code_band_add_aside(View *view, Sheet *sheet, Side side, Style base);
