#include "panes/submit.h"

#include "app/app.h"
#include "app/list.h"
#include "base/glyph.h"
#include "forge/submit.h"
#include "panes/diff/reviewing.h"
#include "panes/diff/state.h"

typedef enum { PHASE_ASKING, PHASE_OFFERED, PHASE_SENDING, PHASE_OVER } Phase;

/* One row of the screen, in the pane's text. */
typedef struct {
    Slice text;
    size_t indent;
    Style style;
} PreviewRow;

typedef struct {
    Pane pane;
    DiffPane *diff;
    Snapshot *snapshot; /* held */
    Phase phase;
    Job waiting;
    Buffer text;
    VEC(PreviewRow) rows;
    size_t width, top; /* the rows were cut for that width */
} Preview;

/* Asks for the preview or, given one, sends it. */
typedef struct {
    Task task;
    Preview *pane;
    Review review;
    Snapshot *snapshot; /* held */
    Buffer agreed, text, outcome;
    bool would_send;
} SubmitTask;

static bool ask_or_send(Task *task, Error *error) {
    SubmitTask *own = (SubmitTask *)task;
    Session session = {own->review, error, .name = own->snapshot->name.ptr};
    Submission submission = {.read_head = own->snapshot->head, .agreed = buffer_text(&own->agreed)};
    if (own->agreed.failed)
        return fail_memory(error);
    if (own->agreed.len > 0)
        submit_send(&session, submission, &own->text, &own->outcome);
    else
        own->would_send = submit_preview(&session, submission, &own->text);
    session_free(&session);
    return !session.failed;
}

/* A failure stays in the pane, where there is room for all of it. */
static void show_result(App *app, Task *task) {
    SubmitTask *own = (SubmitTask *)task;
    Preview *preview = own->pane;
    preview->phase = own->would_send ? PHASE_OFFERED : PHASE_OVER;
    preview->width = preview->top = preview->rows.len = 0;
    buffer_clear(&preview->text);
    if (!task->ok)
        glyph_add_safe(&preview->text, slice_of(task->error.text), "");
    else if (own->agreed.len > 0)
        glyph_add_safe(&preview->text, buffer_slice(&own->outcome), "");
    else
        buffer_add(&preview->text, buffer_slice(&own->text));
    /* The round is over, so the heading is out of date. "Since review" would now be empty. */
    if (task->ok && own->agreed.len > 0 && preview->snapshot->lens != LENS_SINCE)
        reload_refresh(preview->diff, NULL, NULL);
    app_redraw(app);
}

static void release_task(Task *task) {
    SubmitTask *own = (SubmitTask *)task;
    snapshot_release(own->snapshot);
    buffer_free(&own->agreed);
    buffer_free(&own->text);
    buffer_free(&own->outcome);
}

static void start_task(Preview *preview, Phase phase) {
    static const TaskType type = {ask_or_send, show_result, release_task, NULL};
    App *app = preview->pane.app;
    SubmitTask *own = task_new(app, &type, sizeof *own, preview);
    preview->phase = own ? phase : PHASE_OVER;
    if (!own)
        return;
    own->pane = preview;
    own->snapshot = snapshot_hold(preview->snapshot);
    own->review = notebook_review(preview->diff->notebook, &own->task, NULL);
    buffer_add(&own->agreed, buffer_slice(&preview->text));
    job_start(app, &own->task.job);
}

/* A note that was typed just before may not be stored yet. */
static JobProgress step_past_writes(App *app, Job *job, int64_t until) {
    (void)app, (void)until;
    Preview *preview = job->owner;
    if (notebook_is_busy(preview->diff->notebook))
        return JOB_IDLE;
    start_task(preview, PHASE_ASKING);
    return JOB_DONE;
}

