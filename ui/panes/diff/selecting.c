#include "panes/diff/selecting.h"

#include "base/glyph.h"
#include "panes/diff/state.h"
#include "term/clipboard.h"
#include "view/layout/box.h"
#include "view/model/listing.h"
#include "view/move/locate.h"
#include "view/move/selection.h"

static void start_lines(Viewport *viewport) {
    viewport->selection = (Selection){.kind = SELECTED_LINES, .anchor = viewport->cursor.item};
}

void act_select_lines(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    if (viewport->selection.kind == SELECTED_LINES)
        viewport_unselect(viewport);
    else
        start_lines(viewport);
}

void act_select_both_sides(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    if (viewport->selection.kind != SELECTED_LINES)
        start_lines(viewport);
    viewport->selection.both_sides = !viewport->selection.both_sides;
}

static void start_words(const Call *call) {
    if (!selection_start_words(diff_viewport(call->diff)))
        app_say(call->app, "there are no words here to select");
}

void act_select_words(const Call *call) {
    if (diff_viewport(call->diff)->selection.kind == SELECTED_WORDS)
        viewport_unselect(diff_viewport(call->diff));
    else
        start_words(call);
}

void act_stretch_words(const Call *call) {
    if (diff_viewport(call->diff)->selection.kind == SELECTED_WORDS)
        selection_move_words(diff_viewport(call->diff), call->argument == FORWARD, true);
    else
        start_words(call);
}

void act_other_side(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    viewport_choose_side(viewport, other_side(viewport->side));
}

typedef struct {
    Task task;
    Buffer text;
    bool was_sent; /* to the terminal */
    Error success;
} Copying;

static bool pipe_text(Task *task, Error *error) {
    const Copying *copying = (Copying *)task;
    return clipboard_pipe(buffer_slice(&copying->text), &task->stop) || copying->was_sent ||
           fail_with(error,
                     "too long for the terminal's clipboard, and no clipboard program took it");
}

static void report_copy(App *app, Task *task) {
    if (!task->ok)
        app_warn(app, task->error.text);
    else if (!((Copying *)task)->was_sent)
        app_say(app, "%s", ((Copying *)task)->success.text);
}

static void release_text(Task *task) {
    buffer_free(&((Copying *)task)->text);
}

/* Copies run in turn, so that the last one is what stays on the clipboard. */
void selecting_copy(App *app, Buffer *text, const Error *success) {
    static const TaskType type = {pipe_text, report_copy, release_text, "copying"};
    Copying *copying = task_new(app, &type, sizeof *copying, NULL);
    if (!copying)
        return;
    copying->task.lane = &type;
    copying->task.job.must_finish = true;
    copying->text = *text;
    *text = (Buffer){0};
    copying->success = *success;
    copying->was_sent = clipboard_send(app_tty(app), buffer_slice(&copying->text));
    if (copying->was_sent)
        app_say(app, "%s", success->text);
    (copying->was_sent ? job_start : job_await)(app, &copying->task.job);
}

void act_copy(const Call *call) {
    Viewport *viewport = diff_viewport(call->diff);
    Copied copied = {0};
    Error message;
    if (!selection_copy(viewport, &copied, &message)) {
        app_warn(call->app, message.text);
    } else if (copied.lines == 0) {
        app_say(call->app, "there is no code here to copy");
    } else {
        bool is_old = !viewport->selection.both_sides && selection_side(viewport) == SIDE_OLD;
        if (viewport->selection.kind == SELECTED_WORDS)
            error_set(&message, "copied the words");
        else
            error_set(&message, "copied %zu %sline%s", copied.lines, is_old ? "old " : "",
                      plural(copied.lines));
        selecting_copy(call->app, &copied.text, &message);
    }
    buffer_free(&copied.text);
    viewport_unselect(viewport);
}

static bool add_place(const DiffPane *diff, Buffer *text) {
    const View *view = diff_view(diff);
    Item item;
    bool is_text = viewport_item(diff_viewport(diff), &item) && item.file == NONE;
    if (is_text && listing_kind(view) == LISTING_SOURCE) {
        glyph_add_safe(text, slice_of(diff->reading->feed.source->name), "");
        buffer_printf(text, ":%zu", item.id.line + 1);
        return true;
    }
    if (is_text && diff_add_commit_id(diff, text))
        return true;
    if (!diff_file_item(diff, &item))
        return false;
    glyph_add_safe(text, outline_path(view_outline(view), view_file(view, item.file)), "");
    if (item.kind != ITEM_FILE)
        buffer_printf(text, ":%zu", locate_new_number(view, &item));
    return true;
}

void act_copy_place(const Call *call) {
    Buffer text = {0};
    Error message;
    if (!add_place(call->diff, &text))
        return;
    error_set(&message, "copied %s", buffer_text(&text));
    if (text.failed)
        app_warn(call->app, "out of memory");
    else
        selecting_copy(call->app, &text, &message);
    buffer_free(&text);
}
