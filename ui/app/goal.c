#include "app/goal.h"

#include "panes/note_list.h"
#include "panes/searching.h"

enum { ROWS_PER_STEP = 512 };

void goal_start(App *app, Goal goal) {
    app->goal = goal;
    app->goal.state = GOAL_BUSY;
    app->goal.started = now_ms();
}

static GoalState unless_more_comes(const App *app, bool forward) {
    return forward && !session_document(app->session)->complete ? GOAL_STARVED : GOAL_REACHED;
}

static GoalState step_rows(App *app, Goal *goal) {
    Viewport *viewport = app_viewport(app);
    size_t rows = min_size(goal->count, ROWS_PER_STEP);
    size_t moved = goal->kind == GOAL_SCROLL ? viewport_scroll(viewport, goal->forward, rows)
                                             : viewport_move_cursor(viewport, goal->forward, rows);
    goal->count -= moved;
    return moved < rows  ? unless_more_comes(app, goal->forward)
           : goal->count ? GOAL_BUSY
                         : GOAL_REACHED;
}

static GoalState step_seek(App *app, Goal *goal) {
    static const char *const names[] = {"hunk", "file", "commit", "change"};
    if (seek(app_viewport(app), goal->target, goal->forward, &goal->passed))
        return --goal->count ? GOAL_BUSY : GOAL_REACHED;
    GoalState state = unless_more_comes(app, goal->forward);
    if (state == GOAL_REACHED)
        app_say(app, "no %s %s", goal->forward ? "next" : "previous", names[goal->target]);
    return state;
}

static GoalState step_jump(App *app, const Goal *goal) {
    const Document *document = session_document(app->session);
    bool has_line = goal->kind == GOAL_LINE && goal->count <= document->line_count;
    if (has_line)
        viewport_go(app_viewport(app), item_id_of(app_view(app), sub_size(goal->count, 1)));
    else if (!document->complete)
        return GOAL_STARVED;
    else if (goal->kind == GOAL_PERCENT)
        seek_percent(app_viewport(app), goal->count);
    else
        viewport_go_to_end(app_viewport(app));
    return GOAL_REACHED;
}

static GoalState step(App *app, Goal *goal) {
    switch (goal->kind) {
    case GOAL_SCROLL:
    case GOAL_CURSOR:
        return step_rows(app, goal);
    case GOAL_SEEK:
        return step_seek(app, goal);
    case GOAL_MATCH:
        return searching_step(app, goal);
    case GOAL_NOTE:
        return note_list_step(app, goal);
    default:
        return step_jump(app, goal);
    }
}

void goal_pursue(App *app, int64_t until, bool waits) {
    Goal *goal = &app->goal;
    Feed *feed = &app->session->feed;
    while (goal->kind != GOAL_NONE) {
        app_layout(app);
        goal->state = step(app, goal);
        if (goal->state == GOAL_REACHED) {
            goal->kind = GOAL_NONE;
            app->dirty = true;
            return;
        }
        int64_t left = until - now_ms();
        if (goal->state == GOAL_STARVED) {
            feed_hurry(feed);
            if (!feed_read(feed, waits && left > 0 ? (int)left : 0))
                return;
            goal->state = GOAL_BUSY;
        }
        if (left <= 0)
            return;
    }
}

bool goal_abandon(App *app) {
    GoalKind kind = app->goal.kind;
    app->goal.kind = GOAL_NONE;
    if (kind == GOAL_END)
        viewport_go_to_end(app_viewport(app));
    if (kind == GOAL_MATCH && app->mode != MODE_SEARCH)
        app_say(app, "search interrupted");
    return kind != GOAL_NONE;
}
