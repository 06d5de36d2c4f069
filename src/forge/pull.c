#include "forge/pull.h"

#include "forge/ledger.h"
#include "forge/site.h"
#include "forge/threads.h"
#include "git/remotes.h"
#include "git/revisions.h"

static bool has_commit(Session *session, const char *id) {
    Buffer found = {0};
    bool has = git_resolve_commit(session->review.git, id, &found);
    session_has_room(session, !found.failed);
    buffer_free(&found);
    return has;
}

/* A ref of our own keeps the commit from `git gc`. Its branch may have moved on, or be gone. */
static void fetch_commit(Session *session, const char *id, const char *source, const char *ref) {
    if (session->failed)
        return;
    Git git = session->review.git;
    Fetch fetch = {session->site.remote, session_printf(session, "+%s:%s", source, ref),
                   session->may_ask};
    Error error = {"it has just changed; try again"};
    if (has_commit(session, id) || (git_fetch(git, fetch, &error) && has_commit(session, id)) ||
        (git_fetch(git, (Fetch){fetch.remote, id, false}, NULL) && has_commit(session, id)))
        session_check(session, git_set_ref(git, ref, id, session_error(session)));
    else
        session_fail(session, "cannot fetch %s from %s: %s", source, fetch.remote, error.text);
}

Pull pull_fetch(Session *session, size_t number) {
    const Site *site = &session->site;
    Pull pull = site->forge->read_pull(session, number);
    if (pull.number != number || !git_is_id(slice_of(pull.head)) || !git_is_id(slice_of(pull.base)))
        session_fail(session, "%s did not answer with a pull request", site->host);
    const char *refs = session_printf(session, "refs/twain/%s/%zu", site->remote, number);
    fetch_commit(session, pull.head,
                 session_printf(session, "%s/%zu/head", site->forge->refs, number),
                 session_printf(session, "%s/head", refs));
    fetch_commit(session, pull.base, session_printf(session, "refs/heads/%s", pull.target),
                 session_printf(session, "%s/base", refs));
    return pull;
}

void pull_list(Session *session, Pulls *out) {
    site_find(session, NULL);
    if (!session->failed)
        session->site.forge->list_pulls(session, out);
}

/* `gh pr checkout` and its like set a branch to merge the pull request's own ref. */
static size_t read_branch(Session *session, const char **branch) {
    Buffer name = {0};
    git_name_branch(session->review.git, &name);
    *branch = session_take(session, &name);
    Slice merged =
        slice_of(site_setting(session, session_printf(session, "branch.%s.merge", *branch)));
    size_t number = 0;
    if (slice_skip(&merged, session->site.forge->refs) && slice_skip(&merged, "/"))
        slice_take_number(&merged, INT32_MAX, &number);
    return number;
}

/* Forks may have branches of the same name, and then the history tells. */
static size_t find_by_branch(Session *session, const char *branch) {
    Pulls pulls = {0};
    Buffer head = {0};
    session->site.forge->list_pulls(session, &pulls);
    git_resolve_commit(session->review.git, "HEAD", &head);
    size_t number = 0;
    int best = 0;
    for (size_t i = 0; i < pulls.len; i++) {
        const Pull *pull = &pulls.at[i];
        bool ran_out = false;
        int fit = 2 * (strcmp(pull->head, buffer_text(&head)) == 0);
        if (strcmp(pull->branch, branch) == 0)
            fit +=
                1 + git_are_in_line(session->review.git, pull->head, buffer_text(&head), &ran_out);
        session_has_room(session, !ran_out && !head.failed);
        if (fit == 1 && strcmp(pull->target, branch) == 0) /* from a stranger's main to ours */
            continue;
        number = fit > best ? pull->number : fit == best ? 0 : number;
        best = fit > best ? fit : best;
    }
    if (number == 0)
        session_fail(session, "%s open pull request for the branch %s; twain --prs lists them",
                     best ? "there is more than one" : "there is no", branch);
    vec_free(&pulls);
    buffer_free(&head);
    return number;
}

/* Projects on two hosts may have one name. */
static const char *choose_name(Session *session, size_t number) {
    const Site *site = &session->site;
    const char *name = ledger_find(session, number, "").name;
    if (name)
        return name;
    name = session_printf(session, "%s%s%zu", site->project, site->forge->sign, number);
    return ledger_read(session, name).name ? session_printf(session, "%s/%s", site->host, name)
                                           : name;
}

/* A line each for the title and the particulars, and then the description. */
static const char *make_heading(Session *session, const Pull *pull) {
    Slice title = slice_of(pull->title);
    Slice first = slice_cut(&title, '\n');
    return session_printf(session, "%.*s\n%s, by %s, from %s: %s\n\n%s", SLICE_ARGS(first),
                          pull->state, pull->author, pull->branch, pull->url, pull->description);
}

/* Returns how many comments are new. */
static size_t take_in(Session *session, const Pull *pull, PullUse use) {
    Comments comments = {0};
    ledger_enter(session, pull, make_heading(session, pull), use == PULL_TO_READ);
    size_t added = threads_update(session, pull, &comments);
    vec_free(&comments);
    return added;
}

const char *pull_refresh(Session *session, const char *shown_head) {
    PullRecord record = ledger_read(session, session->name);
    if (record.name)
        site_find_again(session, record.address);
    if (!record.name || session->failed)
        return NULL;
    Pull pull = pull_fetch(session, record.number);
    size_t added = take_in(session, &pull, PULL_FRESH);
    /* After a failure, the viewer goes on showing the head that it has. */
    ledger_enter(session, &pull, make_heading(session, &pull), true);
    const char *comments =
        added ? session_printf(session, "%zu new comment%s", added, added > 1 ? "s" : "")
              : "no new comments";
    return strcmp(pull.head, shown_head) == 0
               ? session_printf(session, "fetched: %s, and the same head", comments)
               : session_printf(session, "fetched: %s, and a new head, %.10s", comments, pull.head);
}

void pull_open(Session *session, const char *wanted, PullUse use, Error *warning) {
    const char *branch = "";
    size_t number = site_find(session, wanted);
    if (!session->failed && number == 0)
        number = read_branch(session, &branch);
    if (session->failed)
        return;
    session->name = ledger_find(session, number, branch).name;
    const char *kept = session->name;
    if (kept && use == PULL_AS_KEPT)
        return;
    number = number ? number : find_by_branch(session, branch);
    if (use == PULL_TO_SEND && (session->name = ledger_find(session, number, "").name))
        return;
    if (!session->failed) {
        Pull pull = pull_fetch(session, number);
        session->name = choose_name(session, number);
        take_in(session, &pull, use);
    }
    if (session->failed && kept && use != PULL_TO_SEND && !error_blames_memory(session->error)) {
        error_set(warning, "%s; this is %s as it was last fetched", session->error->text, kept);
        session->name = kept;
        session->failed = false;
    }
}
