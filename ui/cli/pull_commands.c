#include "cli/pull_commands.h"

#include "cli/report.h"
#include "forge/pull.h"
#include "forge/submit.h"

#include <unistd.h>

static PullUse find_use(size_t purpose) {
    if (purpose == PURPOSE_VIEW || purpose == PURPOSE_PRINT || purpose == PURPOSE_JSON ||
        purpose == PURPOSE_NUMSTAT || purpose == PURPOSE_COLOR_ONLY)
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

/* Lists them. On a terminal, it gives the number that is then typed; else NULL. */
static const char *pick(Session *session) {
    Buffer list = {0};
    pull_list(session, &list);
    bool asks = list.len > 0 && isatty(STDIN_FILENO) && isatty(STDOUT_FILENO);
    if (list.len == 0 && !session->failed)
        report("there are no open pull requests");
    buffer_add_text(&list, asks ? "Open which? " : "");
    show(session, &list);
    char line[256];
    ssize_t len = asks && !session->failed ? read(STDIN_FILENO, line, sizeof line) : 0;
    Slice typed = slice_trim((Slice){line, len > 0 ? (size_t)len : 0});
    return typed.len ? session_copy(session, typed) : NULL;
}

static bool tell(void *session, Slice news) {
    report(session_copy(session, news));
    return true;
}

static void submit(Session *session, const Options *options) {
    Submission submission = {
        .has_verdict = true, .verdict = (ReviewVerdict)options->submitted, .news = {tell, session}};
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

int pull_command_run(Config *config, Repo *repo, PullServer *serve) {
    Options *options = &config->options;
    Error error = {"out of memory"};
    Error warning = {""};
    Session session = {{database_new(), {.repo = repo}, NULL}, &error, .may_ask = true};
    const char *wanted = options->pull;
    if (options->is_secure)
        session_fail(&session, "LESSSECURE is set, so twain does not go to a forge");
    if (session_check(&session, session.review.database != NULL) && options->picks_pull)
        wanted = pick(&session);
    bool opens = !session.failed && (wanted || !options->picks_pull);
    if (opens)
        pull_open(&session, wanted, find_use(options->purpose), &warning);
    if (opens && !session.failed && options->purpose == PURPOSE_SUBMIT)
        submit(&session, options);
    database_free(session.review.database);
    int status = session.failed ? report(error.text) : 0;
    if (opens && !session.failed && options->purpose != PURPOSE_SUBMIT) {
        options->review_name = session.name;
        options->warning = warning.text[0] ? warning.text : NULL;
        if (options->warning)
            report(warning.text);
        status = serve(config, repo);
        options->review_name = options->warning = NULL;
    }
    session_free(&session);
    return status;
}
