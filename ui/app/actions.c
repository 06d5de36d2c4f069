#include "app/actions.h"

#include "app/goal.h"
#include "panes/copying.h"
#include "panes/editor.h"
#include "panes/expanding.h"
#include "panes/finding.h"
#include "panes/help.h"
#include "panes/note_list.h"
#include "panes/reload.h"
#include "panes/reviewing.h"
#include "panes/searching.h"
#include "view/model/fold.h"
#include "view/move/selection.h"

static void move_rows(App *app, GoalKind kind, bool forward, size_t rows) {
    goal_start(app, (Goal){.kind = kind, .forward = forward, .count = max_size(rows, 1)});
}

static void seek_to(App *app, SeekTarget target, bool forward, size_t count) {
    goal_start(app,
               (Goal){.kind = GOAL_SEEK, .target = target, .forward = forward, .count = count});
}

static void choose_side(App *app, Side side) {
    app_viewport(app)->side = side;
    app_viewport(app)->words = (Span){0, 0};
    app_viewport(app)->held.valid = false;
}

static void move_sideways(App *app, bool right, size_t count) {
    View *view = app_view(app);
    size_t columns = count ? count : max_size(view->width / (view->split ? 8 : 4), 1);
    if (app_viewport(app)->words.end > 0)
        selection_move_words(app_viewport(app), right, false);
    else if (!view->options.wrap)
        view->shift = right ? view->shift + columns : sub_size(view->shift, columns);
    else
        choose_side(app, right ? SIDE_NEW : SIDE_OLD);
}

static void move_in_line(App *app, bool to_end) {
    Viewport *viewport = app_viewport(app);
    Item item;
    if (!viewport_item(viewport, &item))
        return;
    BytePos byte = viewport_byte(viewport);
    byte.offset =
        to_end ? item_text(viewport->view, &item, item_side(&item, viewport->side)).len : 0;
    viewport->view->shift = 0;
    viewport_reveal(viewport, byte);
}

static void run_motion(App *app, Action action, size_t count) {
    size_t height = app->geometry.height;
    bool forward = action % 2 == 0;
    bool reviews = app_viewport(app)->selecting || app->geometry.left > 0;
    if (action <= ACTION_UP)
        move_rows(app, reviews ? GOAL_CURSOR : GOAL_SCROLL, forward, count);
    else if (action <= ACTION_CURSOR_UP)
        move_rows(app, GOAL_CURSOR, forward, count);
    else if (action <= ACTION_HALF_UP)
        move_rows(app, GOAL_SCROLL, forward,
                  count                      ? count
                  : action <= ACTION_PAGE_UP ? height
                                             : height / 2);
    else if (action == ACTION_PERCENT)
        goal_start(app, (Goal){.kind = count ? GOAL_PERCENT : GOAL_LINE, .count = count});
    else
        goal_start(app, (Goal){.kind = count || action == ACTION_TOP ? GOAL_LINE : GOAL_END,
                               .count = count});
}

static void change_look(App *app, Action action) {
    static const char *const highlights[] = {"words", "middle", "none"};
    View *view = app_view(app);
    ViewOptions *options = &view->options;
    viewport_hold(app_viewport(app));
    if (action == ACTION_LAYOUT) {
        options->layout = view->split ? LAYOUT_UNIFIED : LAYOUT_SPLIT;
    } else if (action == ACTION_WRAP) {
        options->wrap = !options->wrap;
        view->shift = 0;
        app_say(app, options->wrap ? "long lines wrap" : "long lines scroll sideways");
    } else {
        options->highlight = (Highlight)((options->highlight + 1) % COUNT_OF(highlights));
        app_say(app, "highlight: %s", highlights[options->highlight]);
    }
    view_set_width(view, view->width, app->geometry.columns);
    viewport_restore(app_viewport(app));
}

static void show_tree(App *app, bool shown, bool focused) {
    app->shows_tree = shown;
    app_layout(app);
    app->tree_has_focus = focused && app->geometry.left > 0;
    if (shown && app->geometry.left == 0)
        app_say(app, app_view(app)->outline->files.len ? "too narrow for the tree"
                                                       : "there are no files to list");
}

static void toggle_fold(App *app) {
    View *view = app_view(app);
    size_t file = app_current_file(app);
    if (file == NONE)
        return;
    fold_set(view, file, !fold_is_closed(view, file));
    viewport_reveal(app_viewport(app), (BytePos){{view_file(view, file)->first, SLOT_OWN}, 0});
}

