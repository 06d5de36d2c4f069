#include "panes/diff/note_changes.h"

#include "app/confirm.h"
#include "panes/diff/state.h"

enum { RENAME_PATIENCE_MS = 200 };

bool notes_await_set(DiffPane *diff, Job *job) {
    if (!fetch_note_set(diff, diff_view(diff)))
        return false;
    if (!notebook_is_seeking(diff->notebook) || now_ms() >= job->started + RENAME_PATIENCE_MS)
        return true;
    job->deadline = job->started + RENAME_PATIENCE_MS;
    return false;
}

MotionState notes_await_current(DiffPane *diff, Motion *motion) {
    (void)motion;
    size_t file = diff_current_file(diff);
    bool is_ready =
        file == NONE ? !notebook_is_busy(diff->notebook) : fetch_notes(diff, diff_view(diff), file);
    return is_ready ? MOTION_ARRIVED : MOTION_WAITING;
}

void notes_describe_wait(const DiffPane *diff, Buffer *out) {
    (void)diff;
    buffer_add_text(out, "reading the notes...");
}

void notes_await_result(DiffPane *diff) {
    static const MotionType type = {.step = notes_await_current, .describe = notes_describe_wait};
    if (pane_on_top(diff_app(diff)) == &diff->pane)
        motion_start(diff, (Motion){.type = &type}, true);
}

void notes_say_none(const DiffPane *diff, const char *none) {
    const char *problem = notebook_problem(diff->notebook);
    if (problem)
        app_warn(diff_app(diff), problem);
    else
        app_say(diff_app(diff), "%s", none);
}

typedef struct {
    NoteWrite write;
    DiffPane *diff;
    NoteChange change;
    int64_t id;
    bool resolves;
} Changing;

static bool write_change(NoteWrite *write, const Review *review, DeletedNotes *deleted,
                         Error *error) {
    const Changing *changing = (Changing *)write;
    if (changing->change == NOTE_RESOLVE)
        return note_resolve(review, changing->id, changing->resolves, error);
    if (changing->change == NOTE_DELETE) {
        WholeNote undo = {0};
        return (vec_reserve(deleted, 1) || fail_memory(error)) &&
               note_delete(review, changing->id, &undo, error) && vec_push(deleted, undo);
    }
    if (deleted->len == 0)
        return fail_with(error, "nothing was staged or discarded, and no note has been deleted");
    if (!note_restore(review, vec_last(deleted), error))
        return false;
    whole_note_free(&deleted->at[--deleted->len]);
    return true;
}

static void report_change(App *app, NoteWrite *write) {
    const Changing *changing = (Changing *)write;
    Buffer undo = {0};
    app_add_hint(app, "undo", "brings it back", &undo);
    if (!write->task.ok)
        app_warn(app, write->task.error.text);
    else if (changing->change == NOTE_DELETE)
        app_say(app, "note deleted%s%s", undo.len ? "; " : "", buffer_text(&undo));
    else if (changing->change == NOTE_RESTORE)
        app_say(app, "note restored");
    else
        app_say(app, changing->resolves ? "note resolved" : "note reopened");
    buffer_free(&undo);
    if (write->task.was_awaited)
        notes_await_result(changing->diff);
}

void note_change(DiffPane *diff, NoteChange change, int64_t id) {
    static const NoteWriteType type = {.write = write_change, .done = report_change};
    const Note *note = note_set_find(notebook_notes(diff->notebook), id);
    if (!note && (change == NOTE_EDIT || change == NOTE_REPLY)) {
        const char *problem = notebook_problem(diff->notebook);
        confirm_refuse_line(diff_app(diff), problem ? problem : "there is no note here");
        return;
    }
    if (!note && change != NOTE_RESTORE) {
        notes_say_none(diff, "there is no note here");
        return;
    }
    if (change == NOTE_APPLY) {
        if (acting_is_busy(diff))
            app_warn(diff_app(diff), "nothing done: the step before was not finished");
        else
            acting_apply_suggestion(diff, notebook_notes(diff->notebook), note);
        return;
    }
    Changing *changing = note_write_new(diff_app(diff), diff->notebook, &type, sizeof *changing);
    if (!changing)
        return;
    if (change == NOTE_DELETE)
        diff->acting.deleted_notes++;
    else if (change == NOTE_RESTORE && diff->acting.deleted_notes > 0)
        diff->acting.deleted_notes--;
    changing->diff = diff;
    changing->change = change;
    changing->id = id;
    const Note *thread =
        note && note->parent ? note_set_find(notebook_notes(diff->notebook), note->parent) : note;
    changing->resolves = thread && !thread->resolved;
    notebook_write(diff_app(diff), &changing->write, true);
}
