/* GitHub: REST, but for the state of threads, which only GraphQL has. */
#include "base/limits.h"
#include "forge/hub.h"
#include "forge/request.h"

static const Value *ask_graphql(Session *session, const char *query, const char *variables) {
    return request_repeatable(session, "POST", "graphql",
                              session_printf(session, "{\"query\":%s,\"variables\":{%s}}",
                                             session_quote(session, query), variables));
}

static void note_thread(const Value *thread, Comments *comments) {
    const char *first = value_text(value_first(thread, "comments.nodes"), "fullDatabaseId");
    for (size_t i = 0; first[0] && i < comments->len; i++) {
        if (strcmp(comments->at[i].handle, first) == 0) {
            comments->at[i].resolver = value_text(thread, "id");
            comments->at[i].is_resolved = value_number(thread, "isResolved");
        }
    }
}

static void read_threads(Session *session, const Pull *pull, Comments *comments) {
    static const char query[] =
        "query($owner:String!,$name:String!,$number:Int!,$after:String){"
        "repository(owner:$owner,name:$name){pullRequest(number:$number){"
        "reviewThreads(first:100,after:$after){pageInfo{hasNextPage endCursor}"
        "nodes{id isResolved comments(first:1){nodes{fullDatabaseId}}}}}}}";
    Slice name = slice_of(session->site.project);
    Slice owner = slice_cut(&name, '/');
    const char *after = "null";
    for (size_t page = 0; page < LIMIT_FORGE_PAGES; page++) {
        const char *variables = session_printf(
            session, "\"owner\":\"%.*s\",\"name\":\"%.*s\",\"number\":%zu,\"after\":%s",
            SLICE_ARGS(owner), SLICE_ARGS(name), pull->number, after);
        const Value *threads = value_at(ask_graphql(session, query, variables),
                                        "data.repository.pullRequest.reviewThreads");
        for (const Value *thread = value_first(threads, "nodes"); thread; thread = thread->next)
            note_thread(thread, comments);
        if (!value_number(threads, "pageInfo.hasNextPage"))
            return;
        after = session_quote(session, value_text(threads, "pageInfo.endCursor"));
    }
    session_fail(session, "the threads have more than the limit of %d pages", LIMIT_FORGE_PAGES);
}

/* `line` and `commit_id` drift with each push, so the original ones are used. */
static Comment comment_on_code(Session *session, const Value *value) {
    Comment comment = hub_comment(session, "code", value);
    comment.handle =
        value_text(value, value_number(value, "in_reply_to_id") ? "in_reply_to_id" : "id");
    comment.thread = session_printf(session, "code %s", comment.handle);
    comment.path = value_text(value, "path");
    comment.commit = value_text(value, "original_commit_id");
    comment.hunk = value_text(value, "diff_hunk");
    comment.side = value_is(value, "side", "LEFT") ? SIDE_OLD : SIDE_NEW;
    if (!value_is(value, "subject_type", "file"))
        comment.line = value_number(value, "original_line");
    if (value_is(value, "start_side", value_text(value, "side")))
        comment.first_line = value_number(value, "original_start_line");
    return comment;
}

static const Value *list_reviews(Session *session, const Pull *pull) {
    return request_list(session, hub_path(session, "pulls", pull->number, "/reviews"));
}

static void read_comments(Session *session, const Pull *pull, Comments *out) {
    const char *pending = "none";
    for (const Value *review = list_reviews(session, pull); review; review = review->next) {
        if (value_is(review, "state", "PENDING"))
            pending = value_text(review, "id");
        else
            hub_add_summary(session, review, out);
    }
    hub_read_conversation(session, pull, out);
    const Value *first =
        request_list(session, hub_path(session, "pulls", pull->number, "/comments"));
    for (const Value *value = first; value; value = value->next)
        if (!value_is(value, "pull_request_review_id", pending))
            session_has_room(session, vec_push(out, comment_on_code(session, value)));
    if (first)
        read_threads(session, pull, out);
}

