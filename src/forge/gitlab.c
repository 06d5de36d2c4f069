/* GitLab. A review is a draft for each note, and then their publication. */
#include "base/limits.h"
#include "forge/forge.h"
#include "forge/marker.h"
#include "forge/request.h"

#include <ctype.h>

static const char *path_of(Session *session, size_t number, const char *rest) {
    return session_printf(session, "projects/%s/merge_requests/%zu%s",
                          session_escape(session, session->site.project), number, rest);
}

static Pull pull_of(const Value *value) {
    const char *head = value_text(value, "diff_refs.head_sha");
    return (Pull){.number = value_number(value, "iid"),
                  .title = value_text(value, "title"),
                  .description = value_text(value, "description"),
                  .author = value_text(value, "author.username"),
                  .state = value_is(value, "state", "opened") ? "open" : value_text(value, "state"),
                  .url = value_text(value, "web_url"),
                  .branch = value_text(value, "source_branch"),
                  .target = value_text(value, "target_branch"),
                  .head = head[0] ? head : value_text(value, "sha"),
                  .base = value_text(value, "diff_refs.base_sha"),
                  .start = value_text(value, "diff_refs.start_sha")};
}

static void list_pulls(Session *session, Pulls *out) {
    const char *path = session_printf(session, "projects/%s/merge_requests?state=opened",
                                      session_escape(session, session->site.project));
    for (const Value *value = request_list(session, path); value; value = value->next)
        session_has_room(session, vec_push(out, pull_of(value)));
}

static Pull read_pull(Session *session, size_t number) {
    Pull pull = pull_of(request_get(session, path_of(session, number, "")));
    if (!pull.base[0])
        session_fail(session, "GitLab has not made the diff of !%zu yet; try again", number);
    return pull;
}

static void read_position(const Value *position, Comment *comment) {
    comment->path = value_text(position, "new_path");
    comment->commit = value_text(position, "head_sha");
    if (!value_is(position, "position_type", "text"))
        return;
    comment->side = value_number(position, "new_line") ? SIDE_NEW : SIDE_OLD;
    const char *field = comment->side == SIDE_NEW ? "new_line" : "old_line";
    comment->line = value_number(position, field);
    /* When a push moves a position, its range stays behind, so only the length of that holds. */
    size_t first = value_number(value_at(position, "line_range.start"), field);
    size_t last = value_number(value_at(position, "line_range.end"), field);
    if (first > 0 && last > first)
        comment->first_line = sub_size(comment->line, last - first);
}

static void read_comments(Session *session, const Pull *pull, Comments *out) {
    const Value *thread = request_list(session, path_of(session, pull->number, "/discussions"));
    for (; thread; thread = thread->next) {
        for (const Value *note = value_first(thread, "notes"); note; note = note->next) {
            if (value_number(note, "system"))
                continue;
            Comment comment =
                comment_of(value_text(note, "id"), value_text(note, "author.username"),
                           value_text(note, "body"), value_time(note, "created_at"));
            comment.thread = comment.handle = value_text(thread, "id");
            comment.resolver = value_number(note, "resolvable") ? comment.handle : "";
            comment.is_resolved = value_number(note, "resolved");
            read_position(value_at(note, "position"), &comment);
            session_has_room(session, vec_push(out, comment));
        }
    }
}

static void read_files(Session *session, const Pull *pull, ForgeFiles *out) {
    const Value *value = request_list(session, path_of(session, pull->number, "/diffs"));
    for (; value; value = value->next) {
        ForgeFile file = {value_text(value, "old_path"), value_text(value, "new_path"),
                          value_text(value, "diff")};
        session_has_room(session, vec_push(out, file));
    }
}

/* A line's code has the SHA-1 of its path. A library for that would slow every start of the pager.
 */
static const char *digest_path(Session *session, const char *path) {
    enum { DIGITS = 40 };
    Buffer out = {0};
    Exchange exchange = {slice_of(path), &out, KIB, .stop = session->review.git.stop};
    session_check(session, child_run((Program){.argv = (const char *[]){"sha1sum", NULL}}, exchange,
                                     session_error(session)) == 0);
    out.len = min_size(out.len, DIGITS);
    return session_take(session, &out);
}

