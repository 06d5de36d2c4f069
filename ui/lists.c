#include "lists.h"

#include "base/limits.h"

enum { HELP_COLUMN_WIDTH = 60, HELP_TEXT_WIDTH = 38, MOST_KEYS_SHOWN = 8 };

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
    row_add_text(row, buffer_slice(&keys), style_of(TINT_NONE, INK_ACCENT));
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
        row_pad(row, column * width + (is_heading ? 1 : 2), style_of(TINT_NONE, INK_TEXT));
        if (!is_heading) {
            add_keys(&app->config->keymap, action, keys_width - 1, row);
            row_pad(row, column * width + 2 + keys_width, style_of(TINT_NONE, INK_TEXT));
        }
        row_add_text(row,
                     slice_of(is_heading ? action_info[action].heading : action_info[action].help),
                     style_of(TINT_NONE, is_heading ? INK_TITLE : INK_TEXT));
    }
}

static void restart_finder(App *app) {
    app->finder.kept = app->finder.matched = app->finder.scanned = 0;
    app->list_top = app->list_choice = 0;
}

void finder_open(App *app) {
    prompt_open(&app->prompt, SLICE("file: "), SLICE(""), LIMIT_PATTERN_BYTES, NULL);
    restart_finder(app);
    app->mode = MODE_FINDER;
}

bool finder_work(App *app) {
    bool worked = app->mode == MODE_FINDER && finder_step(&app->finder, app_view(app)->outline,
                                                          buffer_slice(&app->prompt.text));
    app->dirty |= worked;
    return worked;
}

void finder_take(App *app, PromptResult result, KeyCode key) {
    if (result == PROMPT_CHANGED)
        restart_finder(app);
    while (result != PROMPT_CHANGED && result != PROMPT_CANCELLED && finder_work(app))
        continue;
    if (result == PROMPT_IGNORED) {
        Action action = key == PRESS_TAB ? ACTION_DOWN : keymap_action(&app->config->keymap, key);
        list_move(&app->list_choice, app->finder.kept, app->geometry.height, action);
    }
    if (result == PROMPT_ACCEPTED && app->finder.kept > 0)
        app_go_to_file(app, app->finder.best[app->list_choice].file);
    else if (result == PROMPT_ACCEPTED)
        app_say(app, "no file matches");
    if (result == PROMPT_ACCEPTED || result == PROMPT_CANCELLED)
        app->mode = MODE_DIFF;
}

static void paint_commit_of(View *view, const File *file, Tint tint, Row *row) {
    size_t commit = outline_commit_before(view->outline, file->first);
    if (commit == NONE)
        return;
    row_pad(row, row->width + 2, style_of(tint, INK_TEXT));
    tree_paint_commit(view, commit, tint, INK_DIM, row);
}

void finder_paint(App *app, size_t y, Row *row) {
    list_follow(app, app->geometry.height);
    size_t index = app->list_top + y;
    if (index >= app->finder.kept)
        return;
    View *view = app_view(app);
    const File *file = view_file(view, app->finder.best[index].file);
    Tint tint = index == app->list_choice ? TINT_SELECTION : TINT_NONE;
    Spans matched = {0};
    long score;
    Slice path = outline_path(view->outline, file);
    fuzzy_match(buffer_slice(&app->prompt.text), path, &score, &matched);
    row_pad(row, 1, style_of(tint, INK_TEXT));
    Passage passage = {.text = path,
                       .base = style_of(tint, INK_TEXT),
                       .noted = {matched.at, matched.len},
                       .tab_width = 1};
    passage_paint(&passage, (Span){0, path.len}, 0, row);
    vec_free(&matched);
    row_pad(row, row->width + 2, passage.base);
    row_add_counts(row, file->added, file->deleted, tint);
    paint_commit_of(view, file, tint, row);
    row_pad(row, row->limit, passage.base);
}