static void read_files(Session *session, const Pull *pull, ForgeFiles *out) {
    const char *path = hub_path(session, "pulls", pull->number, "/files");
    for (const Value *value = request_list(session, path); value; value = value->next) {
        ForgeFile file = {value_text(value, "previous_filename"), value_text(value, "filename"),
                          value_text(value, "patch")};
        file.old_path = file.old_path[0] ? file.old_path : file.path;
        session_has_room(session, vec_push(out, file));
    }
}

static void add_line(const char *prefix, const ForgeLine *line, Buffer *out) {
    buffer_printf(out, ",\"%sline\":%zu,\"%sside\":\"%s\"", prefix, forge_line_number(line), prefix,
                  forge_line_side(line) == SIDE_OLD ? "LEFT" : "RIGHT");
}

static void send_review(Session *session, const Pull *pull, const Parcel *parcel) {
    static const char *const events[] = {[VERDICT_COMMENT] = "COMMENT",
                                         [VERDICT_APPROVE] = "APPROVE",
                                         [VERDICT_REQUEST_CHANGES] = "REQUEST_CHANGES"};
    Buffer json = {0};
    buffer_printf(&json, "{\"commit_id\":\"%s\",\"event\":\"%s\",\"body\":%s,\"comments\":[",
                  pull->head, events[parcel->verdict], session_quote(session, parcel->summary));
    const char *comma = "";
    for (size_t i = 0; i < parcel->posts.len; i++) {
        const Post *post = &parcel->posts.at[i];
        if (post->kind != POST_ON_LINES)
            continue;
        buffer_printf(&json, "%s{\"path\":%s,\"body\":%s", comma,
                      session_quote(session, post->file->path), session_quote(session, post->body));
        if (post->first.text.ptr != post->last.text.ptr)
            add_line("start_", &post->first, &json);
        add_line("", &post->last, &json);
        buffer_add_byte(&json, '}');
        comma = ",";
    }
    buffer_add_text(&json, "]}");
    request_once(session, "POST", hub_path(session, "pulls", pull->number, "/reviews"),
                 session_take(session, &json), parcel->uid);
}

static void send_apart(Session *session, const Pull *pull, const Post *post) {
    const char *comments = hub_path(session, "pulls", pull->number, "/comments");
    const char *body = session_quote(session, post->body);
    if (post->kind == POST_ON_FILE)
        request_once(session, "POST", comments,
                     session_printf(session,
                                    "{\"body\":%s,\"commit_id\":\"%s\",\"path\":%s,"
                                    "\"subject_type\":\"file\"}",
                                    body, pull->head, session_quote(session, post->file->path)),
                     post->uid);
    else if (post->kind == POST_REPLY)
        request_once(session, "POST",
                     session_printf(session, "%s/%s/replies", comments,
                                    session_escape(session, post->handle)),
                     session_printf(session, "{\"body\":%s}", body), post->uid);
    else if (post->kind != POST_ON_LINES)
        ask_graphql(session,
                    session_printf(session,
                                   "mutation($id:ID!){%sresolveReviewThread(input:{threadId:$id})"
                                   "{thread{id}}}",
                                   post->kind == POST_REOPEN ? "un" : ""),
                    session_printf(session, "\"id\":%s", session_quote(session, post->handle)));
}

/* A review's batch takes neither notes on files nor replies. */
static void send_parcel(Session *session, const Pull *pull, const Parcel *parcel) {
    for (const Value *review = list_reviews(session, pull); review; review = review->next)
        if (value_is(review, "state", "PENDING"))
            hub_refuse_pending(session, pull);
    if (parcel->has_review)
        send_review(session, pull, parcel);
    for (size_t i = 0; i < parcel->posts.len; i++)
        send_apart(session, pull, &parcel->posts.at[i]);
}

const Forge forge_github = {
    .name = "GitHub",
    .key = "github",
    .hosts = "github",
    .program = "gh",
    .login = "run: gh auth login",
    .refs = "refs/pull",
    .sign = "#",
    .has_ranges = true,
    .has_file_notes = true,
    .has_threads = true,
    .needs_summary = true,
    .can_request_changes = true,
    .list_pulls = hub_list_pulls,
    .read_pull = hub_read_pull,
    .read_comments = read_comments,
    .read_files = read_files,
    .send = send_parcel,
};