static void run_selecting(App *app, Action action) {
    Viewport *viewport = app_viewport(app);
    bool has_words = viewport->words.end > 0;
    if (action == ACTION_SELECT) {
        viewport->words = (Span){0, 0};
        viewport->selecting = !viewport->selecting;
        viewport->selection = viewport->cursor.item;
    } else if (action == ACTION_SELECT_WORDS && has_words) {
        viewport_unselect(app_viewport(app));
    } else if (has_words) {
        selection_move_words(viewport, action == ACTION_MORE_WORDS, true);
    } else if (!selection_start_words(viewport)) {
        app_say(app, "there are no words here to select");
    }
}

static void cancel(App *app) {
    if (app_viewport(app)->selecting || app_viewport(app)->words.end > 0)
        viewport_unselect(app_viewport(app));
    else if (app->tree_has_focus)
        app->tree_has_focus = false;
    else
        searching_hide(app);
    if (!app->reloads_by_itself) {
        session_free(app->reloading);
        app->reloading = NULL;
    }
}

static void run_showing(App *app, Action action, size_t count) {
    switch (action) {
    case ACTION_TREE:
        show_tree(app, app->geometry.left == 0, false);
        break;
    case ACTION_FOCUS:
        show_tree(app, true, !app->tree_has_focus);
        break;
    case ACTION_FOLD:
        toggle_fold(app);
        break;
    case ACTION_FOLD_ALL:
        fold_set_all(app_view(app), app_view(app)->fold_all != FOLD_ALL_CLOSED);
        break;
    case ACTION_EXPAND:
    case ACTION_EXPAND_FILE:
        expand_context(app, action == ACTION_EXPAND_FILE, count);
        break;
    case ACTION_MOUSE:
        screen_set_mouse(app->screen, app->uses_mouse = !app->uses_mouse);
        app_say(app, app->uses_mouse ? "mouse on" : "mouse off; the terminal selects text again");
        break;
    default:
        change_look(app, action);
    }
}

static void run_reviewing(App *app, Action action, size_t count) {
    if (action == ACTION_NOTE || action == ACTION_NOTE_IN_EDITOR) {
        reviewing_write_note(app, action == ACTION_NOTE_IN_EDITOR);
    } else if (action <= ACTION_DELETE_NOTE) {
        reviewing_act_on_note(app, action, note_at_cursor(app));
    } else if (action == ACTION_UNDO) {
        reviewing_undo(app);
    } else if (action <= ACTION_PREVIOUS_NOTE) {
        size_t file = app_current_file(app);
        goal_start(app, (Goal){.kind = GOAL_NOTE,
                               .forward = action == ACTION_NEXT_NOTE,
                               .count = count,
                               .file = file == NONE ? 0 : file});
    } else if (action == ACTION_LIST_NOTES) {
        note_list_open(app);
    } else if (action == ACTION_VIEWED) {
        reviewing_toggle_viewed(app);
    } else {
        reload_start(app, false);
    }
}

static void run_jumping(App *app, Action action, size_t count) {
    static const SeekTarget targets[] = {SEEK_CHANGE, SEEK_HUNK, SEEK_FILE, SEEK_COMMIT};
    size_t index = action - ACTION_NEXT_CHANGE;
    if (action <= ACTION_PREVIOUS_COMMIT)
        seek_to(app, targets[index / 2], index % 2 == 0, count);
    else if (action == ACTION_FIND_FILE)
        finder_open(app);
    else if (action == ACTION_SEARCH || action == ACTION_SEARCH_BACK)
        searching_open(app, action == ACTION_SEARCH);
    else if (action != ACTION_MOVED)
        searching_next(app, action == ACTION_NEXT_MATCH, count);
    else if (!seek_other_end(app_viewport(app)))
        app_say(app, "there is no moved code here");
}

/* The actions are listed in groups, and each motion is followed by its reverse. */
void action_run(App *app, Action action, size_t count) {
    if (action <= ACTION_PERCENT)
        run_motion(app, action, count);
    else if (action <= ACTION_RIGHT)
        move_sideways(app, action == ACTION_RIGHT, count);
    else if (action <= ACTION_LINE_END)
        move_in_line(app, action == ACTION_LINE_END);
    else if (action <= ACTION_PREVIOUS_MATCH)
        run_jumping(app, action, max_size(count, 1));
    else if (action <= ACTION_MOUSE)
        run_showing(app, action, count);
    else if (action <= ACTION_FEWER_WORDS)
        run_selecting(app, action);
    else if (action == ACTION_SIDE)
        choose_side(app, (Side)!app_viewport(app)->side);
    else if (action == ACTION_COPY)
        copy_code(app);
    else if (action == ACTION_COPY_PLACE)
        copy_place(app);
    else if (action == ACTION_EDIT)
        editor_open_current_line(app);
    else if (action <= ACTION_RELOAD)
        run_reviewing(app, action, max_size(count, 1));
    else if (action == ACTION_CANCEL)
        cancel(app);
    else if (action == ACTION_HELP)
        help_open(app);
    else if (action == ACTION_QUIT)
        app->quits = true;
}
