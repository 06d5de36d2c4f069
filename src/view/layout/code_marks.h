/* How strongly a line of code is drawn, and which of its words are marked. */
#pragma once

#include "view/layout/item_layout.h"

/* What is known of a changed line that moved; or NULL. */
const MovedLine *code_marks_move(const View *view, const Item *item, Side side);
/* For the box of a removed or added line. */
void code_marks_add(const View *view, const Item *item, TextBox *box);
/* A line that shares nothing with the one it is compared to is marked from end to end. */
void code_marks_add_conflict(const View *view, const Item *item, TextBox *box, Parsed is);