static void add_range_end(const char *name, const char *digest, const ForgeLine *line,
                          Buffer *out) {
    buffer_printf(out, "\"%s\":{\"line_code\":\"%s_%zu_%zu\"", name, digest,
                  line->numbers[SIDE_OLD], line->numbers[SIDE_NEW]);
    if (line->sign != ' ')
        buffer_printf(out, ",\"type\":\"%s\"", line->sign == '+' ? "new" : "old");
    buffer_add_byte(out, '}');
}

/* An unchanged line needs both its numbers, and a changed one must have only its own. */
static void add_position(Session *session, const Pull *pull, const Post *post, Buffer *out) {
    bool has_lines = post->kind == POST_ON_LINES;
    buffer_printf(out,
                  ",\"position\":{\"position_type\":\"%s\",\"base_sha\":\"%s\",\"start_sha\":%s,"
                  "\"head_sha\":\"%s\",\"old_path\":%s,\"new_path\":%s",
                  has_lines ? "text" : "file", pull->base, session_quote(session, pull->start),
                  pull->head, session_quote(session, post->file->old_path),
                  session_quote(session, post->file->path));
    if (has_lines && post->last.sign != '+')
        buffer_printf(out, ",\"old_line\":%zu", post->last.numbers[SIDE_OLD]);
    if (has_lines && post->last.sign != '-')
        buffer_printf(out, ",\"new_line\":%zu", post->last.numbers[SIDE_NEW]);
    if (has_lines && post->first.text.ptr != post->last.text.ptr) {
        const char *digest = digest_path(session, post->file->path);
        buffer_add_text(out, ",\"line_range\":{");
        add_range_end("start", digest, &post->first, out);
        buffer_add_byte(out, ',');
        add_range_end("end", digest, &post->last, out);
        buffer_add_byte(out, '}');
    }
    buffer_add_byte(out, '}');
}

typedef struct {
    size_t id;
    const char *uid;
} Draft;
typedef VEC(Draft) Drafts;

/* GitLab runs a line such as /merge as a command, and quoted code is the author's to choose. Only
 * a plain fence is relied on to prevent that: not every version knows the longer ones. */
static const char *disarm(Session *session, const char *body) {
    Buffer out = {0};
    size_t fence = 0;
    for (Slice rest = slice_of(body); rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        size_t ticks = slice_span(line, "`");
        if (ticks >= max_size(fence, 3))
            fence = fence ? 0 : ticks;
        bool is_code = fence == 3 && slice_find(rest, SLICE("```\n")) != NONE;
        bool is_command = line.len > 1 && line.ptr[0] == '/' && isalpha((unsigned char)line.ptr[1]);
        buffer_printf(&out, "%s%.*s%s", is_command && !is_code ? "\\" : "", SLICE_ARGS(line),
                      rest.len ? "\n" : "");
    }
    return session_take(session, &out);
}

/* `post` is NULL for the summary. */
static void add_draft(Session *session, const Pull *pull, const Parcel *parcel, const Post *post,
                      Drafts *drafts) {
    Buffer json = {0};
    Draft draft = {.uid = post ? post->uid : parcel->uid};
    buffer_printf(&json, "{\"note\":%s",
                  session_quote(session, disarm(session, post ? post->body : parcel->summary)));
    if (post && post->kind == POST_REPLY)
        buffer_printf(&json, ",\"in_reply_to_discussion_id\":%s",
                      session_quote(session, post->handle));
    else if (post)
        add_position(session, pull, post, &json);
    buffer_add_byte(&json, '}');
    const char *path = path_of(session, pull->number, "/draft_notes");
    draft.id =
        value_number(request_repeatable(session, "POST", path, session_take(session, &json)), "id");
    session_has_room(session, vec_push(drafts, draft));
}

static const Value *list_drafts(Session *session, const Pull *pull) {
    return request_list(session, path_of(session, pull->number, "/draft_notes"));
}

