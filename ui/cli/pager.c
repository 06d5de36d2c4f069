#include "cli/pager.h"

#include "app/loop.h"
#include "base/glyph.h"
#include "cli/report.h"
#include "filter/filters.h"
#include "io/file.h"
#include "panes/diff/opening.h"
#include "panes/diff/pane.h"
#include "panes/diff/reviewing.h"
#include "source/growing_file.h"
#include "term/ansi.h"
#include "term/signals.h"
#include "view/model/listing.h"

#include <errno.h>
#include <unistd.h>

enum {
    /* Input that neither ends nor fills the screen in this time is shown as it arrives. */
    SHORT_INPUT_MS = 250,
    /* It gets this much more if the next command is being typed, which the viewer would take. */
    TYPED_AHEAD_MS = 2000,
};

/* Owns all but the configuration and the repo. */
typedef struct {
    Config *config;
    Repo *repo;
    Database *database;
    Notebook *notebook;
    Reading *reading; /* the viewer takes it, and gives back this or a later one */
    Watch watch;      /* with no source if nothing is watched, or once the viewer has it */
    Tty tty;
    Abilities abilities;
    size_t columns, rows;

    DiffPane *diff;
    Buffer last_screen; /* to be left behind */
    Job shortness;
    bool is_short;
    bool ran_out;        /* of memory for the viewer */
    bool has_stragglers; /* tasks that may still be using the repo and the database */
} Pager;

/* False if the time ran out before the input had ended or filled the screen. */
static bool await_screenful(Pager *pager, int64_t ms) {
    Feed *feed = &pager->reading->feed;
    int64_t until = now_ms() + ms;
    while (!feed->document.complete && reading_fits(pager->reading, pager->rows)) {
        int64_t left = until - now_ms();
        if (left <= 0 || !feed_read(feed, (int)left))
            return false;
    }
    return true;
}

/* The terminal is left alone until then, since the producer may be asking for a password. */
static void await_first_screen(Pager *pager, bool views_unless_short) {
    Feed *feed = &pager->reading->feed;
    while (!feed->document.complete && store_size(&feed->document.store) == 0)
        feed_read(feed, -1);
    if (!await_screenful(pager, SHORT_INPUT_MS) && views_unless_short &&
        tty_has_typeahead(&pager->tty))
        await_screenful(pager, TYPED_AHEAD_MS);
}

/* Printed rows cannot be coloured later, so here git is waited for. */
static void name_blamed_file(const Pager *pager) {
    View *view = pager->reading->view;
    if (!listing_lacks_name(view))
        return;
    BlameSample sample = {0};
    ListedFile file = {0};
    listing_sample(view, 0, &sample);
    listed_find_blamed((Git){.repo = pager->repo}, &sample, 1, SLICE(""), &file, NULL);
    listing_name(view, buffer_slice(&file.path));
    listed_file_free(&file);
    blame_sample_free(&sample);
}

static void load_printing_theme(const Pager *pager, Theme *theme) {
    config_printing_theme(pager->config, pager->abilities.depth, pager->tty.answers,
                          pager->abilities.can_page, theme);
}

static int print_all(Pager *pager) {
    Reading *reading = pager->reading;
    Theme theme;
    load_printing_theme(pager, &theme);
    tty_size(&pager->columns, &pager->rows);
    reading_reset_options(reading);
    view_set_width(reading->view, pager->columns, pager->columns);
    name_blamed_file(pager);
    Supplier supplier;
    supplier_init(&supplier, reading->feed.source, pager->repo);
    supplier_add_notes(&supplier, pager->database, reading->feed.document.complete);
    supplier.review.snapshot = reading->feed.run.snapshot;
    int status = filter_print(&(Filtering){reading, &supplier, pager->config, &theme});
    if (supplier.problem.text[0])
        report(supplier.problem.text);
    if (pager->ran_out)
        report("out of memory for the viewer, so the input was printed");
    return status;
}

/* Without the status line, the tree or the current line's mark. The title may have the only id. */
static void copy_last_screen(Pager *pager, App *app) {
    const Pane *pane = pane_on_top(app);
    while (!pane->diff)
        pane = pane->below;
    app_fit(app);
    Geometry geometry = app_geometry(app);
    Viewport viewport = diff_reading(pane->diff)->viewport;
    viewport_settle(&viewport);
    viewport_unselect(&viewport);
    viewport.cursor.row = NONE;
    Theme theme;
    load_printing_theme(pager, &theme);
    Pen pen;
    pen_init(&pen, &theme);
    for (size_t y = 0; y < geometry.top + geometry.height; y++) {
        Row *row =
            app_start_row(app, y < geometry.top ? geometry.columns : view_width(viewport.view));
        if (y < geometry.top)
            pane->type->title(pane, row);
        else if (!viewport_paint(&viewport, &viewport.top, row))
            break;
        pen_add_row(&pen, row, &pager->last_screen);
    }
}

/* Input that came slowly may yet turn out to fit one screen, before any key is pressed. */
static JobProgress watch_for_end(App *app, Job *job, int64_t until) {
    (void)until;
    Pager *pager = job->owner;
    Reading *reading = diff_reading(pager->diff);
    if (app_event_count(app) > 0)
        return JOB_DONE;
    if (!feed_is_settled(&reading->feed))
        return JOB_IDLE;
    pager->is_short = reading_fits(reading, app_geometry(app).rows);
    if (pager->is_short)
        app_quit(app);
    return JOB_DONE;
}

