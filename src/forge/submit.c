#include "forge/submit.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "forge/ledger.h"
#include "forge/parcel.h"
#include "forge/pull.h"
#include "forge/site.h"
#include "forge/threads.h"
#include "io/file.h"
#include "review/opening.h"
#include "review/progress.h"
#include "review/renames.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/file.h>
#include <time.h>

/* Zeroed at first. Owns its lists. */
typedef struct {
    PullRecord record;
    Pull pull;
    const char *read_head;
    Comments comments;
    ForgeFiles files;
    Strings delivered;
    Parcel parcel;
} Plan;

static void plan_free(Plan *plan) {
    vec_free(&plan->comments);
    vec_free(&plan->files);
    strings_free(&plan->delivered);
    vec_free(&plan->parcel.posts);
}

static void find_pull(Session *session, Plan *plan) {
    plan->record = ledger_read(session, session->name);
    if (!plan->record.name)
        session_fail(session, "this review is of no pull request; open one with: twain --pr");
    else if (!session->site.forge)
        site_find_again(session, plan->record.address);
}

static void read_forge(Session *session, Plan *plan) {
    if (session->failed)
        return;
    plan->comments.len = 0;
    strings_free(&plan->delivered);
    plan->pull = pull_fetch(session, plan->record.number);
    threads_update(session, &plan->pull, &plan->comments);
    ledger_list(session, false, &plan->delivered);
}

/* A request that timed out, or whose sender was killed, may still be at work. */
static bool is_in_doubt(const Plan *plan) {
    return plan->record.awaited[0] &&
           !strings_have(&plan->delivered, slice_of(plan->record.awaited));
}

/* No forge can be told to ignore a repeat, but a request is taken for lost after a minute. A
 * shorter `twain.timeout` shortens the wait, and not that. */
static bool may_still_arrive(const Session *session, const Plan *plan) {
    enum { LONGEST_REQUEST_SECONDS = 60 };
    int64_t beyond_wait = LONGEST_REQUEST_SECONDS - 2 * session->timeout_ms / 1000;
    return is_in_doubt(plan) && time(NULL) < plan->record.awaited_until + beyond_wait;
}

static void read_settled_forge(Session *session, Plan *plan, Sink news) {
    enum { PAUSE_MS = 1000 };
    for (;;) {
        bool is_last = time(NULL) >= plan->record.awaited_until;
        read_forge(session, plan);
        if (is_last || session->failed || !is_in_doubt(plan))
            return;
        if (news.write)
            sink_write(news, slice_of(session_printf(
                                 session,
                                 "waiting up to %lld s, in case the last request is still at work",
                                 (long long)(plan->record.awaited_until - time(NULL)) + 1)));
        news.write = NULL;
        for (int64_t end = now_ms() + PAUSE_MS;
             now_ms() < end && !stop_is_due(session->review.git.stop);)
            poll(NULL, 0, STOP_CHECK_MS);
    }
}

/* The review at that head, whichever one the register has. */
static Snapshot *open_at(Session *session, const Plan *plan, const char *head) {
    ReviewChoice choice = {session_printf(session, "%s..%s", plan->pull.base, head), session->name,
                           LENS_WHOLE, .skips_since = true};
    Snapshot *snapshot =
        session->failed ? NULL : review_open(&session->review, choice, session->error);
    if (session_check(session, snapshot != NULL))
        snapshot->is_recorded = true;
    return snapshot;
}

static ReviewVerdict find_verdict(const Plan *plan, const Notes *notes) {
    ReviewVerdict verdict = VERDICT_COMMENT;
    for (size_t i = 0; i < notes->len; i++) {
        const Note *note = &notes->at[i];
        if (note->verdict != VERDICT_COMMENT && !note->resolved &&
            !strings_have(&plan->delivered, slice_of(note->uid)))
            verdict = note->verdict;
    }
    return verdict;
}

static bool has_moved(const Plan *plan) {
    return strcmp(plan->read_head, plan->pull.head) != 0;
}

static void add_opening(Session *session, const Plan *plan, const Packing *packing,
                        Buffer *preview) {
    const Forge *forge = session->site.forge;
    const char *lines[] = {
        session_printf(session, "To %s%s%zu on %s: %s", session->site.project, forge->sign,
                       plan->pull.number, session->site.host, plan->pull.title),
        session_printf(session, "Verdict: %.*s, on %.10s%s",
                       SLICE_ARGS(word_at(VERDICT_WORDS, packing->verdict)), plan->pull.head,
                       packing->is_verdict_given ? " (already given)" : ""),
        packing->verdict == VERDICT_REQUEST_CHANGES && !forge->can_request_changes
            ? session_printf(session,
                             "%s's API has no such verdict: the summary says it, and your approval "
                             "is withdrawn.",
                             forge->name)
            : "",
        has_moved(plan)
            ? session_printf(session,
                             "Warning: the head has moved since you read it, from %.10s to %.10s.",
                             plan->read_head, plan->pull.head)
            : "",
        is_in_doubt(plan) ? "Warning: the last submit got no answer, and has not shown on the "
                            "forge. If it is still at work there, this doubles it."
                          : "",
        strcmp(plan->pull.state, "open") != 0
            ? session_printf(session, "Warning: it is %s.", plan->pull.state)
            : ""};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        glyph_add_safe(preview, slice_of(lines[i]), "");
        buffer_add_text(preview, lines[i][0] ? "\n" : "");
    }
}

static bool has_contents(const Parcel *parcel) {
    return parcel->has_review || parcel->posts.len > 0;
}

