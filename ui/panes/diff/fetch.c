#include "panes/diff/fetch.h"

#include "base/limits.h"
#include "origin/file_notes.h"
#include "panes/diff/state.h"
#include "view/model/annotations.h"
#include "view/model/file_texts.h"
#include "view/model/fold.h"

/* Holds the source, the text and the set. The thread never touches the view. */
typedef struct Fetch {
    Task task;
    FetchKind kind;
    View *view;
    size_t file;
    Review review;
    Source *source;
    FilePatch patch;
    FileText *text;
    NoteSet *set, *earlier; /* `placements` start out as those of the second */
    PlacedNotes placements;
} Fetch;

static size_t limit_of(FetchKind kind) {
    return kind == FETCH_FOR_COLOUR ? LIMIT_SYNTAX_SOURCE_BYTES : LIMIT_SOURCE_BYTES;
}

static bool work(Task *task, Error *error) {
    Fetch *fetch = (Fetch *)task;
    Origin origin = source_origin(fetch->source, fetch->review.git);
    if (!fetch->text)
        fetch->text = origin_read_text(&origin, &fetch->patch, limit_of(fetch->kind), error);
    if (fetch->kind != FETCH_FOR_NOTES)
        return fetch->text != NULL;
    return file_notes_place(&origin, &fetch->review, &fetch->patch, fetch->text, &fetch->set->notes,
                            &fetch->placements, error);
}

/* A failure is an answer too, or the same thing would be asked for at once again. */
static void hand_in(DiffPane *diff, Fetch *fetch) {
    App *app = diff_app(diff);
    const Task *task = &fetch->task;
    file_texts_put(fetch->view, fetch->file, fetch->text);
    if (!task->ok)
        fetch->placements.len = 0;
    if (fetch->kind == FETCH_FOR_NOTES)
        annotations_put(fetch->view, fetch->file, fetch->set, &fetch->placements);
    if (fetch->kind == FETCH_FOR_NOTES && !task->ok) {
        app_say(app, "cannot show this file's notes: %s", task->error.text);
    } else if (fetch->kind == FETCH_FOR_USER && !file_texts_find(fetch->view, fetch->file)) {
        diff->fetching.failure.view = fetch->view;
        diff->fetching.failure.file = fetch->file;
        diff->fetching.failure.cause = task->ok ? (Error){"out of memory"} : task->error;
    }
    if (task->ok && fetch->view == diff_view(diff))
        app_redraw(app);
}

static void done(App *app, Task *task) {
    (void)app;
    DiffPane *diff = task->job.owner;
    diff->fetching.running[((Fetch *)task)->kind] = NULL;
    hand_in(diff, (Fetch *)task);
}

static void release(Task *task) {
    Fetch *fetch = (Fetch *)task;
    source_release(fetch->source);
    file_patch_free(&fetch->patch);
    file_text_release(fetch->text);
    vec_free(&fetch->placements);
    note_set_release(fetch->set);
    note_set_release(fetch->earlier);
}

static void start(DiffPane *diff, FetchKind kind, View *view, size_t file) {
    static const TaskType type = {work, done, release, "reading the file"};
    Fetch *fetch = task_new(diff_app(diff), &type, sizeof *fetch, diff);
    if (!fetch)
        return;
    fetch->kind = kind;
    fetch->view = view;
    fetch->file = file;
    fetch->source = source_hold(diff->reading->feed.source);
    fetch->text = file_text_hold(file_texts_find(view, file));
    fetch->set = note_set_hold(annotations_set(view));
    fetch->review =
        notebook_review(diff->notebook, &fetch->task, fetch->set ? fetch->set->snapshot : NULL);
    if (kind == FETCH_FOR_NOTES)
        fetch->earlier = annotations_copy(view, file, &fetch->placements);
    if (file_patch_copy(&fetch->patch, view_document(view), file, limit_of(kind),
                        &fetch->task.error)) {
        diff->fetching.running[kind] = fetch;
        job_start(diff_app(diff), &fetch->task.job);
    } else {
        hand_in(diff, fetch);
        task_discard(&fetch->task);
    }
}

