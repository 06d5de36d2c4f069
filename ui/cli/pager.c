#include "cli/pager.h"

#include "app/loop.h"
#include "base/glyph.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "io/file.h"
#include "panes/reviewing.h"
#include "panes/searching.h"
#include "term/signals.h"
#include "view/model/annotations.h"

#include <unistd.h>

enum {
    /* Input that neither ends nor fills the screen in this time is shown as it arrives. */
    SHORT_INPUT_MS = 250,
    /* A printed diff cannot be recoloured, so it waits this long to learn the background. */
    BACKGROUND_MS = 300,
};

/* The terminal is left alone until then, since the producer may be asking for a password. */
static void await_first_screen(App *app) {
    Feed *feed = &app->session->feed;
    while (!feed->document.complete && store_size(&feed->document.store) == 0)
        feed_read(feed, -1);
    int64_t until = now_ms() + SHORT_INPUT_MS;
    while (!feed->document.complete && fits_one_screen(app->session, app->geometry.rows)) {
        int64_t left = until - now_ms();
        if (left <= 0 || !feed_read(feed, (int)left))
            break;
    }
}

static int print_all(App *app) {
    View *view = app_view(app);
    bool has_colours = view->outline->files.len > 0 || !view->document->complete;
    if (app->tty.fd >= 0 && app->abilities.can_page && has_colours && app->tty.asked_at == 0 &&
        tty_is_foreground(&app->tty) &&
        config_wants_background(app->config, app->abilities.depth)) {
        signals_catch();
        tty_enter_raw(&app->tty, SLICE(""));
        if (!tty_has_typeahead(&app->tty)) { /* reading the answer would swallow it */
            tty_ask(&app->tty, true);
            tty_await_answers(&app->tty, BACKGROUND_MS);
        }
        if (!view->document->complete) {
            tty_leave_raw(&app->tty);
            signals_release();
        }
    }
    app_load_theme(app);
    view->folds = false;
    view_set_width(view, app->geometry.columns, app->geometry.columns);
    if (review_changed(&app->reviewing.store))
        annotations_load(view, &app->reviewing.store, NULL);
    return filter_print(&app->session->feed, view, app->config, &app->theme);
}

/* Returns true if the input turned out short, and should be printed after all. */
static bool view_on_screen(App *app, bool while_short) {
    app->signal_fd = signals_catch();
    tty_enter_raw(&app->tty, SLICE(""));
    if (config_wants_background(app->config, app->abilities.depth))
        tty_ask(&app->tty, true);
    app_load_theme(app);
    app->screen = screen_open(&app->tty, app->abilities, &app->theme);
    if (!app->screen)
        return true;
    screen_set_mouse(app->screen, app->uses_mouse = app->config->options.mouse);
    app->shows_tree = app->config->options.tree;
    app_view(app)->folds = true;
    app_view(app)->epoch++;
    app_resume_screen(app);
    bool is_short = loop_run(app, while_short);
    reviewing_rescue(app);
    screen_close(app->screen);
    return is_short;
}

static int show(App *app) {
    const Options *options = &app->config->options;
    Feed *feed = &app->session->feed;
    bool can_page = options->paging != PAGING_NEVER && app->abilities.can_page && app->tty.fd >= 0;
    bool watches = app->watch.input && can_page;
    bool always = watches || options->paging == PAGING_ALWAYS;
    view_set_width(app_view(app), app->geometry.columns, app->geometry.columns);
    await_first_screen(app);
    if (feed->document.complete && feed->document.line_count == 0 && !watches) {
        if (app->input->is_uncommitted && !feed->failed)
            report("no uncommitted changes");
        return feed->failed ? EXIT_TROUBLE : 0;
    }
    bool is_short =
        !always && feed->document.complete && fits_one_screen(app->session, app->geometry.rows);
    if (!can_page || is_short || view_on_screen(app, !always))
        return print_all(app);
    return app->session->feed.failed ? EXIT_TROUBLE : 0;
}

/* What a child said on its standard error is repeated where it can be read at leisure. */
static void report_feed(const Feed *feed) {
    Buffer safe = {0};
    glyph_add_safe(&safe, buffer_slice(&feed->errors), "\n\t");
    file_write_all(STDERR_FILENO, buffer_slice(&safe));
    if (feed->failed && safe.len == 0)
        report(feed->error.text);
    buffer_free(&safe);
}

int pager_run(Config *config, const Input *input) {
    Error error;
    App *app = calloc(1, sizeof *app);
    if (!app)
        return report("out of memory");
    app->config = config;
    app->input = input;
    if (config->options.watch && input_can_reload(input))
        watch_init(&app->watch, input, now_ms());
    app->session = session_open(input, config, true, &error);
    app->abilities = screen_abilities();
    tty_open(&app->tty);
    tty_size(&app->geometry.columns, &app->geometry.rows);
    review_init(&app->reviewing.store, &input->repo);
    int status = app->session ? show(app) : report(error.text);
    tty_close(&app->tty);
    if (app->session)
        report_feed(&app->session->feed);
    searching_free(app);
    session_free(app->reloading);
    session_free(app->session);
    reviewing_free(app);
    watch_free(&app->watch);
    prompt_free(&app->prompt);
    box_free(&app->footer);
    row_free(&app->row);
    free(app);
    signals_finish_end();
    return status;
}