/* How much of the text fits, up to a blank if there is one. */
static size_t count_fitting(Slice text, size_t width) {
    size_t blank = 0;
    Glyph glyph;
    for (size_t at = 0, used = 0; at < text.len; at += glyph.len) {
        glyph_read(text, at, false, &glyph);
        used += glyph.width;
        if (used > width && at > 0)
            return blank ? blank : at;
        blank = text.ptr[at] == ' ' ? at + 1 : blank;
    }
    return text.len;
}

/* What is not all shown cannot be agreed to. */
static void fit(Pane *pane) {
    Preview *preview = (Preview *)pane;
    size_t width = app_geometry(pane->app).columns;
    if (preview->width == width)
        return;
    preview->width = width;
    preview->rows.len = 0;
    bool ok = !preview->text.failed;
    for (Slice rest = buffer_slice(&preview->text); ok && rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        bool is_body = slice_skip(&line, "    ");
        bool is_caution = slice_starts(line, "Warning") || slice_starts(line, "Note");
        PreviewRow row = {.indent = is_body ? 5 : 1,
                          .style = style_of(BG_NONE, is_body      ? FG_TEXT
                                                     : is_caution ? FG_ACCENT
                                                                  : FG_TITLE)};
        do {
            row.text = slice_head(line, count_fitting(line, sub_size(width, row.indent + 1)));
            line = slice_from(line, row.text.len);
            ok = vec_push(&preview->rows, row);
        } while (ok && line.len > 0);
    }
    if (!ok) {
        preview->phase = preview->phase == PHASE_OFFERED ? PHASE_OVER : preview->phase;
        app_warn(pane->app, "out of memory");
    }
}

static void move(Pane *pane, Move move, size_t count) {
    Preview *preview = (Preview *)pane;
    size_t height = app_geometry(pane->app).height;
    preview->top =
        list_moved(preview->top, sub_size(preview->rows.len, height) + 1, height, move, count);
}

static bool key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    (void)action, (void)count;
    Preview *preview = (Preview *)pane;
    if (key == 'y' && preview->phase == PHASE_OFFERED)
        start_task(preview, PHASE_SENDING);
    else if (key == 'n' && preview->phase == PHASE_OFFERED)
        pane_pop(pane);
    return key == 'y' || key == 'n';
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    const Preview *preview = (Preview *)pane;
    if (preview->top + y >= preview->rows.len)
        return;
    PreviewRow shown = preview->rows.at[preview->top + y];
    row_pad(row, shown.indent, style_of(BG_NONE, FG_TEXT));
    row_add_text(row, shown.text, shown.style);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    static const char *const words[] = {[PHASE_ASKING] = "asking the forge how things stand",
                                        [PHASE_OFFERED] = "Send this? (y/n)",
                                        [PHASE_SENDING] = "sending",
                                        [PHASE_OVER] = "submit"};
    const Preview *preview = (const Preview *)pane;
    buffer_add_text(left, words[preview->phase]);
    if (preview->top + app_geometry(pane->app).height < preview->rows.len)
        app_add_hint(pane->app, "page-down", "more", right);
    app_add_hint(pane->app, "quit", preview->phase == PHASE_SENDING ? "stop" : "back", right);
}

/* The diff's would name a file that the preview is not about. */
static bool has_title(const Pane *pane) {
    (void)pane;
    return false;
}

static void release(Pane *pane) {
    Preview *preview = (Preview *)pane;
    snapshot_release(preview->snapshot);
    buffer_free(&preview->text);
    vec_free(&preview->rows);
}

void act_submit(const Call *call) {
    static const PaneType type = {.key = key,
                                  .move = move,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .has_title = has_title,
                                  .status = status,
                                  .close = release};
    static const JobType waiting = {.step = step_past_writes};
    Preview *preview =
        reviewing_is_on(call->diff) ? pane_push(call->app, &type, sizeof *preview) : NULL;
    if (!preview)
        return;
    preview->diff = call->diff;
    preview->snapshot = snapshot_hold(diff_snapshot(call->diff));
    preview->waiting = (Job){.type = &waiting, .owner = preview};
    job_start(call->app, &preview->waiting);
}
