#include "forge/parcel.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "forge/marker.h"
#include "forge/position.h"
#include "forge/threads.h"
#include "forge/wording.h"
#include "review/writing.h"

/* A comment in the making, with the markers of the notes in it. */
typedef struct {
    Buffer text, markers;
    const char *uid; /* the first */
} Body;

typedef struct {
    Session *session;
    const Forge *forge;
    Packing packing;
    Parcel *parcel;
    Buffer *preview;
    Body summary;
    Buffer remarks; /* on the summary, and on what stays here */
} Packer;

static bool is_delivered(const Packer *packer, const Note *note) {
    return strings_have(packer->packing.delivered, slice_of(note->uid));
}

static void mark(Packer *packer, Body *body, const Note *note, const char *thread) {
    if (!note_is_uid(slice_of(note->uid)))
        session_fail(packer->session, "note %lld cannot be sent: its uid is not hexadecimal",
                     (long long)note->id);
    body->uid = body->uid ? body->uid : session_copy(packer->session, slice_of(note->uid));
    marker_add(&body->markers, note->uid, thread);
}

static void add_replies(Packer *packer, Body *body, const Note *note, const char *thread) {
    for (size_t i = 0; i < note->replies.len; i++) {
        if (is_delivered(packer, &note->replies.at[i]))
            continue;
        wording_add_text(buffer_slice(&note->replies.at[i].text), &body->text);
        mark(packer, body, &note->replies.at[i], thread);
    }
}

static void add_line(const char *prefix, const char *text, Buffer *out) {
    buffer_add_text(out, prefix);
    glyph_add_safe(out, slice_of(text), "");
    buffer_add_byte(out, '\n');
}

/* Shows it, and gives it as it is sent. */
static const char *finish(Packer *packer, const char *title, Body *body) {
    add_line("\n", title, packer->preview);
    for (Slice rest = buffer_slice(&body->text); rest.len > 0;) {
        buffer_add_text(packer->preview, "    ");
        for (Slice line = slice_cut(&rest, '\n'); line.len > 0;) {
            glyph_add_safe(packer->preview, slice_cut(&line, '\t'), "");
            buffer_add_text(packer->preview, line.len ? "    " : "");
        }
        buffer_add_byte(packer->preview, '\n');
    }
    /* A NUL would end the text before its markers. */
    for (size_t i = 0; i < body->text.len; i++)
        body->text.ptr[i] = (char)(body->text.ptr[i] ? body->text.ptr[i] : ' ');
    wording_add_text(slice_of(session_take(packer->session, &body->markers)), &body->text);
    if (body->text.len > LIMIT_COMMENT_BYTES)
        session_fail(packer->session, "%s: longer than the limit of %zu KiB for one comment", title,
                     LIMIT_COMMENT_BYTES / KIB);
    return session_take(packer->session, &body->text);
}

static void post(Packer *packer, Post post, const char *title, Body *body) {
    post.uid = body->uid;
    post.body = finish(packer, title, body);
    packer->parcel->has_review |= post.kind == POST_ON_LINES;
    session_has_room(packer->session, vec_push(&packer->parcel->posts, post));
}

static void remark(Packer *packer, const Note *note, const char *what, const char *why) {
    add_line("",
             session_printf(packer->session, "Note %lld %s: %s.", (long long)note->id, what, why),
             &packer->remarks);
}

static Post post_at(PostKind kind, const Position *position) {
    return (Post){kind, .file = position->file, .first = position->first, .last = position->last};
}

static void pack_new(Packer *packer, const Note *note) {
    const Forge *forge = packer->forge;
    Position position = position_find(packer->session, packer->packing.files, note);
    bool is_on_file = !position.has_lines && position.file && forge->has_file_notes;
    bool is_narrowed = position.has_lines && position.count > 1 && !forge->has_ranges;
    bool is_exact = !position.obstacle && !is_narrowed;
    Wording wording = {is_exact ? NULL : position.place, !is_exact || !note->whole,
                       is_exact ? position.count : 0};
    Body own = {0};
    Body *body = position.has_lines || is_on_file ? &own : &packer->summary;
    wording_add_note(forge, note, wording, &body->text);
    mark(packer, body, note, "");
    add_replies(packer, body, note, "");
    if (body == &own)
        post(packer, post_at(is_on_file ? POST_ON_FILE : POST_ON_LINES, &position),
             is_on_file ? session_printf(packer->session, "On the file %s", position.file->path)
                        : session_printf(packer->session, "On %s", position.place),
             body);
    if (is_narrowed)
        remark(packer, note, "goes on its last line, quoted",
               session_printf(packer->session, "%s has no ranges", forge->name));
    else if (position.obstacle)
        remark(packer, note,
               is_on_file ? "goes on its file, quoted" : "goes in the summary, quoted",
               position.obstacle);
}

static const char *name_thread(Packer *packer, const Note *note, const Position *position) {
    return session_printf(packer->session, "%s's note %lld%s%s", note->author, (long long)note->id,
                          position->place[0] ? " on " : "", position->place);
}

