#include "panes/help.h"

#include "app/lists.h"

enum { HELP_COLUMN_WIDTH = 60, HELP_TEXT_WIDTH = 38, MOST_KEYS_SHOWN = 8 };

/* The help's entries are the actions, with a blank and a heading before each group. */
static size_t help_entry(size_t wanted, Action *action, bool *is_heading) {
    size_t index = 0;
    *action = ACTION_COUNT;
    for (Action each = 0; each < ACTION_COUNT; each++, index++) {
        if (action_info[each].heading)
            index += each > 0 ? 2 : 1;
        if (index == wanted || (index == wanted + 1 && action_info[each].heading)) {
            *action = each;
            *is_heading = index != wanted;
        }
    }
    return index;
}

static size_t help_columns(const App *app) {
    return max_size(app->geometry.columns / HELP_COLUMN_WIDTH, 1);
}

static size_t help_rows(const App *app) {
    Action action;
    bool is_heading;
    size_t entries = help_entry(NONE - 1, &action, &is_heading);
    return (entries + help_columns(app) - 1) / help_columns(app);
}

void help_open(App *app) {
    app->mode = MODE_HELP;
    app->list_top = 0;
}

void help_act(App *app, Action action) {
    size_t height = app->geometry.height;
    if (!list_move(&app->list_top, sub_size(help_rows(app), height) + 1, height, action) &&
        (action == ACTION_QUIT || action == ACTION_CANCEL || action == ACTION_HELP))
        app->mode = MODE_DIFF;
}

/* As many of an action's keys as fit. */
static void add_keys(const Keymap *keymap, Action action, size_t width, Row *row) {
    Buffer keys = {0};
    for (size_t most = MOST_KEYS_SHOWN; most > 0 && (most == MOST_KEYS_SHOWN || keys.len > width);
         most--) {
        buffer_clear(&keys);
        keymap_add_keys(keymap, action, most, &keys);
    }
    row_add_text(row, buffer_slice(&keys), style_of(BG_NONE, FG_ACCENT));
    buffer_free(&keys);
}

void help_paint(App *app, size_t y, Row *row) {
    size_t rows = help_rows(app);
    size_t width = row->limit / help_columns(app);
    size_t keys_width = max_size(sub_size(min_size(width, 80), HELP_TEXT_WIDTH), 10);
    for (size_t column = 0; app->list_top + y < rows && column < help_columns(app); column++) {
        Action action;
        bool is_heading = false;
        help_entry(column * rows + app->list_top + y, &action, &is_heading);
        if (action == ACTION_COUNT)
            continue;
        row_pad(row, column * width + (is_heading ? 1 : 2), style_of(BG_NONE, FG_TEXT));
        if (!is_heading) {
            add_keys(&app->config->keymap, action, keys_width - 1, row);
            row_pad(row, column * width + 2 + keys_width, style_of(BG_NONE, FG_TEXT));
        }
        row_add_text(row,
                     slice_of(is_heading ? action_info[action].heading : action_info[action].help),
                     style_of(BG_NONE, is_heading ? FG_TITLE : FG_TEXT));
    }
}
