#include "forge/hub.h"

#include "forge/request.h"

static const char *path_of_project(Session *session) {
    Slice rest = slice_of(session->site.project);
    Slice name = slice_basename(rest);
    Slice owner = slice_basename(slice_head(rest, sub_size(rest.len, name.len + 1)));
    return session_printf(session, "repos/%.*s/%.*s", SLICE_ARGS(owner), SLICE_ARGS(name));
}

const char *hub_path(Session *session, const char *kind, size_t number, const char *rest) {
    return session_printf(session, "%s/%s/%zu%s", path_of_project(session), kind, number, rest);
}

static Pull pull_of(const Value *value) {
    const char *fork = value_text(value, "merge_base");
    return (Pull){
        .number = value_number(value, "number"),
        .title = value_text(value, "title"),
        .description = value_text(value, "body"),
        .author = value_text(value, "user.login"),
        .state = value_number(value, "merged") ? "merged" : value_text(value, "state"),
        .url = value_text(value, "html_url"),
        .branch = value_text(value, "head.ref"),
        .target = value_text(value, "base.ref"),
        .head = value_text(value, "head.sha"),
        /* Gitea's base moves on even after a merge, and its fork lags behind a push. */
        .base = fork[0] && !value_is(value, "state", "open") ? fork : value_text(value, "base.sha"),
        .start = ""};
}

void hub_list_pulls(Session *session, Pulls *out) {
    const char *path = session_printf(session, "%s/pulls?state=open", path_of_project(session));
    for (const Value *value = request_list(session, path); value; value = value->next)
        session_has_room(session, vec_push(out, pull_of(value)));
}

Pull hub_read_pull(Session *session, size_t number) {
    return pull_of(request_get(session, hub_path(session, "pulls", number, "")));
}

Comment hub_comment(Session *session, const char *kind, const Value *value) {
    return comment_of(
        session_printf(session, "%s %s", kind, value_text(value, "id")),
        value_text(value, "user.login"), value_text(value, "body"),
        value_time(value, value_at(value, "created_at") ? "created_at" : "submitted_at"));
}

void hub_read_conversation(Session *session, const Pull *pull, Comments *out) {
    const char *path = hub_path(session, "issues", pull->number, "/comments");
    for (const Value *value = request_list(session, path); value; value = value->next)
        session_has_room(session, vec_push(out, hub_comment(session, "issue", value)));
}

void hub_add_summary(Session *session, const Value *review, Comments *out) {
    Comment comment = hub_comment(session, "review", review);
    if (value_is(review, "state", "APPROVED"))
        comment.verdict = VERDICT_APPROVE;
    if (value_is(review, "state", "CHANGES_REQUESTED") ||
        value_is(review, "state", "REQUEST_CHANGES"))
        comment.verdict = VERDICT_REQUEST_CHANGES;
    if (comment.body[0] || comment.verdict != VERDICT_COMMENT)
        session_has_room(session, vec_push(out, comment));
}

void hub_refuse_pending(Session *session, const Pull *pull) {
    session_fail(session,
                 "you have a pending review at %s, which twain will not publish; submit or "
                 "discard it there first",
                 pull->url);
}
