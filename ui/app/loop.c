#include "app/loop.h"

#include "app/draw.h"
#include "app/events.h"
#include "app/goal.h"
#include "base/limits.h"
#include "panes/finding.h"
#include "panes/reload.h"
#include "panes/reviewing.h"
#include "panes/searching.h"
#include "term/signals.h"
#include "view/model/annotations.h"

#include <poll.h>

enum {
    SLICE_MS = 8,
    /* A key waits this long for the move before it, and then interrupts. One that came in the same
     * burst was not typed in order to interrupt, and waits longer. */
    PATIENCE_MS = 60,
    BURST_PATIENCE_MS = 400,
    PROGRESS_MS = 100,
    /* An answer that takes longer than this is taken to be lost. */
    ANSWER_PATIENCE_MS = 5000,
    /* The first screen does not wait for moves to be found in a commit longer than this. */
    FIRST_SCREEN_MOVED_LINES = 400,
};
/* Reading stops this far ahead of the screen, and the full pipe then stops the producer. */
#define READ_AHEAD (1 * MIB)
#define LISTING_READ_AHEAD (256 * MIB)

typedef struct {
    int64_t drawn_at;
    bool stale;      /* progress is worth showing, but not at once */
    bool showed_end; /* so new input would appear on screen */
    bool said_failure;
    uint64_t drawn_size; /* of the input */
    size_t unconfirmed;  /* rows sent since the terminal was last asked to answer */
} Pacing;

bool fits_one_screen(Session *session, size_t rows) {
    View *view = session->view;
    RowPos pos = {{0, 0}, 0};
    bool folds = view->folds;
    view->folds = false; /* as it would be printed */
    view->epoch++;
    bool fits = pos_move(view, &pos, true, rows) + 1 < rows;
    view->folds = folds;
    view->epoch++;
    return fits;
}

static bool wants_input(App *app, const Pacing *pacing) {
    const Document *document = session_document(app->session);
    const Outline *outline = &document->outline;
    if (document->complete)
        return false;
    size_t top = min_size(app_viewport(app)->top.item.line, document->line_count);
    uint64_t ahead = document_bytes_between(document, top, document->line_count);
    size_t file = outline_file_before(outline, top);
    bool lists_more =
        app->mode == MODE_FINDER ||
        (app->geometry.left > 0 && outline->files.len < file + 2 + app->geometry.height) ||
        (file != NONE && !document_file_is_whole(document, file) && ahead < LIMIT_SOURCE_BYTES / 4);
    return app->goal.kind != GOAL_NONE || pacing->showed_end || ahead < READ_AHEAD ||
           (lists_more && ahead < LISTING_READ_AHEAD) ||
           (outline->files.len > 0 && app_view(app)->options.moved &&
            moved_awaits_input(document, top));
}

static void take_signals(App *app) {
    unsigned seen = signals_take();
    if (seen & SIGNALLED_END)
        app->quits = true;
    if (seen & SIGNALLED_STOP)
        event_suspend(app, false);
    if (seen & SIGNALLED_CONTINUE)
        screen_reclaim(app->screen);
    if (seen)
        app_resume_screen(app);
}

static void take_events(App *app) {
    bool in_burst = false;
    int64_t burst_start = now_ms();
    for (Event event; !app->quits && tty_next(&app->tty, &event);) {
        if (!in_burst)
            reviewing_refresh(app);
        bool is_urgent = event.key == 'q' || event.key == CONTROL('C') || event.key == PRESS_ESCAPE;
        int64_t patience = in_burst ? BURST_PATIENCE_MS : PATIENCE_MS;
        if (app->mode == MODE_DIFF && !is_urgent)
            goal_pursue(app, (in_burst ? burst_start : app->goal.started) + patience, true);
        in_burst = true;
        event_handle(app, &event);
        if (app->mode == MODE_DIFF)
            goal_pursue(app, 0, false);
    }
}

/* Over SSH, megabytes can queue between us and the screen. Asking the terminal to answer, and
 * holding frames back until it has, keeps that queue to about a screenful. */