/* `comment` is NULL if the thread has been deleted, or is only part of a summary. */
static void pack_replies(Packer *packer, const Note *note, const Comment *comment,
                         const Position *position) {
    Body own = {0};
    const char *title =
        session_printf(packer->session, "Reply to %s", name_thread(packer, note, position));
    if (comment && comment->handle[0]) {
        add_replies(packer, &own, note, "");
        post(packer, (Post){POST_REPLY, .handle = comment->handle}, title, &own);
    } else if (!packer->forge->has_threads && position->has_lines) {
        if (!comment || comment->line != forge_line_number(&position->last))
            wording_add_answered(note, &own.text);
        add_replies(packer, &own, note, note->uid);
        post(packer, post_at(POST_ON_LINES, position), title, &own);
    } else {
        if (position->place[0])
            wording_add_text(slice_of(session_printf(packer->session, "On `%s`:", position->place)),
                             &packer->summary.text);
        wording_add_answered(note, &packer->summary.text);
        add_replies(packer, &packer->summary, note, note->uid);
        remark(packer, note, "is answered in the summary, quoted",
               session_printf(packer->session, "%s takes no reply there", packer->forge->name));
    }
}

static void check_edit(Packer *packer, const Note *note) {
    const Comment *comment =
        note->edited ? threads_find(packer->packing.comments, note->uid) : NULL;
    if (comment &&
        slice_find(slice_of(comment->body), slice_trim(buffer_slice(&note->text))) == NONE)
        remark(packer, note, "was edited here", "edits are not sent, so reply instead");
}

static void pack_delivered(Packer *packer, const Note *note) {
    const Comment *comment = threads_find(packer->packing.comments, note->uid);
    bool has_replies = false;
    check_edit(packer, note);
    for (size_t i = 0; i < note->replies.len; i++) {
        has_replies |= !is_delivered(packer, &note->replies.at[i]);
        check_edit(packer, &note->replies.at[i]);
    }
    bool has_turned = comment && comment->is_resolved != note->resolved;
    if (has_turned && !comment->resolver[0] && comment->path[0])
        remark(packer, note, note->resolved ? "is resolved only here" : "is open only here",
               session_printf(packer->session, "%s's API cannot resolve it", packer->forge->name));
    has_turned = has_turned && comment->resolver[0];
    if (!has_replies && !has_turned)
        return;
    Position position = position_find(packer->session, packer->packing.files, note);
    if (has_replies)
        pack_replies(packer, note, comment, &position);
    if (has_turned)
        post(packer,
             (Post){note->resolved ? POST_RESOLVE : POST_REOPEN, .handle = comment->resolver},
             session_printf(packer->session, "%s %s", note->resolved ? "Resolve" : "Reopen",
                            name_thread(packer, note, &position)),
             &(Body){0});
}

/* A verdict is known to have arrived by its summary's marker, so it needs one. */
static void pack_summary(Packer *packer) {
    Parcel *parcel = packer->parcel;
    Body *summary = &packer->summary;
    parcel->has_review |=
        summary->uid || (parcel->verdict != VERDICT_COMMENT && !packer->packing.is_verdict_given);
    bool has_verdict = parcel->has_review && parcel->verdict != VERDICT_COMMENT;
    if (has_verdict && !packer->forge->can_request_changes &&
        (parcel->verdict != VERDICT_APPROVE || !summary->text.len))
        wording_add_text(parcel->verdict == VERDICT_APPROVE ? SLICE("Approved.")
                                                            : SLICE("Changes requested."),
                         &summary->text);
    if (!summary->uid && (has_verdict || (parcel->has_review && packer->forge->needs_summary))) {
        char *uid = note_new_uid();
        session_has_room(packer->session, uid != NULL);
        summary->uid = session_copy(packer->session, slice_of(uid));
        marker_add(&summary->markers, summary->uid, "");
        free(uid);
    }
    parcel->uid = summary->uid ? summary->uid : parcel->posts.len ? parcel->posts.at[0].uid : "";
    parcel->summary = summary->text.len ? finish(packer, "Summary", summary)
                                        : session_take(packer->session, &summary->markers);
    session_has_room(packer->session, !summary->text.failed);
    buffer_free(&summary->text);
}

void parcel_pack(Session *session, Packing packing, Parcel *parcel, Buffer *preview) {
    Packer packer = {session, session->site.forge, packing, parcel, .preview = preview};
    parcel->verdict = packing.verdict;
    /* What was written as the summary opens it. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < packing.notes->len && !session->failed; i++) {
            const Note *note = &packing.notes->at[i];
            bool is_new = !is_delivered(&packer, note);
            if ((is_new && note->subject == ON_REVIEW) != (pass == 0))
                continue;
            if (!is_new)
                pack_delivered(&packer, note);
            else if (note->resolved)
                remark(&packer, note, "stays here", "it was resolved before it was sent");
            else
                pack_new(&packer, note);
        }
    }
    pack_summary(&packer);
    if (packer.remarks.len > 0)
        buffer_printf(preview, "\n%s", buffer_text(&packer.remarks));
    session_has_room(session, !packer.remarks.failed && !preview->failed);
    buffer_free(&packer.remarks);
}
