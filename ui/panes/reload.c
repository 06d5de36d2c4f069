#include "panes/reload.h"

#include "base/limits.h"
#include "panes/reviewing.h"
#include "panes/searching.h"
#include "view/move/carry.h"

/* Input that may never end is taken once it is this far past what was read before. */
#define ENOUGH_BEYOND (4 * MIB)

void reload_start(App *app, bool by_itself) {
    if (!input_can_reload(app->input)) {
        app_say(app, "a pipe cannot be read again; run the command as: twain -- COMMAND");
        return;
    }
    session_free(app->reloading);
    Error error;
    app->reloading = session_open(app->input, app->config, true, &error);
    app->reloads_by_itself = by_itself;
    app->reload_started = now_ms();
    if (!app->reloading) {
        app->reload_error = error;
        app->dirty = true;
    } else if (!by_itself) {
        app_say(app, "reloading");
    }
}

bool reload_is_reading(const App *app) {
    if (!app->reloading)
        return false;
    const Document *document = session_document(app->reloading);
    const Document *before = session_document(app->session);
    return !document->complete &&
           document->parsed_end < (before->complete ? 2 : 1) * before->parsed_end + ENOUGH_BEYOND;
}

static bool same_content(const Document *a, const Document *b) {
    Buffer bytes[2] = {{0}};
    bool same = a->complete ? b->complete && a->parsed_end == b->parsed_end
                            : a->parsed_end <= b->parsed_end;
    for (uint64_t at = 0; same && at < a->parsed_end; at += 64 * KIB) {
        uint64_t end = at + 64 * KIB < a->parsed_end ? at + 64 * KIB : a->parsed_end;
        bytes[0].len = bytes[1].len = 0;
        same = store_read(&a->store, at, end, &bytes[0], NULL) &&
               store_read(&b->store, at, end, &bytes[1], NULL) &&
               slice_equal(buffer_slice(&bytes[0]), buffer_slice(&bytes[1]));
    }
    buffer_free(&bytes[0]);
    buffer_free(&bytes[1]);
    return same;
}

static void swap_sessions(App *app) {
    Session *old = app->session;
    Session *fresh = app->session = app->reloading;
    app->reloading = old;
    app->goal.kind = GOAL_NONE;
    fresh->view->options = old->view->options;
    fresh->view->folds = true;
    app_layout(app);
    reviewing_load(app);
    carry_over(&old->viewport, &fresh->viewport);
    searching_refresh(app);
}

void reload_continue(App *app, int64_t until) {
    while (reload_is_reading(app) && feed_read(&app->reloading->feed, 0) && now_ms() < until)
        continue;
    /* A prompt or a list speaks of the view that it was opened on. */
    if (!app->reloading || reload_is_reading(app) || app->mode > MODE_HELP ||
        app_viewport(app)->selecting)
        return;
    const Feed *feed = &app->reloading->feed;
    bool worse = feed->failed && (!app->session->feed.failed || feed->document.line_count == 0);
    bool changed = !worse && !same_content(session_document(app->session), &feed->document);
    bool recovers = !worse && !feed->failed && app->session->feed.failed;
    app->dirty |= worse || changed || recovers || app->reload_error.text[0];
    app->reload_error = worse ? feed->error : (Error){""};
    /* What was never read of the old input may differ too. */
    bool may_differ = !app->reloads_by_itself || !session_document(app->session)->complete;
    if (changed || recovers || (!worse && may_differ))
        swap_sessions(app);
    if (!app->reloads_by_itself && worse)
        app_warn(app, app->reload_error.text);
    else if (!app->reloads_by_itself)
        app_say(app, changed ? "reloaded" : "reloaded; nothing changed");
    session_free(app->reloading);
    app->reloading = NULL;
    watch_reloaded(&app->watch, app->reload_started, now_ms(), changed);
}
