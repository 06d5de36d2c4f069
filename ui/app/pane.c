#include "app/pane.h"

#include "app/state.h"
#include "base/require.h"

void *pane_push(App *app, const PaneType *type, size_t size) {
    Pane *pane = calloc(1, size);
    if (!pane) {
        const Action *action = app->last_action;
        if (action && (action->scope == ASKS_IN_DIFF || action->scope == ASKS_KEY_IN_DIFF ||
                       action_is(action, "palette")))
            app->lost_prompt = action;
        app_warn(app, "out of memory");
        return NULL;
    }
    *pane = (Pane){.type = type, .app = app, .below = app->top};
    app->top = pane;
    app->dirty = app->has_news = true;
    return pane;
}

void pane_pop(Pane *pane) {
    App *app = pane->app;
    REQUIRE(pane == app->top);
    jobs_cancel_owned(app, pane);
    app->top = pane->below;
    if (pane->type->close)
        pane->type->close(pane);
    for (const Job *job = app->jobs.first; CHECKED && job; job = job->next)
        REQUIRE(job->owner != pane || job->is_cancelled);
    free(pane);
    app->dirty = app->has_news = true;
}

Pane *pane_on_top(const App *app) {
    return app->top;
}

bool pane_is_held(const Pane *pane) {
    for (const Pane *above = pane->app->top; above != pane; above = above->below)
        if (!above->type->is_independent)
            return true;
    return false;
}