static void pack(Session *session, Submission submission, Plan *plan, Buffer *preview) {
    if (session->failed)
        return;
    const PullRecord *record = &plan->record;
    plan->read_head = submission.read_head ? submission.read_head : record->read_head;
    session->site.forge->read_files(session, &plan->pull, &plan->files);
    Snapshot *snapshot = open_at(session, plan, plan->pull.head);
    Notes notes = {0};
    session->review.snapshot = snapshot;
    if (!session->failed &&
        session_check(session,
                      notes_list(&session->review, &notes, session->error) &&
                          notes_follow_renames(&session->review, &notes, session->error))) {
        ReviewVerdict verdict =
            submission.has_verdict ? submission.verdict : find_verdict(plan, &notes);
        Packing packing = {&plan->comments,
                           &plan->files,
                           &plan->delivered,
                           &notes,
                           verdict,
                           verdict == record->verdict &&
                               strcmp(record->verdict_head, plan->pull.head) == 0 &&
                               strings_have(&plan->delivered, slice_of(record->verdict_uid))};
        add_opening(session, plan, &packing, preview);
        parcel_pack(session, packing, &plan->parcel, preview);
        buffer_add_text(preview,
                        has_contents(&plan->parcel) ? "" : "\nThere is nothing to send.\n");
    }
    session->review.snapshot = NULL;
    notes_free(&notes);
    snapshot_release(snapshot);
    session_has_room(session, !preview->failed);
}

bool submit_preview(Session *session, Submission submission, Buffer *preview) {
    Plan plan = {0};
    find_pull(session, &plan);
    read_forge(session, &plan);
    pack(session, submission, &plan, preview);
    bool would_send = !session->failed && has_contents(&plan.parcel);
    plan_free(&plan);
    return would_send;
}

/* It goes with the descriptor, so a kill leaves none behind. */
static int lock(Session *session) {
    const RepoPaths *paths = git_locate(session->review.git, session_error(session));
    if (!session_check(session, paths != NULL))
        return -1;
    const char *path = session_printf(session, "%s/twain/submit.lock", paths->common_dir);
    int fd = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0666);
    if (fd >= 0 && flock(fd, LOCK_EX | LOCK_NB) == 0)
        return fd;
    if (errno == EWOULDBLOCK)
        session_fail(session, "another submit is under way in this repository");
    else
        session_fail(session, "%s: %s", path, strerror(errno));
    return fd;
}

/* What the author pushed after the head that was read is for the next round. */
static void finish_round(Session *session, const Plan *plan, Buffer *outcome) {
    Snapshot *snapshot = open_at(session, plan, plan->read_head);
    Review review = {session->review.database, session->review.git, snapshot};
    size_t round = 0;
    if (!session->failed &&
        session_check(session, progress_finish_round(&review, &round, session->error)))
        buffer_printf(outcome, "; finished round %zu", round);
    ledger_end_submit(session);
    snapshot_release(snapshot);
}

static void add_advice(Session *session, const char *before, const char *after) {
    Error cause = *session->error;
    error_set(session->error, "%s%.400s%s", before, cause.text, after);
}

static void deliver(Session *session, Plan *plan, Buffer *outcome) {
    Parcel *parcel = &plan->parcel;
    parcel->follows_failure = plan->record.owes_round;
    ledger_begin_submit(session, parcel->has_review ? parcel->verdict : VERDICT_COMMENT,
                        plan->pull.head, parcel->uid);
    session->expect = ledger_expect;
    session->site.forge->send(session, &plan->pull, parcel);
    if (session->failed) {
        add_advice(session, "", ". Nothing is lost: the next submit sends what has not arrived");
        return;
    }
    buffer_printf(outcome, "sent to %s", session->name);
    finish_round(session, plan, outcome);
    Comments arrived = {0};
    threads_update(session, &plan->pull, &arrived);
    vec_free(&arrived);
    if (session->failed)
        add_advice(session, "the review was sent, but then: ", "");
}

void submit_send(Session *session, Submission submission, Buffer *preview, Buffer *outcome) {
    Plan plan = {0};
    /* Once something is sent, there must be room to say so. */
    session_has_room(session, buffer_reserve(outcome, strlen(session->name) + KIB));
    find_pull(session, &plan);
    int fd = lock(session);
    find_pull(session, &plan); /* whoever had the lock may have changed it */
    read_settled_forge(session, &plan, submission.news);
    pack(session, submission, &plan, preview);
    if (session->failed) {
        add_advice(session, "", ". Nothing was sent");
    } else if (!has_contents(&plan.parcel)) {
        buffer_add_text(outcome,
                        plan.record.owes_round ? "everything has arrived" : "nothing was sent");
        if (plan.record.owes_round)
            finish_round(session, &plan, outcome);
    } else if (submission.agreed && strcmp(submission.agreed, buffer_text(preview)) != 0) {
        session_fail(session,
                     "things have changed since the preview, so nothing was sent; submit again");
    } else if (!submission.agreed && !submission.resends && may_still_arrive(session, &plan)) {
        session_fail(
            session,
            "the last submit got no answer and has not shown on %s, which may still be at work on "
            "it, so nothing was sent; submit again in a minute or, to take it for lost, add "
            "--resend",
            session->site.host);
    } else if (!submission.agreed && has_moved(&plan) && plan.parcel.verdict == VERDICT_APPROVE) {
        session_fail(session,
                     "the head has moved since you read it, so nothing was sent; see what changed "
                     "with: twain --pr %zu --since-review",
                     plan.pull.number);
    } else {
        deliver(session, &plan, outcome);
    }
    file_close(&fd);
    plan_free(&plan);
}
