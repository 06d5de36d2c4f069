#include "panes/diff/pane.h"

#include "panes/diff/bars.h"
#include "panes/diff/guidance.h"
#include "panes/diff/moving.h"
#include "panes/diff/read_ahead.h"
#include "panes/diff/showing.h"
#include "panes/diff/state.h"
#include "view/model/file_texts.h"
#include "view/model/line_filter.h"

enum {
    WHEEL_ROWS = 3,
    /* A terminal scrolls only whole rows, so each scroll sends the tree again: it had better be
     * rare. */
    SCROLL_BESIDE_TREE = 4,
    TREE_REPAIR_ROWS = 5, /* about what that costs */
};

static void fit(Pane *pane) {
    DiffPane *diff = pane->diff;
    Geometry geometry = app_geometry(pane->app);
    Viewport *viewport = diff_viewport(diff);
    reading_adapt(diff->reading);
    tree_fit(diff);
    viewport->height = geometry.height;
    viewport->least_scroll = diff->tree.width > 0 ? SCROLL_BESIDE_TREE : 1;
    size_t width = geometry.columns - diff->tree.width;
    if (view_has_width(viewport->view, width, geometry.columns))
        return;
    viewport_hold(viewport);
    view_set_width(viewport->view, width, geometry.columns);
    viewport_restore(viewport);
}

static void paint_rows(DiffPane *diff) {
    App *app = diff_app(diff);
    const Viewport *viewport = diff_viewport(diff);
    RowPos pos = viewport->top;
    bool more = true;
    for (size_t y = 0; y < viewport->height; y++) {
        Row *row = app_start_row(app, view_width(viewport->view));
        more = more && viewport_paint(viewport, &pos, row);
        app_put_row(app, y, diff->tree.width);
    }
    diff->drawn_files = viewport_files(viewport, pos);
}

static size_t paint(Pane *pane) {
    DiffPane *diff = pane->diff;
    Geometry geometry = app_geometry(pane->app);
    Viewport *viewport = diff_viewport(diff);
    motion_before_frame(diff);
    viewport_settle(viewport);
    size_t scrolled = (size_t)labs(viewport->scrolled);
    bool scrolls = pane == pane_on_top(pane->app) && scrolled > 0 && scrolled < geometry.height / 2;
    /* ncurses scrolls only whole rows. Beside the tree it is cheapest to let the tree scroll too,
     * and then mend it. */
    if (scrolls && diff->tree.width > 0) {
        screen_scroll(app_screen(pane->app), geometry.top, geometry.height, viewport->scrolled);
        paint_rows(diff);
        screen_show(app_screen(pane->app), NONE, 0);
    }
    viewport->scrolled = 0;
    paint_rows(diff);
    tree_draw(diff);
    file_texts_trim(viewport->view);
    bool moved = !diff->was_drawn || pos_compare(viewport->top, diff->drawn_top) != 0;
    diff->was_drawn = true;
    diff->drawn_top = viewport->top;
    diff->drew_end = viewport_shows_end(viewport);
    return scrolls ? scrolled + (diff->tree.width ? TREE_REPAIR_ROWS : 0)
           : moved ? geometry.height
                   : 1;
}

static bool key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    (void)count;
    viewport_settle(diff_viewport(pane->diff));
    return tree_take_key(pane->diff, key, action);
}

static void move(Pane *pane, Move move, size_t count) {
    if (tree_has_focus(pane->diff))
        tree_move(pane->diff, move, count);
    else
        moving_move(pane->diff, move, count);
}

static void click(DiffPane *diff, size_t y, size_t x, bool drags) {
    Viewport *viewport = diff_viewport(diff);
    const View *view = viewport->view;
    RowPos pos = viewport->top;
    Item item;
    if (pos_move(view, &pos, true, y) < y || !item_from(view, pos.item, &item))
        return;
    bool leaves_line = item_id_compare(pos.item, viewport->cursor.item) != 0;
    if (!drags || (viewport->selection.kind != SELECTED_LINES && !leaves_line))
        viewport_unselect(viewport);
    else if (viewport->selection.kind != SELECTED_LINES)
        viewport->selection = (Selection){.kind = SELECTED_LINES, .anchor = viewport->cursor.item};
    viewport->cursor = pos;
    tree_drop_focus(diff);
    if (drags)
        return;
    if (item_splits(view, &item))
        viewport->side = x < view_width(view) / 2 ? SIDE_OLD : SIDE_NEW;
    Call call = {.app = diff_app(diff), .diff = diff, .argument = EXPAND_NEARBY};
    if (item.kind == ITEM_FILE)
        act_fold(&call);
    else if (item.kind == ITEM_GAP || item.kind == ITEM_FOLD)
        act_expand(&call);
}