static Opening choose_opening(const Pager *pager) {
    const Options *options = &pager->config->options;
    return options->opening.kind == OPEN_AT_TOP && reading_is_text(pager->reading)
               ? options->habits.opening
               : options->opening;
}

/* False if the input should be printed after all. */
static bool view_on_screen(Pager *pager, bool unless_short) {
    static const JobType shortness = {.step = watch_for_end};
    App *app = app_open(pager->config, &pager->tty, pager->abilities);
    pager->ran_out = !app && errno == ENOMEM;
    if (!app)
        return false;
    repo_bar_this_thread(pager->repo, true);
    pager->diff = diff_open(app, (DiffSetup){pager->repo, pager->notebook, pager->reading,
                                             &pager->watch, &pager->reading});
    pager->ran_out = !pager->diff;
    if (pager->diff) {
        if (pager->config->options.watch && !pager->watch.source)
            app_say(app, "a pipe cannot be watched; run the command as: twain --watch -- COMMAND");
        pager->watch = (Watch){0};
        pager->shortness = (Job){.type = &shortness, .owner = pager};
        if (unless_short)
            job_start(app, &pager->shortness);
        reviewing_resume(pager->diff);
        if (pager->config->options.warning)
            app_warn(app, pager->config->options.warning);
        opening_go(pager->diff, choose_opening(pager));
        app_run(app);
        if (pager->config->options.keeps_screen && !pager->is_short && !pager->tty.hung_up)
            copy_last_screen(pager, app);
    }
    pager->has_stragglers = !app_close(app);
    repo_bar_this_thread(pager->repo, false);
    return pager->diff && !pager->is_short;
}

static int show(Pager *pager) {
    const Options *options = &pager->config->options;
    const Feed *feed = &pager->reading->feed;
    bool can_page =
        options->paging != PAGING_NEVER && pager->abilities.can_page && pager->tty.fd >= 0;
    bool watches = pager->watch.source && can_page;
    bool follows = options->opening.kind == OPEN_FOLLOWING && can_page;
    bool always = watches || follows || feed->source->type->has_sections ||
                  options->paging == PAGING_ALWAYS || options->is_review;
    view_set_width(pager->reading->view, pager->columns, pager->columns);
    if (!follows || !feed->source->type->never_ends) /* a log may have nothing in it yet */
        await_first_screen(pager, can_page && !always);
    if (feed->document.complete && feed->document.line_count == 0 && !watches) {
        if (feed->source->type->if_empty && !feed->failed)
            report(feed->source->type->if_empty);
        return feed->failed ? EXIT_TROUBLE : 0;
    }
    always |= options->paging == PAGING_DIFFS && feed->document.outline.files.len > 0;
    bool is_short = !always && feed->document.complete && reading_fits(pager->reading, pager->rows);
    if (!can_page || is_short || !view_on_screen(pager, !always))
        return print_all(pager);
    output(buffer_slice(&pager->last_screen));
    buffer_free(&pager->last_screen);
    return pager->reading->feed.failed ? EXIT_TROUBLE : 0;
}

/* What a producer said on the side is repeated where it can be read at leisure. */
static void report_feed(const Feed *feed) {
    Buffer safe = {0};
    glyph_add_safe(&safe, buffer_slice(&feed->errors), "\n\t");
    file_write_all(STDERR_FILENO, buffer_slice(&safe));
    if (feed->failed && safe.len == 0)
        report(feed->error.text);
    buffer_free(&safe);
}

static Reading *open_reading(Source *source, const Config *config, Error *error) {
    if (config->options.opening.kind != OPEN_FOLLOWING || !growing_file_suits(source))
        return reading_open(source, config, true, error);
    Source *growing = growing_file_source_new(source->name, error);
    Reading *reading = growing ? reading_open(growing, config, true, error) : NULL;
    source_release(growing);
    return reading;
}

int pager_run(Config *config, Source *source, Repo *repo) {
    Error error = {"out of memory"};
    Pager pager = {.config = config,
                   .repo = repo,
                   .database = source->database ? source->database : database_new()};
    pager.notebook = notebook_new(repo, pager.database);
    if (config->options.watch && config->options.opening.kind != OPEN_FOLLOWING &&
        source_can_reload(source))
        watch_init(&pager.watch, source, now_ms());
    if (pager.database && pager.notebook)
        pager.reading = open_reading(source, config, &error);
    pager.abilities = screen_abilities();
    tty_open(&pager.tty);
    tty_size(&pager.columns, &pager.rows);
    int status = pager.reading ? show(&pager) : report(error.text);
    tty_close(&pager.tty);
    if (pager.reading) {
        report_feed(&pager.reading->feed);
        notebook_report_unsaved(pager.notebook);
    }
    reading_free(pager.reading, true);
    watch_free(&pager.watch);
    if (!pager.has_stragglers)
        notebook_free(pager.notebook);
    signals_finish_end();
    if (pager.has_stragglers)
        _exit(status);
    if (!source->database)
        database_free(pager.database);
    return status;
}
