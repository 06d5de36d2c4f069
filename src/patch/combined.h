/* The rows of a merge's combined diff, which have a marker column for each parent. */
#pragma once

#include "patch/parser.h"

/* Takes `text`, which has no margin or leading colours, if it is a row of the open hunk. */
bool combined_take_row(Parser *parser, Slice text, Parsed *parsed);
