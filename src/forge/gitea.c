/* Gitea and Forgejo. They accept a comment on any line of any file, so all checking is ours. A
 * thread is the comments on one line, and the API can neither name nor resolve one. */
#include "forge/hub.h"
#include "forge/hunks.h"
#include "forge/marker.h"
#include "forge/request.h"

static const char *path_of_review(Session *session, const Pull *pull, const Value *review,
                                  const char *rest) {
    return hub_path(session, "pulls", pull->number,
                    session_printf(session, "/reviews/%zu%s", value_number(review, "id"), rest));
}

static const Value *list_reviews(Session *session, const Pull *pull) {
    return request_list(session, hub_path(session, "pulls", pull->number, "/reviews"));
}

static const Value *list_comments(Session *session, const Pull *pull, const Value *review) {
    return value_number(review, "comments_count")
               ? request_list(session, path_of_review(session, pull, review, "/comments"))
               : NULL;
}

/* A comment's own commit is the one that blame gives for its line, so the review's is used. */
static Comment comment_on_code(Session *session, const Value *review, const Value *value) {
    Comment comment = hub_comment(session, "code", value);
    comment.path = value_text(value, "path");
    comment.commit = value_text(review, "commit_id");
    comment.hunk = value_text(value, "diff_hunk");
    comment.side = value_number(value, "original_position") ? SIDE_OLD : SIDE_NEW;
    comment.line = value_number(value, comment.side == SIDE_OLD ? "original_position" : "position");
    comment.is_resolved = value_first(value, "resolver") != NULL;
    comment.thread = session_printf(session, "%s %d %zu %s", comment.commit, (int)comment.side,
                                    comment.line, comment.path);
    return comment;
}

static void read_comments(Session *session, const Pull *pull, Comments *out) {
    for (const Value *review = list_reviews(session, pull); review; review = review->next) {
        if (value_is(review, "state", "PENDING"))
            continue;
        hub_add_summary(session, review, out);
        for (const Value *value = list_comments(session, pull, review); value; value = value->next)
            session_has_room(session, vec_push(out, comment_on_code(session, review, value)));
    }
    hub_read_conversation(session, pull, out);
}

static void read_files(Session *session, const Pull *pull, ForgeFiles *out) {
    hunks_split(session, request_text(session, hub_path(session, "pulls", pull->number, ".diff")),
                out);
}

/* A new review would take in the user's pending one. What a failed submit left there is deleted.
 * An administrator is shown other people's too. */
static void clear_pending(Session *session, const Pull *pull) {
    for (const Value *review = list_reviews(session, pull); review; review = review->next) {
        if (!value_is(review, "state", "PENDING") ||
            !value_is(review, "user.login", value_text(request_get(session, "user"), "login")))
            continue;
        bool is_ours = value_is(review, "body", "") || is_marked(value_text(review, "body"));
        for (const Value *value = list_comments(session, pull, review); value; value = value->next)
            is_ours &= is_marked(value_text(value, "body"));
        if (is_ours)
            request_repeatable(session, "DELETE", path_of_review(session, pull, review, ""), NULL);
        else
            hub_refuse_pending(session, pull);
    }
}

static void send_parcel(Session *session, const Pull *pull, const Parcel *parcel) {
    /* Any other word, such as GitHub's APPROVE, leaves the review pending without complaint. */
    static const char *const events[] = {[VERDICT_COMMENT] = "COMMENT",
                                         [VERDICT_APPROVE] = "APPROVED",
                                         [VERDICT_REQUEST_CHANGES] = "REQUEST_CHANGES"};
    clear_pending(session, pull);
    Buffer json = {0};
    buffer_printf(&json, "{\"commit_id\":\"%s\",\"event\":\"%s\",\"body\":%s,\"comments\":[",
                  pull->head, events[parcel->verdict], session_quote(session, parcel->summary));
    for (size_t i = 0; i < parcel->posts.len; i++) {
        const Post *post = &parcel->posts.at[i];
        buffer_printf(&json, "%s{\"path\":%s,\"body\":%s,\"%s_position\":%zu}", i ? "," : "",
                      session_quote(session, post->file->path), session_quote(session, post->body),
                      forge_line_side(&post->last) == SIDE_OLD ? "old" : "new",
                      forge_line_number(&post->last));
    }
    buffer_add_text(&json, "]}");
    request_once(session, "POST", hub_path(session, "pulls", pull->number, "/reviews"),
                 session_take(session, &json), parcel->uid);
}

const Forge forge_gitea = {
    .name = "Gitea",
    .key = "gitea",
    .hosts = "gitea|forgejo|codeberg",
    .program = "curl",
    .login = "set GITEA_TOKEN to a token from Settings, Applications",
    .refs = "refs/pull",
    .sign = "#",
    .can_request_changes = true,
    .list_pulls = hub_list_pulls,
    .read_pull = hub_read_pull,
    .read_comments = read_comments,
    .read_files = read_files,
    .send = send_parcel,
};