static bool link_is_full(const App *app, const Pacing *pacing, int64_t now) {
    const Tty *tty = &app->tty;
    return tty_is_responsive(tty) && tty->unanswered > 0 &&
           pacing->unconfirmed >= app->geometry.height / 4 &&
           now - tty->asked_at < ANSWER_PATIENCE_MS;
}

static void draw_if_due(App *app, Pacing *pacing) {
    int64_t now = now_ms();
    const Feed *feed = &app->session->feed;
    if (feed->failed && !pacing->said_failure)
        app_warn(app, feed->error.text);
    pacing->said_failure = feed->failed;
    bool pursuing = app->goal.kind != GOAL_NONE && app->mode == MODE_DIFF;
    bool is_due = pursuing
                      ? now - app->goal.started >= PROGRESS_MS &&
                            now - pacing->drawn_at >= PROGRESS_MS && (app->dirty || pacing->stale)
                      : app->dirty || (pacing->stale && now - pacing->drawn_at >= PROGRESS_MS);
    if (!is_due || link_is_full(app, pacing, now))
        return;
    /* G follows a trickle of input, but sends no frames of a flood. */
    uint64_t size = store_size(&feed->document.store);
    bool is_flood = app->goal.kind == GOAL_END && size - pacing->drawn_size > READ_AHEAD / 8;
    if (app->goal.kind == GOAL_END && !is_flood)
        viewport_go_to_end(app_viewport(app));
    pacing->drawn_size = size;
    pacing->unconfirmed += draw_frame(app);
    bool may_ask = app->tty.answered > 0 || getenv("SSH_CONNECTION");
    if (may_ask && app->tty.unanswered == 0 && pacing->unconfirmed >= app->geometry.height / 4) {
        tty_ask(&app->tty, false);
        pacing->unconfirmed = 0;
    }
    pacing->showed_end = viewport_shows_end(app_viewport(app));
    pacing->drawn_at = now;
    app->dirty = false;
    pacing->stale = is_flood;
}

/* What the first screen did not wait for. */
static void finish_starting(App *app) {
    View *view = app_view(app);
    view->moved.most_lines = LIMIT_MOVED_LINES;
    view->epoch++;
    app->dirty = true;
    reviewing_refresh(app);
    if (app->config->options.watch && !app->watch.input)
        app_say(app, "a pipe cannot be watched; run the command as: twain --watch -- COMMAND");
    if (config_problem(app->config))
        app_warn(app, config_problem(app->config));
}

/* Returns true if more is left to do. */
static bool work_while_idle(App *app, Pacing *pacing, int64_t until) {
    View *view = app_view(app);
    if (view->wanted_source != NONE) {
        view_fetch_source(view, view->wanted_source);
        view->wanted_source = NONE;
        view->epoch++;
        app->dirty = true;
        return true;
    }
    size_t viewed = view->annotations ? view->annotations->viewed_count : 0;
    bool more = true;
    while (more && now_ms() < until)
        more = finder_work(app) || annotations_count_viewed(view) || searching_count(app);
    app->dirty |= view->annotations && view->annotations->viewed_count != viewed;
    pacing->stale |= more;
    return more;
}

static void read_ahead(App *app, Pacing *pacing, int64_t until) {
    Feed *feed = &app->session->feed;
    size_t lines = feed->document.line_count;
    bool was_complete = feed->document.complete;
    while (app->goal.kind == GOAL_NONE && wants_input(app, pacing) && feed_read(feed, 0)) {
        pacing->stale = true;
        if (pacing->showed_end || now_ms() >= until)
            break;
    }
    app->dirty |= feed->document.complete != was_complete ||
                  (pacing->showed_end && feed->document.line_count > lines);
}

