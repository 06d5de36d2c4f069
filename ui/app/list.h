/* Moving in the panes that are lists. */
#pragma once

#include "app/action.h"

/* Zeroed at first. */
typedef struct {
    size_t top, choice;
} ListPlace;

bool move_is_forward(Move move);
/* How far `move` goes where `page` entries fit: SIZE_MAX for either end. */
size_t move_distance(Move move, size_t page);

/* Where `move`, made `times` (0 is once), leads from `choice` among `count` entries. */
size_t list_moved(size_t choice, size_t count, size_t page, Move move, size_t times);
/* Keeps the choice among `count` entries, and within `page` of the top. */
void list_fit(ListPlace *place, size_t count, size_t page);
