#include "app/list.h"

bool move_is_forward(Move move) {
    return move == MOVE_DOWN || move == MOVE_CURSOR_DOWN || move == MOVE_PAGE_DOWN ||
           move == MOVE_HALF_DOWN || move == MOVE_BOTTOM;
}

size_t move_distance(Move move, size_t page) {
    switch (move) {
    case MOVE_DOWN:
    case MOVE_UP:
    case MOVE_CURSOR_DOWN:
    case MOVE_CURSOR_UP:
        return 1;
    case MOVE_PAGE_DOWN:
    case MOVE_PAGE_UP:
        return max_size(page, 1);
    case MOVE_HALF_DOWN:
    case MOVE_HALF_UP:
        return max_size(page / 2, 1);
    case MOVE_TOP:
    case MOVE_BOTTOM:
        break;
    }
    return SIZE_MAX;
}

size_t list_moved(size_t choice, size_t count, size_t page, Move move, size_t times) {
    size_t distance = min_size(move_distance(move, page), count) * max_size(times, 1);
    return min_size(move_is_forward(move) ? choice + distance : sub_size(choice, distance),
                    sub_size(count, 1));
}

void list_fit(ListPlace *place, size_t count, size_t page) {
    place->choice = min_size(place->choice, sub_size(count, 1));
    place->top = min_size(max_size(place->top, sub_size(place->choice + 1, page)), place->choice);
}
