#include "panes/diff/reload.h"

#include "base/limits.h"
#include "io/file.h"
#include "panes/diff/filter.h"
#include "panes/diff/read_ahead.h"
#include "panes/diff/state.h"
#include "source/review.h"
#include "view/model/annotations.h"
#include "view/model/line_filter.h"
#include "view/move/carry.h"

/* Input that may never end is taken once it is this far past what was read before. */
#define ENOUGH_BEYOND (4 * MIB)

static void drop_attempt(DiffPane *diff) {
    Reloading *reloading = &diff->reloading;
    if (reloading->preparing)
        job_cancel(diff_app(diff), &reloading->preparing->job);
    if (reloading->fresh)
        fetch_forget(diff, reloading->fresh->view);
    reading_free(reloading->fresh, false);
    reloading->preparing = NULL;
    reloading->fresh = NULL;
    reloading->is_judged = reloading->has_changed = reloading->is_fetching = false;
    reloading->news.text[0] = '\0';
}

/* `failure` is NULL after a success. */
static void conclude(DiffPane *diff, const Error *failure) {
    App *app = diff_app(diff);
    Reloading *reloading = &diff->reloading;
    if (failure || reloading->failure.text[0])
        app_redraw(app);
    reloading->failure = failure ? *failure : (Error){""};
    if (!reloading->by_itself && failure)
        app_warn(app, failure->text);
    else if (reloading->news.text[0])
        app_say(app, "%s", reloading->news.text);
    else if (!reloading->by_itself && diff_snapshot(diff) && reloading->has_changed)
        app_say(app, "%s", snapshot_describe_lens(diff_snapshot(diff)));
    else if (!reloading->by_itself)
        app_say(app, reloading->has_changed ? "reloaded" : "reloaded; nothing changed");
    watch_reloaded(&reloading->watch, reloading->started, now_ms(), reloading->has_changed);
    drop_attempt(diff);
}

/* Holds the source, and the snapshot of a pull request that is to be fetched. */
typedef struct {
    Task task;
    Source *source;
    Git git;
    bool walks, covers;
    Folders folders;
    Snapshot *fetched;
    Error news;
} Preparing;

static bool prepare(Task *task, Error *error) {
    Preparing *preparing = (Preparing *)task;
    Source *source = preparing->source;
    if (preparing->walks && source->type->add_folders)
        preparing->covers = source->type->add_folders(source, preparing->git, &preparing->folders);
    return (!preparing->fetched || review_source_fetch(source, preparing->git, preparing->fetched,
                                                       &preparing->news, error)) &&
           source_prepare(source, preparing->git, error);
}

static void start_reading(App *app, Task *task) {
    const Preparing *preparing = (Preparing *)task;
    DiffPane *diff = task->job.owner;
    Reloading *reloading = &diff->reloading;
    reloading->preparing = NULL;
    reloading->is_fetching = false;
    reloading->news = preparing->news;
    if (preparing->walks)
        watch_end_walk(&reloading->watch, preparing->covers);
    reloading->started = now_ms();
    if (task->ok)
        reloading->fresh = reading_open(preparing->source, app_config(app), true, &task->error);
    if (!reloading->fresh)
        conclude(diff, &task->error);
}

static void release_preparing(Task *task) {
    source_release(((Preparing *)task)->source);
    snapshot_release(((Preparing *)task)->fetched);
    file_close(&((Preparing *)task)->folders.fd);
}

Source *reload_source(const DiffPane *diff) {
    return diff->reloading.successor ? diff->reloading.successor : diff->reading->feed.source;
}