static void mouse(Pane *pane, Event event) {
    DiffPane *diff = pane->diff;
    bool is_wheel = event.kind == EVENT_WHEEL_UP || event.kind == EVENT_WHEEL_DOWN;
    bool down = event.kind == EVENT_WHEEL_DOWN;
    viewport_settle(diff_viewport(diff));
    if (event.column >= diff->tree.width && is_wheel)
        moving_scroll(diff, down, WHEEL_ROWS);
    else if (event.column >= diff->tree.width)
        click(diff, event.row, event.column - diff->tree.width, event.kind == EVENT_DRAG);
    else if (is_wheel)
        tree_move(diff, down ? MOVE_DOWN : MOVE_UP, 1);
    else if (event.kind == EVENT_CLICK)
        tree_click(diff, event.row);
}

static void cancel(Pane *pane) {
    DiffPane *diff = pane->diff;
    if (diff_viewport(diff)->selection.kind != SELECTED_NOTHING)
        viewport_unselect(diff_viewport(diff));
    else if (tree_has_focus(diff))
        tree_drop_focus(diff);
    else
        searching_hide(diff);
    reload_cancel(diff);
}

static const char *problem(const Pane *pane) {
    const DiffPane *diff = pane->diff;
    const Feed *feed = &diff->reading->feed;
    if (diff->reloading.failure.text[0])
        return diff->reloading.failure.text;
    if (diff->reloading.is_stale)
        return "stale";
    if (line_filter_failure(diff_view(diff)))
        return line_filter_failure(diff_view(diff));
    return feed->failed ? feed->error.text : view_problem(diff_view(diff));
}

static void release(Pane *pane) {
    DiffPane *diff = pane->diff;
    searching_free(diff);
    acting_free(diff);
    reload_free(diff);
    vec_free(&diff->pending_marks);
    outside_free(&diff->outside);
    landing_free(&diff->landing);
    if (diff->returns_to)
        *diff->returns_to = diff->reading;
    else
        reading_free(diff->reading, false);
}

DiffPane *diff_open(App *app, DiffSetup setup) {
    static const PaneType type = {.harmless_key = less_options_take_key,
                                  .key = key,
                                  .move = move,
                                  .mouse = mouse,
                                  .cancel = cancel,
                                  .fit = fit,
                                  .paint = paint,
                                  .has_title = bars_has_title,
                                  .title = bars_title,
                                  .status = bars_status,
                                  .problem = problem,
                                  .main_actions = guidance_main_actions,
                                  .close = release,
                                  .is_independent = true};
    DiffPane *diff = pane_push(app, &type, sizeof *diff);
    if (!diff)
        return NULL;
    diff->pane.diff = diff;
    diff->repo = setup.repo;
    diff->notebook = setup.notebook;
    diff->reading = setup.reading;
    diff->returns_to = setup.returns_to;
    diff->tree.is_wanted = app_config(app)->options.tree;
    ViewOptions options = view_options(diff_view(diff));
    options.folds = options.defers_moves = true;
    view_set_options(diff_view(diff), options);
    read_ahead_start(diff);
    fetch_start(diff);
    naming_start(diff);
    reload_init(diff, setup.watch);
    app_fit(app);
    /* The top bar names the first section, so the view starts as any other diff does. */
    if (diff_outline(diff)->has_sections && diff_outline(diff)->files.len > 0)
        diff_go_to_file(diff, 0);
    return diff;
}

Reading *diff_reading(const DiffPane *diff) {
    return diff->reading;
}

DiffPane *diff_open_over(const DiffPane *diff, Source *source, Error *error) {
    Reading *reading = reading_open(source, app_config(diff_app(diff)), true, error);
    if (reading && diff_outline(diff)->files.len > 0)
        reading_copy_options(reading, diff->reading);
    DiffSetup setup = {.repo = diff->repo, .notebook = diff->notebook, .reading = reading};
    DiffPane *opened = reading ? diff_open(diff_app(diff), setup) : NULL;
    if (!opened)
        reading_free(reading, false);
    return opened;
}
