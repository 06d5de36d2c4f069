/* The actions that move through a diff. */
#pragma once

#include "app/action.h"

void moving_move(DiffPane *diff, Move move, size_t count);
void moving_scroll(DiffPane *diff, bool forward, size_t rows);

void act_percent(const Call *call);
/* The argument of these is BACKWARD or FORWARD. */
void act_sideways(const Call *call);
void act_line_edge(const Call *call);
/* The argument of these is a SeekTarget. */
void act_next(const Call *call);
void act_previous(const Call *call);
void act_other_end(const Call *call);
