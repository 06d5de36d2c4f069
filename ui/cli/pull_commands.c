#include "cli/pull_commands.h"

#include "app/loop.h"
#include "base/glyph.h"
#include "cli/report.h"
#include "forge/ledger.h"
#include "forge/pull.h"
#include "forge/submit.h"
#include "panes/pull_list.h"
#include "review/commands.h"
#include "term/signals.h"

#include <unistd.h>

static PullUse find_use(size_t purpose) {
    if (purpose_reads_diff(purpose))
        return PULL_TO_READ;
    return purpose == PURPOSE_SUBMIT  ? PULL_TO_SEND
           : purpose == PURPOSE_NOTES ? PULL_FRESH
                                      : PULL_AS_KEPT;
}

static void show(Session *session, Buffer *text) {
    if (session_has_room(session, !text->failed) && !session->failed && !output(buffer_slice(text)))
        session_fail(session, "nothing more was done");
    buffer_free(text);
}

static void print_pulls(Session *session, const Pulls *pulls) {
    Buffer text = {0};
    for (size_t i = 0; i < pulls->len; i++) {
        const Pull *pull = &pulls->at[i];
        const char *line = session_printf(session, "%5zu  %s  (%s, %s)", pull->number, pull->title,
                                          pull->author, pull->branch);
        glyph_add_safe(&text, slice_of(line), "");
        buffer_add_byte(&text, '\n');
    }
    show(session, &text);
}

/* False if there is no screen for it. It closes before the fetch, so git may ask for a password. */
static bool pick_on_screen(Config *config, Session *session, const Pulls *pulls, size_t *chosen) {
    Abilities abilities = screen_abilities();
    if (!isatty(STDOUT_FILENO) || !abilities.can_page || config->options.paging == PAGING_NEVER)
        return false;
    Tty tty;
    tty_open(&tty);
    App *app = tty.fd >= 0 ? app_open(config, &tty, abilities) : NULL;
    if (app && session_has_room(session, pull_list_open(app, &session->site, pulls, chosen)))
        app_run(app);
    if (app)
        app_close(app);
    tty_close(&tty);
    signals_finish_end();
    return app != NULL;
}

/* Gives the number of the one that is chosen, or NULL. */
static const char *pick(Config *config, Session *session) {
    Pulls pulls = {0};
    size_t chosen = 0;
    pull_list(session, &pulls);
    if (!session->failed && pulls.len == 0)
        report("there are no open pull requests");
    else if (!session->failed && !pick_on_screen(config, session, &pulls, &chosen))
        print_pulls(session, &pulls);
    vec_free(&pulls);
    return chosen ? session_printf(session, "%zu", chosen) : NULL;
}

static bool tell(void *session, Slice news) {
    report(session_copy(session, news));
    return true;
}

static void submit(Session *session, const Options *options) {
    Submission submission = {.has_verdict = true,
                             .verdict = (ReviewVerdict)options->submitted,
                             .resends = options->resends,
                             .news = {tell, session}};
    Buffer preview = {0};
    Buffer outcome = {0};
    if (options->is_dry_run) {
        submit_preview(session, submission, &preview);
    } else {
        submit_send(session, submission, &preview, &outcome);
        buffer_printf(&preview, "\n%s\n", buffer_text(&outcome));
    }
    show(session, &preview);
    buffer_free(&outcome);
}

/* Whoever has written a note may well think that the author has it. */
static void say_how_to_send(Session *session, const Options *options) {
    bool briefs = options->purpose == PURPOSE_NOTES && options->notes_format == NOTES_MARKDOWN;
    bool was_viewed = options->purpose == PURPOSE_VIEW && isatty(STDOUT_FILENO);
    size_t unsent = was_viewed ? ledger_count_unsent(session) : 0;
    if (!briefs && unsent == 0)
        return;
    size_t number = ledger_read(session, session->name).number;
    if (briefs)
        output(slice_of(session_printf(
            session,
            "\nWhat you write stays here until `twain --pr %zu --submit=comment` sends it.\n",
            number)));
    else
        report(session_printf(session, "%zu note%s not been sent; use :submit in twain --pr %zu",
                              unsent, unsent == 1 ? " has" : "s have", number));
}

int pull_command_run(Config *config, Repo *repo, PullServer *serve) {
    Options *options = &config->options;
    Error error = {"out of memory"};
    Error warning = {""};
    Session session = {{database_new(), {.repo = repo}, NULL}, &error, .may_ask = true};
    const char *wanted = options->pull;
    if (options->is_secure)
        session_fail(&session, "LESSSECURE is set, so twain does not go to a forge");
    if (session_check(&session, session.review.database != NULL) && options->picks_pull)
        wanted = pick(config, &session);
    bool opens = !session.failed && (wanted || !options->picks_pull);
    if (opens)
        pull_open(&session, wanted, find_use(options->purpose), &warning);
    if (opens && !session.failed && options->purpose == PURPOSE_SUBMIT)
        submit(&session, options);
    int status = session.failed ? report(error.text) : 0;
    if (opens && !session.failed && options->purpose != PURPOSE_SUBMIT) {
        options->review_name = session.name;
        options->warning = warning.text[0] ? warning.text : NULL;
        if (options->warning)
            report(warning.text);
        status = serve(config, repo);
        options->review_name = options->warning = NULL;
        if (status == 0)
            say_how_to_send(&session, options);
    }
    database_free(session.review.database);
    session_free(&session);
    return status;
}