static void call_off(DiffPane *diff, FetchKind kind) {
    job_cancel(diff_app(diff), &diff->fetching.running[kind]->task.job);
    diff->fetching.running[kind] = NULL;
}

void fetch_forget(DiffPane *diff, const View *view) {
    for (FetchKind kind = 0; kind < FETCH_KINDS; kind++)
        if (diff->fetching.running[kind] && diff->fetching.running[kind]->view == view)
            call_off(diff, kind);
    if (diff->fetching.failure.view == view)
        diff->fetching.failure.view = NULL;
}

TextState fetch_text(DiffPane *diff, View *view, size_t file, Error *error) {
    Fetching *fetching = &diff->fetching;
    if (file_texts_find(view, file))
        return TEXT_AT_HAND;
    bool has_failed = fetching->failure.view == view && fetching->failure.file == file;
    if (!has_failed && !fetching->running[FETCH_FOR_USER])
        start(diff, FETCH_FOR_USER, view, file);
    if (!has_failed && fetching->running[FETCH_FOR_USER])
        return TEXT_COMING;
    error_set(error, "%s", fetching->failure.view ? fetching->failure.cause.text : "out of memory");
    fetching->failure.view = NULL;
    return TEXT_FAILED;
}

bool fetch_note_set(DiffPane *diff, View *view) {
    const Reading *reading = diff->reloading.is_judged ? diff->reloading.fresh : diff->reading;
    if (reading->feed.run.snapshot)
        notebook_use_review(diff_app(diff), diff->notebook, reading->feed.run.snapshot);
    notebook_refresh(diff_app(diff), diff->notebook);
    NoteSet *set = notebook_notes(diff->notebook);
    const NoteSet *before = annotations_set(view);
    if (set != before) {
        bool shows = before || set->notes.len > 0 || set->marks.len > 0 || set->snapshot;
        annotations_use(view, set);
        if (shows && view == diff_view(diff))
            app_redraw(diff_app(diff));
    }
    return !notebook_is_busy(diff->notebook);
}

static bool place_notes(DiffPane *diff, View *view, size_t file) {
    if (annotations_need_placing(view, file) && !diff->fetching.running[FETCH_FOR_NOTES])
        start(diff, FETCH_FOR_NOTES, view, file);
    return !annotations_need_placing(view, file) || !diff->fetching.running[FETCH_FOR_NOTES];
}

bool fetch_notes(DiffPane *diff, View *view, size_t file) {
    return fetch_note_set(diff, view) && place_notes(diff, view, file);
}

static void fetch_what_shows(DiffPane *diff) {
    View *view = diff_view(diff);
    size_t files = view_outline(view)->files.len;
    Span drawn = diff->drawn_files;
    Span listed = tree_files(diff);
    for (size_t file = drawn.start; file < min_size(drawn.end, files); file++) {
        place_notes(diff, view, file);
        if (!diff->fetching.running[FETCH_FOR_COLOUR] && !fold_is_closed(view, file) &&
            file_texts_would_help(view, file))
            start(diff, FETCH_FOR_COLOUR, view, file);
    }
    for (size_t file = listed.start; file < min_size(listed.end, files); file++)
        place_notes(diff, view, file);
}

/* Text that is no diff costs no look at git or at the notes. */
static JobProgress step(App *app, Job *job, int64_t until) {
    DiffPane *diff = job->owner;
    View *view = diff_view(diff);
    if (!diff->was_drawn || (view_outline(view)->files.len == 0 && !diff_snapshot(diff) &&
                             !notebook_notes(diff->notebook)))
        return JOB_IDLE;
    fetch_note_set(diff, view);
    if (!job_is_awaited(app, &diff->motion.job))
        fetch_what_shows(diff);
    if (!annotations_can_count(view))
        return JOB_IDLE;
    size_t viewed = annotations_viewed_count(view);
    do
        annotations_count_viewed(view);
    while (annotations_can_count(view) && now_ms() < until);
    if (annotations_viewed_count(view) != viewed)
        app_redraw(app);
    return JOB_WORKED;
}

void fetch_start(DiffPane *diff) {
    static const JobType type = {.step = step};
    diff->fetching.job = (Job){.type = &type, .owner = diff};
    job_start(diff_app(diff), &diff->fetching.job);
}
