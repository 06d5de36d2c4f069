#include "app/lists.h"

bool list_move(size_t *choice, size_t count, size_t page, Action action) {
    bool down = action == ACTION_DOWN || action == ACTION_CURSOR_DOWN ||
                action == ACTION_PAGE_DOWN || action == ACTION_HALF_DOWN || action == ACTION_BOTTOM;
    size_t distance = action <= ACTION_CURSOR_UP ? 1
                      : action <= ACTION_PAGE_UP ? page
                      : action <= ACTION_HALF_UP ? (page + 1) / 2
                      : action <= ACTION_BOTTOM  ? count
                                                 : 0;
    *choice = min_size(down ? *choice + distance : sub_size(*choice, distance), sub_size(count, 1));
    return action <= ACTION_BOTTOM;
}

void list_follow(App *app, size_t page) {
    app->list_top =
        min_size(max_size(app->list_top, sub_size(app->list_choice + 1, page)), app->list_choice);
}
