#include "app/loop.h"

#include "app/events.h"
#include "app/frame.h"
#include "app/state.h"
#include "base/require.h"
#include "term/signals.h"

#include <poll.h>

enum {
    SLICE_MS = 8,
    /* Work that nobody waits for gives way to a key within about the time of a frame. */
    BACKGROUND_SLICE_MS = 2,
    /* A key waits this long for the work of the one before it, and then interrupts. One that came
     * in the same burst was not typed in order to interrupt, and waits longer. */
    PATIENCE_MS = 60,
    BURST_PATIENCE_MS = 400,
    PROGRESS_MS = 100,
    /* An answer that takes longer than this is taken to be lost. */
    ANSWER_PATIENCE_MS = 5000,
    /* What is being saved gets this long after quitting, or longer if nobody is left waiting. */
    FINISH_MS = 400,
    UNATTENDED_FINISH_MS = 12000,
    CANCELLED_MS = 100,
    MOST_DESCRIPTORS = 64,
};

typedef struct {
    int64_t drawn_at;
    size_t unconfirmed; /* rows sent since the terminal was last asked to answer */
    Event held;         /* a key that is waiting for the awaited job */
    int64_t held_until; /* 0 if none is */
    int64_t burst_at;   /* when the keys at hand began to be handled; 0 if there are none */
} Pacing;

static void take_signals(App *app) {
    unsigned seen = signals_take();
    if (seen & SIGNALLED_END)
        app->quits = true;
    if (seen & SIGNALLED_STOP)
        app_suspend(app, false);
    if (seen & SIGNALLED_CONTINUE)
        screen_reclaim(app->screen);
    if (seen && !app->quits)
        app_resume_screen(app);
}

static bool step_awaited(App *app, int64_t until) {
    return app->jobs.awaited && job_step(app, app->jobs.awaited, until);
}

static bool hold_next_event(App *app, Pacing *pacing) {
    if (!tty_next(app->tty, &pacing->held))
        return false;
    const Job *awaited = app->jobs.awaited;
    int64_t now = now_ms();
    pacing->held_until = !awaited || event_is_urgent(app, &pacing->held) ? now
                         : pacing->burst_at ? pacing->burst_at + BURST_PATIENCE_MS
                                            : awaited->started + PATIENCE_MS;
    pacing->burst_at = pacing->burst_at ? pacing->burst_at : now;
    return true;
}

static void take_events(App *app, Pacing *pacing) {
    while (!app->quits && (pacing->held_until || hold_next_event(app, pacing))) {
        if (app->jobs.awaited && now_ms() < pacing->held_until)
            return;
        pacing->held_until = 0;
        event_handle(app, &pacing->held);
        step_awaited(app, 0);
    }
    pacing->burst_at = 0;
}

/* Over SSH, megabytes can queue between us and the screen. Asking the terminal to answer, and
 * holding frames back until it has, keeps that queue to about a screenful. */
static bool link_is_full(const App *app, const Pacing *pacing, int64_t now) {
    const Tty *tty = app->tty;
    return tty_is_responsive(tty) && tty->unanswered > 0 &&
           pacing->unconfirmed >= app->geometry.height / 4 &&
           now - tty->asked_at < ANSWER_PATIENCE_MS;
}

/* When the next frame should be drawn; 0 if none is wanted. */
static int64_t frame_deadline(const App *app, const Pacing *pacing, int64_t now) {
    const Job *awaited = app->jobs.awaited;
    if (!app->dirty && !app->stale)
        return 0;
    if (link_is_full(app, pacing, now))
        return app->tty->asked_at + ANSWER_PATIENCE_MS;
    if (!awaited && app->dirty)
        return now;
    return (awaited && awaited->started > pacing->drawn_at ? awaited->started : pacing->drawn_at) +
           PROGRESS_MS;
}

static void draw_if_due(App *app, Pacing *pacing) {
    int64_t now = now_ms();
    int64_t deadline = frame_deadline(app, pacing, now);
    if (deadline == 0 || deadline > now)
        return;
    app->dirty = app->stale = false;
    pacing->unconfirmed += frame_draw(app);
    pacing->drawn_at = now;
    Tty *tty = app->tty;
    bool may_ask = tty->answered > 0 || getenv("SSH_CONNECTION");
    if (may_ask && tty->unanswered == 0 && pacing->unconfirmed >= app->geometry.height / 4) {
        tty_ask(tty, false);
        pacing->unconfirmed = 0;
    }
}

static int64_t sooner(int64_t a, int64_t b) {
    return a == 0 || (b != 0 && b < a) ? b : a;
}

/* Sleeps until `deadline`, or until a job or the terminal, if `keys` is its descriptor, is ready.
 * True if the terminal is. */
