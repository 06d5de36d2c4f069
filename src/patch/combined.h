/* The rows of a merge's combined diff, which have a marker column for each parent. */
#pragma once

#include "patch/parser.h"

/* Takes `text`, which has no margin or leading colours, if it is a row of the open hunk. */
bool combined_take_row(Parser *parser, Slice text, Parsed *parsed);
/* Whether `text` has a marker for each parent, whatever the counts say. */
bool combined_may_be_row(const Parser *parser, Slice text);
/* Takes such a row after the result's count has run out. */
void combined_take_surplus_row(Parser *parser, Slice text, Parsed *parsed);
