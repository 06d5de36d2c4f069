#include "panes/finding.h"

#include "app/lists.h"
#include "base/limits.h"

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

static void paint_commit_of(View *view, const File *file, BgRole bg_role, Row *row) {
    size_t commit = outline_commit_before(view->outline, file->first);
    if (commit == NONE || view->outline->commits.len == 1)
        return;
    row_pad(row, row->width + 2, style_of(bg_role, FG_TEXT));
    tree_paint_commit(view, commit, bg_role, FG_DIM, row);
}

void finder_paint(App *app, size_t y, Row *row) {
    list_follow(app, app->geometry.height);
    size_t index = app->list_top + y;
    if (index >= app->finder.kept)
        return;
    View *view = app_view(app);
    const File *file = view_file(view, app->finder.best[index].file);
    BgRole bg_role = index == app->list_choice ? BG_SELECTION : BG_NONE;
    Spans matched = {0};
    long score;
    Slice path = outline_path(view->outline, file);
    fuzzy_match(buffer_slice(&app->prompt.text), path, &score, &matched);
    row_pad(row, 1, style_of(bg_role, FG_TEXT));
    Passage passage = {.text = path,
                       .base = style_of(bg_role, FG_TEXT),
                       .noted = {matched.at, matched.len},
                       .tab_width = 1};
    passage_paint(&passage, (Span){0, path.len}, 0, row);
    vec_free(&matched);
    row_pad(row, row->width + 2, passage.base);
    row_add_counts(row, file->added, file->deleted, bg_role);
    paint_commit_of(view, file, bg_role, row);
    row_pad(row, row->limit, passage.base);
}
