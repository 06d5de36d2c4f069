/* Keeping only the lines, or hunks, that match a pattern. */
#pragma once

#include "app/action.h"

/* Stays as near the current line as it can. An empty pattern brings everything back. */
void filter_apply(DiffPane *diff, Slice pattern, bool is_awaited);

void act_filter(const Call *call);
