#include "forge/threads.h"

#include "base/hash.h"
#include "base/limits.h"
#include "forge/anchor.h"
#include "forge/ledger.h"
#include "forge/marker.h"
#include "forge/site.h"
#include "review/snapshot.h"

/* A comment on its way to being a note. */
typedef struct {
    Comment *comment;
    const char *root; /* the uid of its thread's note; NULL if it makes no note */
    bool is_here;     /* a note or a reply has its uid */
    Slice text, suggestion;
    bool suggests;
} Arrival;

typedef struct {
    Session *session;
    Notes notes; /* as they were */
    VEC(Arrival) arrivals;
    Strings own, foreign;
} Intake;

const Comment *threads_find(const Comments *comments, const char *uid) {
    for (size_t i = 0; i < comments->len; i++)
        if (strcmp(comments->at[i].uid, uid) == 0)
            return &comments->at[i];
    return NULL;
}

static int order_by_time(const void *a, const void *b) {
    const Comment *x = a;
    const Comment *y = b;
    if (x->created != y->created)
        return x->created < y->created ? -1 : 1;
    size_t lengths[] = {strlen(x->id), strlen(y->id)}; /* a shorter number is a smaller one */
    return lengths[0] == lengths[1] ? strcmp(x->id, y->id) : lengths[0] < lengths[1] ? -1 : 1;
}

static const char *find_local_root(const Intake *intake, Slice uid) {
    for (size_t i = 0; i < intake->notes.len; i++) {
        const Note *note = &intake->notes.at[i];
        bool is_in = slice_is(uid, note->uid);
        for (size_t k = 0; k < note->replies.len; k++)
            is_in |= slice_is(uid, note->replies.at[k].uid);
        if (is_in)
            return note->uid;
    }
    return NULL;
}

static const Arrival *find_arrival(const Intake *intake, Slice uid) {
    for (size_t i = 0; i < intake->arrivals.len; i++)
        if (slice_is(uid, intake->arrivals.at[i].comment->uid))
            return &intake->arrivals.at[i];
    return NULL;
}

static const char *find_root(const Intake *intake, const Comment *comment, Marker marker) {
    const Arrival *answered = marker.thread.len ? find_arrival(intake, marker.thread) : NULL;
    if (answered && answered->root)
        return answered->root;
    /* Without threads, two notes on one line look like a note and its reply. */
    if (marker.uid.len > 0 && !intake->session->site.forge->has_threads)
        return comment->uid;
    for (size_t i = 0; i < intake->arrivals.len; i++) {
        const Arrival *earlier = &intake->arrivals.at[i];
        if (earlier->root && strcmp(earlier->comment->thread, comment->thread) == 0)
            return earlier->root;
    }
    return comment->uid;
}

/* Takes a suggestion's block off the end of the text. GitLab's says which lines it replaces. */
static void take_suggestion(Arrival *arrival) {
    Comment *comment = arrival->comment;
    size_t start = slice_find(arrival->text, SLICE("```suggestion"));
    if (start == NONE || comment->line == 0 || comment->side == SIDE_OLD)
        return;
    while (start > 0 && arrival->text.ptr[start - 1] == '`')
        start--;
    Slice rest = slice_from(arrival->text, start);
    Slice opening = slice_trim(slice_cut(&rest, '\n'));
    Slice fence = slice_head(opening, slice_span(opening, "`"));
    size_t end = slice_find(rest, fence);
    if (end == NONE || end + fence.len != rest.len || (end > 0 && rest.ptr[end - 1] != '\n'))
        return;
    size_t above = 0;
    size_t below = 0;
    slice_cut(&opening, '-');
    if (slice_take_number(&opening, comment->line - 1, &above) && slice_skip(&opening, "+"))
        slice_take_number(&opening, INT32_MAX, &below);
    if (above || below) {
        comment->first_line = comment->line - above;
        comment->line += below;
    }
    arrival->suggests = true;
    arrival->suggestion = slice_head(rest, end);
    arrival->text = slice_trim(slice_head(arrival->text, start));
}