static void start(DiffPane *diff, bool by_itself, bool fetches) {
    static const TaskType type = {prepare, start_reading, release_preparing, "reloading"};
    App *app = diff_app(diff);
    Reloading *reloading = &diff->reloading;
    Source *source = reload_source(diff);
    if (!source_can_reload(source)) {
        app_say(app, "a pipe cannot be read again; run the command as: twain -- COMMAND");
        return;
    }
    drop_attempt(diff);
    Preparing *preparing = task_new(app, &type, sizeof *preparing, diff);
    if (!preparing)
        return;
    preparing->source = source_hold(source);
    preparing->fetched = fetches ? snapshot_hold(diff_snapshot(diff)) : NULL;
    preparing->task.lane = source;
    preparing->git = (Git){diff->repo, &preparing->task.stop};
    preparing->walks = reloading->watch.needs_walk;
    preparing->folders =
        (Folders){preparing->walks ? watch_share(&reloading->watch) : -1, &preparing->task.stop};
    reloading->preparing = &preparing->task;
    reloading->by_itself = by_itself;
    reloading->is_fetching = fetches;
    reloading->started = now_ms();
    job_start(app, &preparing->task.job);
    if (!by_itself && !fetches)
        app_say(app, "reloading");
}

void reload_start(DiffPane *diff, bool by_itself) {
    start(diff, by_itself, false);
}

void reload_refresh(DiffPane *diff, Source *successor, void (*landed)(DiffPane *diff)) {
    Reloading *reloading = &diff->reloading;
    if (successor) {
        source_release(reloading->successor);
        reloading->successor = successor;
    }
    reloading->is_owed = true;
    reloading->landed = landed;
    reloading->cursor = diff_viewport(diff)->cursor.item;
    reload_start(diff, true);
}

static bool is_held(const DiffPane *diff) {
    return pane_is_held(&diff->pane) || diff_viewport(diff)->selection.kind == SELECTED_LINES;
}

bool reload_is_refreshing(const DiffPane *diff) {
    const Reloading *reloading = &diff->reloading;
    return reloading->is_owed && (reloading->preparing || reloading->fresh) && !is_held(diff);
}

void reload_mark_stale(DiffPane *diff) {
    diff->reloading.is_stale = true;
    app_say(diff_app(diff), "this diff is now stale: it does not show that change");
}

void act_reload(const Call *call) {
    if (!call->diff->reloading.is_fetching)
        start(call->diff, false,
              app_config(call->app)->options.is_pull && diff_snapshot(call->diff));
}

void reload_cancel(DiffPane *diff) {
    if (!diff->reloading.by_itself)
        drop_attempt(diff);
}

static bool needs_more(const DiffPane *diff) {
    const Feed *feed = &diff->reloading.fresh->feed;
    const Document *before = diff_document(diff);
    return !feed_is_settled(feed) &&
           (feed->document.complete ||
            feed->document.parsed_end <
                (before->complete ? 2 : 1) * before->parsed_end + ENOUGH_BEYOND);
}

static bool same_content(const Document *a, const Document *b) {
    Buffer bytes[2] = {{0}};
    bool same = a->complete ? b->complete && a->parsed_end == b->parsed_end
                            : a->parsed_end <= b->parsed_end;
    for (uint64_t at = 0; same && at < a->parsed_end; at += 64 * KIB) {
        uint64_t end = at + 64 * KIB < a->parsed_end ? at + 64 * KIB : a->parsed_end;
        bytes[0].len = bytes[1].len = 0;
        same = store_read(&a->store, at, end, &bytes[0], NULL) &&
               store_read(&b->store, at, end, &bytes[1], NULL) &&
               slice_equal(buffer_slice(&bytes[0]), buffer_slice(&bytes[1]));
    }
    buffer_free(&bytes[0]);
    buffer_free(&bytes[1]);
    return same;
}

/* Concludes the reload unless the fresh reading is to take over. */
static void judge(DiffPane *diff) {
    Reloading *reloading = &diff->reloading;
    const Feed *before = &diff->reading->feed;
    const Feed *feed = &reloading->fresh->feed;
    if (feed->failed && (!before->failed || feed->document.line_count == 0)) {
        conclude(diff, &feed->error);
        return;
    }
    reloading->has_changed = !same_content(&before->document, &feed->document);
    /* What was never read of the old input may differ too. */
    reloading->is_judged = reloading->has_changed || (before->failed && !feed->failed) ||
                           !reloading->by_itself || reloading->is_owed ||
                           !before->document.complete;
    if (!reloading->is_judged)
        conclude(diff, NULL);
}