static int64_t sooner(int64_t a, int64_t b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

static int timeout_of(App *app, const Pacing *pacing, bool busy) {
    int64_t now = now_ms();
    int64_t deadline = decoder_deadline(&app->tty.decoder);
    if (app->watch.input && !app->reloading)
        deadline = sooner(deadline, watch_deadline(&app->watch));
    if (link_is_full(app, pacing, now))
        deadline = sooner(deadline, app->tty.asked_at + ANSWER_PATIENCE_MS);
    else if (app->dirty && app->goal.kind == GOAL_NONE)
        return 0;
    else if (app->dirty || pacing->stale)
        deadline = sooner(deadline, (app->goal.kind && app->goal.started > pacing->drawn_at
                                         ? app->goal.started
                                         : pacing->drawn_at) +
                                        PROGRESS_MS);
    return busy ? 0 : deadline == 0 ? -1 : deadline > now ? (int)(deadline - now) : 0;
}

static void wait_for_events(App *app, const Pacing *pacing, bool busy) {
    const Feed *feed = wants_input(app, pacing) ? &app->session->feed : NULL;
    const Feed *fresh = reload_is_reading(app) ? &app->reloading->feed : NULL;
    bool watches = app->watch.input && !app->watch.stirred;
    int fds[] = {app->tty.fd,
                 watches ? app->watch.fd : -1,
                 app->signal_fd,
                 feed ? feed->fd : -1,
                 feed ? feed->error_fd : -1,
                 fresh ? fresh->fd : -1,
                 fresh ? fresh->error_fd : -1};
    struct pollfd watched[COUNT_OF(fds)];
    for (size_t i = 0; i < COUNT_OF(fds); i++)
        watched[i] = (struct pollfd){.fd = fds[i], .events = POLLIN};
    if (poll(watched, COUNT_OF(fds), timeout_of(app, pacing, busy)) <= 0)
        return;
    if (watched[0].revents)
        tty_read(&app->tty);
    if (watched[1].revents)
        watch_take_events(&app->watch);
    app->quits |= app->tty.hung_up;
}

static bool pursue_or_idle(App *app, Pacing *pacing) {
    if (app->goal.kind == GOAL_NONE)
        return pacing->drawn_at > 0 && !app->dirty &&
               work_while_idle(app, pacing, now_ms() + SLICE_MS);
    uint64_t size = store_size(&session_document(app->session)->store);
    goal_pursue(app, now_ms() + SLICE_MS, false);
    bool busy = app->goal.kind != GOAL_NONE && app->goal.state == GOAL_BUSY;
    pacing->stale |= busy || store_size(&session_document(app->session)->store) != size;
    return busy;
}

bool loop_run(App *app, bool while_short) {
    Pacing pacing = {0};
    app_view(app)->moved.most_lines = FIRST_SCREEN_MOVED_LINES;
    app->dirty = true;
    wait_for_events(app, &pacing, true);
    for (Event event; app->tty.decoder.len > 0 && app->tty.decoder.bytes[0] == PRESS_ESCAPE &&
                      tty_next(&app->tty, &event);)
        event_handle(app, &event);
    draw_if_due(app, &pacing);
    finish_starting(app);
    while (!app->quits) {
        take_signals(app);
        take_events(app);
        if (app->quits)
            break;
        read_ahead(app, &pacing, now_ms() + SLICE_MS);
        if (while_short && !app->touched && session_document(app->session)->complete) {
            while_short = false;
            if (fits_one_screen(app->session, app->geometry.rows))
                return true;
        }
        if (app->watch.input && !app->reloading && watch_is_due(&app->watch, now_ms()))
            reload_start(app, true);
        reload_continue(app, now_ms() + SLICE_MS);
        bool pursued = app->goal.kind != GOAL_NONE;
        if (!pursued)
            draw_if_due(app, &pacing);
        bool busy = pursue_or_idle(app, &pacing);
        draw_if_due(app, &pacing);
        bool has_idle_work = app->goal.kind == GOAL_NONE && !app->dirty &&
                             (pursued || app_view(app)->wanted_source != NONE);
        wait_for_events(app, &pacing, busy || has_idle_work);
    }
    return false;
}
