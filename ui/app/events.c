#include "app/events.h"

#include "app/actions.h"
#include "app/goal.h"
#include "app/lists.h"
#include "base/limits.h"
#include "panes/finding.h"
#include "panes/help.h"
#include "panes/note_list.h"
#include "panes/reviewing.h"
#include "panes/searching.h"
#include "term/signals.h"

enum { WHEEL_ROWS = 3 };

void event_suspend(App *app, bool whole_job) {
    screen_leave(app->screen);
    signals_stop(whole_job);
    app_resume_screen(app);
}

static void take_prompt_result(App *app, PromptResult result, KeyCode key) {
    if (result == PROMPT_FULL) {
        app_say(app, "that is the limit of %zu KiB", app->prompt.limit / KIB);
        app->message_is_warning = true;
    } else if (app->mode == MODE_SEARCH) {
        searching_take(app, result);
    } else if (app->mode == MODE_FINDER) {
        finder_take(app, result, key);
    } else {
        reviewing_take(app, result, key);
    }
}

/* With the tree in focus, motions go from file to file, and the diff follows. */
static bool move_in_tree(App *app, Action action, KeyCode key, size_t count) {
    size_t file = app_current_file(app);
    if (file == NONE)
        return false;
    if (key == PRESS_ENTER || action == ACTION_RIGHT) {
        app->tree_has_focus = false;
        return true;
    }
    size_t files = app_view(app)->outline->files.len;
    Item item;
    /* From a commit's message, the file that the tree points at is still ahead. */
    bool is_ahead =
        action == ACTION_DOWN && viewport_item(app_viewport(app), &item) && item.file == NONE;
    for (size_t i = is_ahead; i < min_size(max_size(count, 1), files); i++)
        if (!list_move(&file, files, app->geometry.height, action))
            return false;
    app_go_to_file(app, file);
    return true;
}

static void press_in_diff(App *app, Action action, KeyCode key, bool interrupted) {
    size_t count = app->count;
    bool is_digit_key = key >= '0' && key <= '9' && (action == ACTION_COUNT || count > 0);
    app->count = is_digit_key ? min_size(count * 10 + (key - '0'), UINT32_MAX) : 0;
    if (is_digit_key || action == ACTION_COUNT ||
        (action == ACTION_CANCEL && (interrupted || count > 0)))
        return;
    if (!app->tree_has_focus || app->geometry.left == 0 || !move_in_tree(app, action, key, count))
        action_run(app, action, count);
}

static bool is_meaningful(const App *app, KeyCode key) {
    if (!app_has_prompt(app))
        return keymap_action(&app->config->keymap, key) != ACTION_COUNT;
    KeyCode plain = key & ~(KeyCode)WITH_ALT;
    return plain == 'b' || plain == 'f' || plain == 'd' || plain == PRESS_BACKSPACE ||
           plain == PRESS_ENTER;
}

static void press(App *app, KeyCode key) {
    /* Escape and then a key look like Alt and that key when they arrive together. */
    if ((key & ~(KeyCode)0x7F) == WITH_ALT && !is_meaningful(app, key)) {
        press(app, PRESS_ESCAPE);
        key &= 0x7F;
    }
    Action action = keymap_action(&app->config->keymap, key);
    bool is_typing = app_has_prompt(app) && key >= ' ';
    if (action == ACTION_SUSPEND && !is_typing) {
        event_suspend(app, true);
    } else if (action == ACTION_REDRAW && !is_typing) {
        screen_forget(app->screen);
    } else if (app_has_prompt(app)) {
        bool leaves =
            key == PRESS_BACKSPACE && app->prompt.text.len == 0 && app->mode == MODE_SEARCH;
        take_prompt_result(app, leaves ? PROMPT_CANCELLED : prompt_key(&app->prompt, key), key);
    } else if (app->mode == MODE_HELP) {
        help_act(app, action);
    } else if (app->mode == MODE_NOTE_LIST) {
        note_list_act(app, action, key);
    } else {
        /* Pressing G again must not cost a look at an end that is not yet the end. */
        if (action != ACTION_BOTTOM || app->goal.kind != GOAL_END)
            press_in_diff(app, action, key, goal_abandon(app));
    }
}