/* The context and the notes that are on show must not blink out. */
static bool has_what_shows(DiffPane *diff, View *fresh) {
    const View *view = diff_view(diff);
    size_t missing = carry_missing_text(view, fresh);
    if (missing != NONE && fetch_text(diff, fresh, missing, NULL) == TEXT_COMING)
        return false;
    if ((view_outline(fresh)->files.len > 0 || diff_snapshot(diff)) &&
        !fetch_note_set(diff, fresh) && diff_snapshot(diff))
        return false;
    for (size_t file = diff->drawn_files.start; file < diff->drawn_files.end; file++) {
        size_t other =
            annotations_notes(view, file).len ? carry_counterpart(view, file, fresh) : NONE;
        if (other != NONE && !fetch_notes(diff, fresh, other))
            return false;
    }
    return true;
}

static void finish_refresh(DiffPane *diff, const Viewport *old) {
    Reloading *reloading = &diff->reloading;
    if (reloading->watch.source)
        reloading->watch.source = diff->reading->feed.source;
    if (reloading->landed && item_id_compare(old->cursor.item, reloading->cursor) == 0)
        reloading->landed(diff);
    source_release(reloading->successor);
    reloading->successor = NULL;
    reloading->landed = NULL;
    reloading->is_owed = reloading->is_stale = false;
}

static void take_over(DiffPane *diff) {
    Reading *old = diff->reading;
    Reading *fresh = diff->reloading.fresh;
    view_show_matches(old->view, NULL);
    if (!diff->motion.job.is_running || !diff->motion.type->outlasts_reload)
        motion_stop(diff);
    diff->reading = fresh;
    diff->reloading.fresh = old;
    diff->pending_marks.len = 0;
    diff->drawn_files = (Span){0, 0};
    reading_copy_options(fresh, old);
    app_fit(diff_app(diff));
    carry_over(&old->viewport, &fresh->viewport);
    finish_refresh(diff, &old->viewport);
    searching_refresh(diff);
    if (line_filter_pattern(old->view).len > 0)
        filter_apply(diff, line_filter_pattern(old->view), false);
    notebook_seek_renames(diff_app(diff), diff->notebook);
    app_redraw(diff_app(diff));
    conclude(diff, NULL);
}

static JobProgress step_fresh(DiffPane *diff, int64_t until) {
    Reloading *reloading = &diff->reloading;
    Feed *feed = &reloading->fresh->feed;
    while (!reloading->is_judged && needs_more(diff)) {
        if (!feed_read(feed, 0)) {
            job_wait_for_feed(&reloading->job, feed);
            return needs_more(diff) ? JOB_IDLE : JOB_WORKED;
        }
        if (now_ms() >= until)
            return JOB_WORKED;
    }
    if (!reloading->is_judged) {
        judge(diff);
        return JOB_WORKED;
    }
    if (is_held(diff) || !has_what_shows(diff, reloading->fresh->view))
        return JOB_IDLE;
    take_over(diff);
    return JOB_WORKED;
}

static JobProgress step(App *app, Job *job, int64_t until) {
    (void)app;
    DiffPane *diff = job->owner;
    Reloading *reloading = &diff->reloading;
    Watch *watch = &reloading->watch;
    if (reloading->fresh)
        return step_fresh(diff, until);
    if (reloading->preparing || !watch->source || !diff->was_drawn)
        return JOB_IDLE;
    if (watch->fd >= 0)
        watch_take_events(watch);
    if (watch_is_due(watch, now_ms())) {
        reload_start(diff, true);
        return JOB_WORKED;
    }
    job->fds[0] = watch->stirred ? -1 : watch->fd;
    job->deadline = watch_deadline(watch);
    return JOB_IDLE;
}

void reload_init(DiffPane *diff, const Watch *watch) {
    static const JobType type = {.step = step};
    diff->reloading.job = (Job){.type = &type, .owner = diff};
    if (watch)
        diff->reloading.watch = *watch;
    job_start(diff_app(diff), &diff->reloading.job);
}

void reload_free(DiffPane *diff) {
    reading_free(diff->reloading.fresh, true);
    source_release(diff->reloading.successor);
    watch_free(&diff->reloading.watch);
}
