#include "panes/diff/reviewing.h"

#include "app/confirm.h"
#include "origin/compared.h"
#include "panes/diff/note_changes.h"
#include "panes/diff/state.h"
#include "source/review.h"
#include "view/layout/box.h"
#include "view/model/annotations.h"
#include "view/model/fold.h"
#include "view/model/line_filter.h"

bool reviewing_is_on(const DiffPane *diff) {
    if (!diff_snapshot(diff))
        app_say(diff_app(diff), NO_REVIEW);
    return diff_snapshot(diff) != NULL;
}

static bool is_on_branch(const DiffPane *diff) {
    if (reviewing_is_on(diff) && diff_snapshot(diff)->is_patch)
        app_say(diff_app(diff), "a patch file has no rounds, and is shown as it is");
    return diff_snapshot(diff) && !diff_snapshot(diff)->is_patch;
}

/* `progress` is the next file to look at, and `count` how many have been. It goes round once. */
static MotionState step_to_unviewed(DiffPane *diff, Motion *motion) {
    View *view = diff_view(diff);
    const Document *document = diff_document(diff);
    size_t files = document->outline.files.len;
    if (!fetch_note_set(diff, view))
        return MOTION_WAITING;
    if (!document->complete &&
        (motion->progress >= files || !document_file_is_whole(document, motion->progress)))
        return MOTION_STARVED;
    if (motion->count++ >= files && document->complete) {
        motion->progress = NONE;
        return MOTION_ARRIVED;
    }
    motion->progress %= files;
    if (!annotations_viewed(view, motion->progress))
        return MOTION_ARRIVED;
    motion->progress++;
    return MOTION_BUSY;
}

/* A review that has not been started stays at its heading. */
static MotionState step_to_resume(DiffPane *diff, Motion *motion) {
    const Outline *outline = diff_outline(diff);
    if (motion->argument)
        return step_to_unviewed(diff, motion);
    if (!fetch_note_set(diff, diff_view(diff)))
        return MOTION_WAITING;
    const NoteSet *set = annotations_set(diff_view(diff));
    Slice last = set && snapshot_tracks_viewed(diff_snapshot(diff))
                     ? buffer_slice(&set->progress.last)
                     : SLICE("");
    for (; last.len > 0 && motion->progress < outline->files.len; motion->progress++)
        if (slice_equal(last, outline_path(outline, &outline->files.at[motion->progress])))
            break;
    if (last.len > 0 && motion->progress == outline->files.len && !diff_document(diff)->complete)
        return MOTION_STARVED;
    motion->argument = true;
    return MOTION_BUSY;
}

static void arrive_to_resume(DiffPane *diff, const Motion *motion) {
    if (app_event_count(diff_app(diff)) == 0 && motion->progress != 0 && motion->progress != NONE)
        diff_go_to_file(diff, motion->progress);
}

void reviewing_resume(DiffPane *diff) {
    static const MotionType type = {.step = step_to_resume, .arrive = arrive_to_resume};
    if (diff_snapshot(diff))
        motion_start(diff, (Motion){.type = &type}, false);
}

/* Holds the source, and the snapshot that was on screen. */
typedef struct {
    NoteWrite write;
    DiffPane *diff;
    size_t file;
    Source *source;
    Snapshot *snapshot;
    Buffer named;
    uint64_t digest;
    bool viewed;
    bool is_seen; /* the mark is on the file's whole change, so the review remembers it */
    bool finishes_round;
    size_t round;
} Marking;

static bool write_mark(NoteWrite *write, const Review *review, DeletedNotes *deleted,
                       Error *error) {
    (void)deleted;
    Marking *marking = (Marking *)write;
    Review shown = {review->database, review->git, marking->snapshot};
    if (marking->finishes_round)
        return progress_finish_round(&shown, &marking->round, error);
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    Buffer path = {0};
    compared_add_mark_path(marking->source->compared, paths, buffer_slice(&marking->named), &path);
    bool ok =
        (!(path.failed || marking->named.failed) || fail_memory(error)) &&
        (!marking->is_seen || progress_mark(&shown, buffer_text(&path), marking->viewed, error)) &&
        (snapshot_tracks_viewed(marking->snapshot) ||
         viewed_set(review, buffer_slice(&path), marking->digest, marking->viewed, error));
    buffer_free(&path);
    return ok;
}