/* Browsers send CRLF. */
static Slice clean(Session *session, Slice text) {
    Buffer out = {0};
    for (Slice rest = slice_head(slice_trim(text), LIMIT_NOTE_BYTES); rest.len > 0;)
        buffer_add(&out, slice_cut(&rest, '\r'));
    return slice_of(session_take(session, &out));
}

/* A marker counts where it first appears. A later one is a copy. */
static void take_in(Intake *intake, Comment *comment) {
    Session *session = intake->session;
    Slice body = slice_of(comment->body);
    Marker marker = {0};
    for (Marker earlier; marker_take(&body, &earlier); marker = earlier) {
        if (marker.uid.len > 0)
            strings_add(&intake->own, marker.uid);
        /* A summary of several notes is not resolved with one of them. */
        if (marker.uid.len > 0 && !comment->path[0])
            comment->resolver = "";
    }
    if (marker.uid.len > 0 && find_arrival(intake, marker.uid))
        marker = (Marker){0};
    uint64_t hash = hash_more(hash_bytes(slice_of(site_address(session))), slice_of(comment->id));
    comment->uid = marker.uid.len ? session_copy(session, marker.uid)
                                  : session_printf(session, "%016llx", (unsigned long long)hash);
    Arrival arrival = {comment, find_local_root(intake, slice_of(comment->uid)),
                       .text = clean(session, body)};
    arrival.is_here = arrival.root != NULL;
    strings_add(arrival.is_here ? &intake->own : &intake->foreign, slice_of(comment->uid));
    if (!arrival.is_here && (arrival.text.len > 0 || comment->verdict != VERDICT_COMMENT))
        arrival.root = find_root(intake, comment, marker);
    if (arrival.root && strcmp(arrival.root, comment->uid) == 0)
        take_suggestion(&arrival);
    session_has_room(session, vec_push(&intake->arrivals, arrival));
}

/* Without `anchors`, it is a reply, or names a thread that is here. */
static void make_note(Session *session, Anchors *anchors, const Arrival *arrival, WholeNote *out) {
    const Comment *comment = arrival->comment;
    NoteDraft draft = {.subject = ON_REVIEW,
                       .side = SIDE_NEW,
                       .text = arrival->text.len || anchors ? arrival->text : SLICE("(no text)"),
                       .verdict = comment->verdict};
    if (anchors && comment->path[0])
        anchors_place(anchors, comment, &draft);
    draft.suggests = anchors && arrival->suggests && draft.subject == ON_CODE;
    draft.suggestion = draft.suggests ? arrival->suggestion : SLICE("");
    if (arrival->suggests && !draft.suggests)
        draft.text = clean(session, slice_of(comment->body));
    Byline byline = {0};
    buffer_add_text(&byline.author, comment->author[0] ? comment->author : "ghost");
    buffer_add_text(&byline.review, session->name);
    buffer_add_text(&byline.head, git_is_id(slice_of(comment->commit)) ? comment->commit : "");
    session_has_room(session,
                     !(byline.author.failed || byline.review.failed || byline.head.failed));
    if (session_check(session, note_make(&byline, &draft, out, session_error(session))))
        session_has_room(session, note_give_uid(&out->note, slice_of(comment->uid)));
    out->note.created = comment->created;
    byline_free(&byline);
}

typedef VEC(WholeNote) NewThreads;