static const char *path_of_draft(Session *session, const Pull *pull, size_t id, const char *rest) {
    return path_of(session, pull->number, session_printf(session, "/draft_notes/%zu%s", id, rest));
}

static bool are_all_drafts(Session *session, const Pull *pull, const Drafts *drafts) {
    size_t count = 0;
    for (const Value *draft = list_drafts(session, pull); draft; draft = draft->next)
        count++;
    return count == drafts->len;
}

/* Publishing in bulk makes one review, but takes every draft that the user has, such as one that a
 * failed submit asked for and that is only now being made. */
static void publish(Session *session, const Pull *pull, const Parcel *parcel,
                    const Drafts *drafts) {
    bool in_bulk = !parcel->follows_failure && are_all_drafts(session, pull, drafts);
    if (in_bulk)
        request_once(session, "POST", path_of(session, pull->number, "/draft_notes/bulk_publish"),
                     "{}", vec_last(drafts)->uid);
    for (size_t i = 0; !in_bulk && i < drafts->len; i++)
        request_once(session, "PUT", path_of_draft(session, pull, drafts->at[i].id, "/publish"),
                     "{}", drafts->at[i].uid);
}

/* Approving twice is an error, and so is taking back what was not given. */
static void give_verdict(Session *session, const Pull *pull, ReviewVerdict verdict) {
    const char *user = value_text(request_get(session, "user"), "username");
    const Value *approvals = request_get(session, path_of(session, pull->number, "/approvals"));
    bool has_approved = false;
    for (const Value *entry = value_first(approvals, "approved_by"); entry; entry = entry->next)
        has_approved |= value_is(entry, "user.username", user);
    if (has_approved != (verdict == VERDICT_APPROVE))
        request_repeatable(session, "POST",
                           path_of(session, pull->number, has_approved ? "/unapprove" : "/approve"),
                           has_approved ? "{}"
                                        : session_printf(session, "{\"sha\":\"%s\"}", pull->head));
}

/* The verdict goes first, since the summary's arrival is taken to mean that it was given. */
static void send_parcel(Session *session, const Pull *pull, const Parcel *parcel) {
    for (const Value *draft = list_drafts(session, pull); draft; draft = draft->next)
        if (is_marked(value_text(draft, "note"))) /* left by a submit that failed */
            request_repeatable(session, "DELETE",
                               path_of_draft(session, pull, value_number(draft, "id"), ""), NULL);
    if (parcel->has_review && parcel->verdict != VERDICT_COMMENT)
        give_verdict(session, pull, parcel->verdict);
    Drafts drafts = {0};
    for (size_t i = 0; i < parcel->posts.len; i++)
        if (parcel->posts.at[i].body[0])
            add_draft(session, pull, parcel, &parcel->posts.at[i], &drafts);
    if (parcel->summary[0])
        add_draft(session, pull, parcel, NULL, &drafts);
    if (drafts.len > 0 && !session->failed)
        publish(session, pull, parcel, &drafts);
    vec_free(&drafts);
    for (size_t i = 0; i < parcel->posts.len; i++) {
        const Post *post = &parcel->posts.at[i];
        if (!post->body[0])
            request_repeatable(session, "PUT",
                               path_of(session, pull->number,
                                       session_printf(session, "/discussions/%s",
                                                      session_escape(session, post->handle))),
                               post->kind == POST_RESOLVE ? "{\"resolved\":true}"
                                                          : "{\"resolved\":false}");
    }
}

const Forge forge_gitlab = {
    .name = "GitLab",
    .key = "gitlab",
    .hosts = "gitlab",
    .program = "glab",
    .login = "run: glab auth login",
    .refs = "refs/merge-requests",
    .sign = "!",
    .has_ranges = true,
    .has_file_notes = true,
    .has_threads = true,
    .counts_suggested_lines = true,
    .list_pulls = list_pulls,
    .read_pull = read_pull,
    .read_comments = read_comments,
    .read_files = read_files,
    .send = send_parcel,
};