/* The diff may have been read again while the mark was stored. */
static bool is_where_it_was(const Marking *marking) {
    const Outline *outline = diff_outline(marking->diff);
    return marking->file < outline->files.len &&
           slice_equal(buffer_slice(&marking->named),
                       outline_path(outline, &outline->files.at[marking->file]));
}

static void show_mark(App *app, NoteWrite *write) {
    const Marking *marking = (Marking *)write;
    if (!write->task.ok) {
        app_warn(app, write->task.error.text);
    } else if (marking->finishes_round) {
        size_t files = marking->snapshot->changes.len;
        app_say(app, "finished round %zu: %zu file%s seen", marking->round, files, plural(files));
        /* The heading counts what is left to see. */
        if (write->task.was_awaited && diff_snapshot(marking->diff) == marking->snapshot &&
            marking->snapshot->lens != LENS_SINCE && marking->snapshot->since.changes.len > 0)
            reload_refresh(marking->diff, NULL, NULL);
    } else if (write->task.was_awaited && diff_snapshot(marking->diff) == marking->snapshot) {
        fetch_note_set(marking->diff, diff_view(marking->diff));
        if ((!marking->snapshot || !marking->viewed) && is_where_it_was(marking))
            diff_reveal_heading(marking->diff, marking->file);
    }
}

static void release_marking(NoteWrite *write) {
    source_release(((Marking *)write)->source);
    snapshot_release(((Marking *)write)->snapshot);
    buffer_free(&((Marking *)write)->named);
}

static Marking *marking_new(DiffPane *diff) {
    static const NoteWriteType type = {write_mark, show_mark, release_marking};
    Marking *marking = note_write_new(diff_app(diff), diff->notebook, &type, sizeof *marking);
    if (marking) {
        marking->diff = diff;
        marking->source = source_hold(diff->reading->feed.source);
        marking->snapshot = snapshot_hold(diff_snapshot(diff));
    }
    return marking;
}

/* Keys may come faster than marks are stored. */
static bool will_be_viewed(const DiffPane *diff, size_t file) {
    for (size_t i = diff->pending_marks.len; i-- > 0;)
        if (diff->pending_marks.at[i].file == file)
            return diff->pending_marks.at[i].viewed;
    return annotations_viewed(diff_view(diff), file);
}

/* Commit by commit, a file has been seen once it is viewed in every commit that changes it. */
static bool is_viewed_elsewhere(const DiffPane *diff, size_t file) {
    const Outline *outline = diff_outline(diff);
    Slice path = outline_path(outline, &outline->files.at[file]);
    for (size_t i = 0; i < outline->files.len; i++) {
        const File *other = &outline->files.at[i];
        if (i != file && !will_be_viewed(diff, i) &&
            (slice_equal(path, outline_path(outline, other)) ||
             slice_equal(path, outline_old_path(outline, other))))
            return false;
    }
    const TreeChange *change = tree_changes_find(&diff_snapshot(diff)->changes, SIDE_NEW, path.ptr);
    return diff_document(diff)->complete && change &&
           strcmp(change->paths[SIDE_OLD], path.ptr) == 0;
}

/* It does not wait for the mark to be stored, so that a second `x` finds the next file. */
static void go_past(DiffPane *diff, size_t file) {
    const Outline *outline = diff_outline(diff);
    size_t next = file;
    for (size_t i = 1; next == file && i < outline->files.len; i++) {
        size_t other = (file + i) % outline->files.len;
        next = will_be_viewed(diff, other) ? file : other;
    }
    if (next != file) {
        diff_go_to_file(diff, next);
        return;
    }
    diff_reveal_heading(diff, file);
    app_say(diff_app(diff), "every file is viewed");
}