static void add_new(Session *session, Anchors *anchors, const Arrival *arrival,
                    NewThreads *threads) {
    bool is_reply = strcmp(arrival->root, arrival->comment->uid) != 0;
    size_t at = 0;
    while (at < threads->len && strcmp(threads->at[at].note.uid, arrival->root) != 0)
        at++;
    if (at == threads->len && session_has_room(session, vec_push(threads, (WholeNote){0})))
        make_note(session, is_reply ? NULL : anchors, arrival, &threads->at[at]);
    if (!is_reply || session->failed)
        return;
    Note *thread = &threads->at[at].note;
    WholeNote reply = {0};
    make_note(session, NULL, arrival, &reply);
    if (session->failed ||
        !session_has_room(session, note_give_uid(thread, slice_of(arrival->root)) &&
                                       vec_push(&thread->replies, reply.note)))
        whole_note_free(&reply);
}

static size_t store_new(Intake *intake, const Pull *pull) {
    Session *session = intake->session;
    Anchors anchors = {.session = session, .pull = pull};
    NewThreads threads = {0};
    size_t added = 0;
    for (size_t i = 0; i < intake->arrivals.len && !session->failed; i++)
        if (intake->arrivals.at[i].root && !intake->arrivals.at[i].is_here)
            add_new(session, &anchors, &intake->arrivals.at[i], &threads);
    if (threads.len > 0 && !session->failed)
        session_check(session, notes_store(&session->review, threads.at, threads.len, &added,
                                           session->error));
    for (size_t i = 0; i < threads.len; i++)
        whole_note_free(&threads.at[i]);
    vec_free(&threads);
    anchors_free(&anchors);
    return added;
}

static void follow_changes(Intake *intake) {
    VEC(Original) originals = {0};
    for (size_t i = 0; i < intake->arrivals.len; i++) {
        const Arrival *arrival = &intake->arrivals.at[i];
        Original original = {arrival->comment->uid, arrival->comment->author,
                             arrival->text,         arrival->suggestion,
                             arrival->suggests,     arrival->comment->is_resolved};
        session_has_room(intake->session, vec_push(&originals, original));
    }
    ledger_follow(intake->session, originals.at, originals.len);
    vec_free(&originals);
}

/* True if the note was a copy of what has been deleted, and has gone too. */
static bool drop_if_deleted(Intake *intake, const Strings *copies, const Note *note) {
    Session *session = intake->session;
    return !session->failed && !note->edited && strings_have(copies, slice_of(note->uid)) &&
           !find_arrival(intake, slice_of(note->uid)) &&
           session_check(session, note_delete(&session->review, note->id, NULL, session->error));
}

static void drop_deleted(Intake *intake) {
    Strings copies = {0};
    ledger_list(intake->session, true, &copies);
    for (size_t i = 0; i < intake->notes.len; i++) {
        const Note *note = &intake->notes.at[i];
        size_t dropped = 0;
        for (size_t k = 0; k < note->replies.len; k++)
            dropped += drop_if_deleted(intake, &copies, &note->replies.at[k]);
        if (dropped == note->replies.len)
            drop_if_deleted(intake, &copies, note);
    }
    strings_free(&copies);
}

size_t threads_update(Session *session, const Pull *pull, Comments *comments) {
    if (session->failed)
        return 0;
    Intake intake = {.session = session};
    /* The notes are listed first, so none that another twain copies meanwhile seems deleted. */
    Snapshot named = {.name = {.ptr = (char *)session->name, .len = strlen(session->name)}};
    Review review = {session->review.database, session->review.git, &named};
    session_check(session, notes_list(&review, &intake.notes, session->error));
    session->site.forge->read_comments(session, pull, comments);
    if (comments->len > 0)
        qsort(comments->at, comments->len, sizeof *comments->at, order_by_time);
    for (size_t i = 0; i < comments->len && !session->failed; i++)
        take_in(&intake, &comments->at[i]);
    /* First the ledger: a copy that it lacked would pass for a note that is yet to be sent. */
    ledger_add(session, &intake.own, &intake.foreign);
    size_t added = store_new(&intake, pull);
    follow_changes(&intake);
    drop_deleted(&intake);
    notes_free(&intake.notes);
    vec_free(&intake.arrivals);
    strings_free(&intake.own);
    strings_free(&intake.foreign);
    return added;
}