static bool await_anything(App *app, int keys, int signals, int64_t deadline) {
    struct pollfd watched[MOST_DESCRIPTORS] = {{.fd = keys, .events = POLLIN},
                                               {.fd = signals, .events = POLLIN}};
    Job *waiting[MOST_DESCRIPTORS] = {0};
    nfds_t count = 2;
    int64_t now = now_ms();
    for (Job *job = app->jobs.first; job; job = job->next) {
        deadline = sooner(deadline, job->deadline);
        for (size_t i = 0; i < JOB_DESCRIPTORS; i++) {
            if (job->fds[i] >= 0 && count == MOST_DESCRIPTORS) {
                deadline = sooner(deadline, now + SLICE_MS);
            } else if (job->fds[i] >= 0) {
                waiting[count] = job;
                watched[count++] = (struct pollfd){.fd = job->fds[i], .events = POLLIN};
            }
        }
    }
    if (poll(watched, count, deadline == 0 ? -1 : deadline > now ? (int)(deadline - now) : 0) <= 0)
        return false;
    for (nfds_t i = 0; i < count; i++)
        if (waiting[i] && watched[i].revents)
            waiting[i]->is_ready = true;
    return watched[0].revents != 0;
}

static void await_events(App *app, const Pacing *pacing, bool is_busy) {
    int64_t now = now_ms();
    int64_t deadline = is_busy              ? now
                       : pacing->held_until ? pacing->held_until
                                            : decoder_deadline(&app->tty->decoder);
    if (await_anything(app, pacing->held_until ? -1 : app->tty->fd, signals_catch(),
                       sooner(deadline, frame_deadline(app, pacing, now))))
        tty_read(app->tty);
    app->quits |= app->tty->hung_up;
}

/* A terminal that is quick to say what its background is gets its first frame in those colours. */
static void draw_first_frame(App *app, Pacing *pacing) {
    await_events(app, pacing, true);
    while (hold_next_event(app, pacing) && pacing->held.kind == EVENT_LEARNT) {
        event_handle(app, &pacing->held);
        pacing->held_until = 0;
    }
    draw_if_due(app, pacing);
}

void app_run(App *app) {
    REQUIRE(app->top);
    Pacing pacing = {0};
    draw_first_frame(app, &pacing);
    if (config_problem(app->config))
        app_warn(app, config_problem(app->config));
    while (!app->quits) {
        app->has_news = false;
        take_signals(app);
        take_events(app, &pacing);
        bool worked = !app->quits && step_awaited(app, now_ms() + SLICE_MS);
        if (app->quits)
            break;
        if (!pacing.held_until || app->jobs.awaited)
            draw_if_due(app, &pacing);
        worked |= jobs_step_others(app, now_ms() + BACKGROUND_SLICE_MS);
        await_events(app, &pacing, worked || app->has_news || app->quits);
    }
}

/* Enough to say that memory has run out, when none is left. */
static bool reserve_message(App *app) {
    enum { BYTES = 4096, PARTS = 16 };
    return buffer_reserve(&app->row.text, BYTES) && vec_reserve(&app->row.pieces, PARTS) &&
           buffer_reserve(&app->footer.text, BYTES) && vec_reserve(&app->footer.styled, PARTS) &&
           vec_reserve(&app->footer.own_ends, PARTS);
}

static void app_free(App *app) {
    box_free(&app->footer);
    row_free(&app->row);
    free(app);
}

App *app_open(Config *config, Tty *tty, Abilities abilities) {
    App *app = calloc(1, sizeof *app);
    if (!app)
        return NULL;
    if (!reserve_message(app)) {
        app_free(app);
        return NULL;
    }
    app->thread = pthread_self();
    app->config = config;
    app->tty = tty;
    app->abilities = abilities;
    signals_catch();
    tty_enter_raw(tty, SLICE(""));
    if (config_wants_background(config, abilities.depth))
        tty_ask(tty, true);
    app_load_theme(app);
    abilities.may_ask_depth = config_wants_depth(config, abilities.depth);
    app->screen = screen_open(tty, abilities, &app->theme);
    if (!app->screen) {
        app_free(app);
        return NULL;
    }
    if (depth_colours(screen_depth(app->screen)) < depth_colours(app->theme.depth))
        app_load_theme(app);
    screen_set_mouse(app->screen, app->uses_mouse = config->options.mouse);
    app_resume_screen(app);
    return app;
}

static bool has_jobs(const App *app, bool that_must_finish) {
    const Job *job = app->jobs.first;
    while (job && that_must_finish && !job->must_finish)
        job = job->next;
    return job != NULL;
}

/* Runs the jobs until those of one kind are gone, or `deadline`, which may be 0, has come. */
static void run_out(App *app, bool that_must_finish, int64_t deadline) {
    while (has_jobs(app, that_must_finish) && (deadline == 0 || now_ms() < deadline))
        if (!jobs_step_others(app, 0))
            await_anything(app, -1, -1, deadline);
}

static void cancel_jobs(App *app, bool that_must_finish) {
    for (Job *job = app->jobs.first; job;)
        if (!job->is_cancelled && (that_must_finish || !job->must_finish)) {
            job_cancel(app, job);
            job = app->jobs.first;
        } else {
            job = job->next;
        }
}

bool app_close(App *app) {
    screen_close(app->screen);
    app->screen = NULL;
    jobs_interrupt(app);
    while (app->top)
        pane_pop(app->top);
    bool is_unattended = app->tty->hung_up || signals_end_is_pending();
    cancel_jobs(app, false);
    run_out(app, true, now_ms() + (is_unattended ? UNATTENDED_FINISH_MS : FINISH_MS));
    cancel_jobs(app, true);
    run_out(app, true, 0);
    cancel_jobs(app, true);
    run_out(app, false, now_ms() + CANCELLED_MS);
    if (app->jobs.first)
        return false;
    app_free(app);
    return true;
}