static void mark_current(DiffPane *diff) {
    View *view = diff_view(diff);
    const Snapshot *snapshot = diff_snapshot(diff);
    size_t file = diff_current_file(diff);
    if (file == NONE || !document_file_is_whole(diff_document(diff), file)) {
        app_say(diff_app(diff),
                file == NONE ? "there is no file to mark" : "this file's diff is still arriving");
        return;
    }
    if (fetch_note_set(diff, view))
        diff->pending_marks.len = 0;
    if (!vec_reserve(&diff->pending_marks, 1)) {
        app_warn(diff_app(diff), "out of memory");
        return;
    }
    Marking *marking = marking_new(diff);
    if (!marking)
        return;
    marking->file = file;
    buffer_add(&marking->named, outline_path(diff_outline(diff), view_file(view, file)));
    marking->digest = annotations_digest(view, file);
    marking->viewed = !will_be_viewed(diff, file);
    diff->pending_marks.at[diff->pending_marks.len++] = (PendingMark){file, marking->viewed};
    marking->is_seen = snapshot_tracks_viewed(snapshot) ||
                       (snapshot && !snapshot->is_patch && snapshot->lens == LENS_COMMITS &&
                        is_viewed_elsewhere(diff, file));
    fold_follow_viewed(view, file, marking->viewed);
    if (snapshot && marking->viewed)
        go_past(diff, file);
    notebook_write(diff_app(diff), &marking->write, true);
}

static void take_answer(App *app, void *subject, bool is_yes) {
    (void)app;
    if (is_yes)
        mark_current(subject);
}

static void mark_unless_hidden(DiffPane *diff, const Motion *motion) {
    (void)motion;
    size_t file = diff_current_file(diff);
    const File *record = file == NONE ? NULL : view_file(diff_view(diff), file);
    if (record && !will_be_viewed(diff, file) &&
        line_filter_hides_any(diff_view(diff), (Span){record->first, record->end}))
        confirm_ask(diff_app(diff), "the filter hides some of this file; mark all of it viewed?",
                    take_answer, diff);
    else
        mark_current(diff);
}

/* It needs the file to mark, and the next that is not viewed; commit by commit, every file. */
static MotionState step_to_mark(DiffPane *diff, Motion *motion) {
    (void)motion;
    size_t files = diff_outline(diff)->files.len;
    size_t next = diff_current_file(diff);
    for (next = next == NONE ? files : next + 1; next < files && will_be_viewed(diff, next);)
        next++;
    return next < files && diff_snapshot(diff)->lens != LENS_COMMITS
               ? MOTION_ARRIVED
               : motion_unless_more_comes(diff, true);
}

static void say_not_marked(DiffPane *diff) {
    app_warn(diff_app(diff), "nothing was marked, since the diff was still arriving");
}

void act_viewed(const Call *call) {
    static const MotionType type = {.step = step_to_mark,
                                    .arrive = mark_unless_hidden,
                                    .interrupt = say_not_marked,
                                    .holds_quit = true};
    if (diff_snapshot(call->diff) && !diff_document(call->diff)->complete)
        motion_start(call->diff, (Motion){.type = &type}, true);
    else
        mark_unless_hidden(call->diff, NULL);
}

void act_finish_round(const Call *call) {
    Marking *marking = is_on_branch(call->diff) ? marking_new(call->diff) : NULL;
    if (!marking)
        return;
    marking->finishes_round = true;
    notebook_write(call->app, &marking->write, true);
}

/* Marks that are being stored belong in the next reading. */
static MotionState step_past_writes(DiffPane *diff, Motion *motion) {
    (void)motion;
    return notebook_is_busy(diff->notebook) ? MOTION_WAITING : MOTION_ARRIVED;
}

static void look_anew(DiffPane *diff, const Motion *motion) {
    review_source_choose(diff->reading->feed.source, (Lens)motion->argument, motion->count);
    viewport_unselect(diff_viewport(diff));
    reload_start(diff, false);
}

static void look_through(DiffPane *diff, Lens lens, size_t round) {
    static const MotionType type = {
        .step = step_past_writes, .arrive = look_anew, .describe = notes_describe_wait};
    motion_start(diff, (Motion){.type = &type, .argument = (int)lens, .count = round}, true);
}

void act_by_commit(const Call *call) {
    if (is_on_branch(call->diff))
        look_through(call->diff,
                     diff_snapshot(call->diff)->lens == LENS_COMMITS ? LENS_WHOLE : LENS_COMMITS,
                     0);
}

void act_since_review(const Call *call) {
    if (!is_on_branch(call->diff))
        return;
    const Snapshot *snapshot = diff_snapshot(call->diff);
    Lens back = snapshot->by_commit ? LENS_COMMITS : LENS_WHOLE;
    look_through(call->diff, snapshot->lens == LENS_SINCE && call->count == 0 ? back : LENS_SINCE,
                 call->count);
}