static void click_in_tree(App *app, size_t y) {
    TreePos pos = app->tree_top;
    while (y > 0 && tree_step(app_view(app), &pos, true))
        y--;
    if (y == 0 && pos.file < app_view(app)->outline->files.len)
        app_go_to_file(app, pos.file);
}

static void click_in_diff(App *app, size_t y, size_t x, bool drags) {
    Viewport *viewport = app_viewport(app);
    RowPos pos = viewport->top;
    Item item;
    if (pos_move(viewport->view, &pos, true, y) < y || !item_from(viewport->view, pos.item, &item))
        return;
    if (!viewport->selecting || !drags)
        viewport->selection = viewport->cursor.item;
    viewport->selecting =
        drags && (viewport->selecting || item_id_compare(pos.item, viewport->selection) != 0);
    viewport->cursor = pos;
    viewport->words = (Span){0, 0};
    app->tree_has_focus = false;
    if (drags)
        return;
    if (item.file != NONE && view_splits(viewport->view, item.file))
        viewport->side = x < viewport->view->width / 2 ? SIDE_OLD : SIDE_NEW;
    if (item.kind == ITEM_FILE || item.kind == ITEM_GAP)
        action_run(app, item.kind == ITEM_FILE ? ACTION_FOLD : ACTION_EXPAND, 0);
}

static void turn_wheel(App *app, bool down, bool over_tree) {
    Action action = down ? ACTION_DOWN : ACTION_UP;
    if (app->mode == MODE_DIFF && !over_tree)
        goal_start(app, (Goal){.kind = GOAL_SCROLL, .forward = down, .count = WHEEL_ROWS});
    else if (app->mode == MODE_DIFF)
        move_in_tree(app, action, 0, 1);
    else if (app->mode == MODE_HELP)
        help_act(app, action);
    else if (app->mode == MODE_NOTE_LIST)
        note_list_act(app, action, 0);
    else if (app->mode == MODE_FINDER)
        list_move(&app->list_choice, app->finder.kept, 1, action);
}

static void use_mouse(App *app, const Event *event) {
    const Geometry *geometry = &app->geometry;
    size_t y = event->row - geometry->top;
    bool over_tree = event->column < geometry->left;
    if (app->mode == MODE_DIFF)
        goal_abandon(app);
    if (event->kind == EVENT_WHEEL_UP || event->kind == EVENT_WHEEL_DOWN) {
        turn_wheel(app, event->kind == EVENT_WHEEL_DOWN, over_tree);
    } else if (y >= geometry->height) {
        return;
    } else if (app->mode == MODE_FINDER && app->list_top + y < app->finder.kept) {
        app->list_choice = app->list_top + y;
        finder_take(app, PROMPT_ACCEPTED, 0);
    } else if (app->mode == MODE_DIFF && !over_tree) {
        click_in_diff(app, y, event->column - geometry->left, event->kind == EVENT_DRAG);
    } else if (app->mode == MODE_DIFF && event->kind == EVENT_CLICK) {
        click_in_tree(app, y);
    }
}

/* Pasted text is never taken for commands. */
static void paste(App *app, KeyCode point) {
    bool is_newline = point == '\r' || point == '\n';
    if (app_has_prompt(app) &&
        (point >= ' ' || point == '\t' || (is_newline && app->mode == MODE_NOTE)))
        take_prompt_result(app, prompt_insert(&app->prompt, is_newline ? '\n' : point), 0);
}

void event_handle(App *app, const Event *event) {
    if (event->kind == EVENT_BACKGROUND) {
        app_load_theme(app);
        return;
    }
    app->message.text[0] = '\0';
    app->dirty = app->touched = true;
    app_layout(app);
    viewport_settle(app_viewport(app));
    if (event->kind == EVENT_KEY)
        press(app, event->key);
    else if (event->kind == EVENT_PASTED)
        paste(app, event->key);
    else
        use_mouse(app, event);
}
