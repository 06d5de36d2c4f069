#include "panes/note_prompt.h"

#include "app/confirm.h"
#include "app/editor.h"
#include "base/limits.h"
#include "panes/diff/reviewing.h"
#include "panes/note_target.h"
#include "term/signals.h"

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    NoteTarget target;
    bool has_failed; /* saving this text has */
    bool is_settled; /* by the user, so that closing need not rescue it */
} NotePrompt;

typedef struct {
    NoteWrite write;
    DiffPane *diff;
    NoteTarget target;
    Buffer text;
} Saving;

static NotePrompt *open_prompt(DiffPane *diff, NoteTarget *target, Slice text);

static bool write_note(NoteWrite *write, const Review *review, DeletedNotes *deleted,
                       Error *error) {
    (void)deleted;
    Saving *saving = (Saving *)write;
    return note_target_write(&saving->target, review, buffer_slice(&saving->text), error);
}

/* The prompt comes back only if no key was pressed, or it would take keys meant for the diff. */
static void report_saving(App *app, NoteWrite *write) {
    Saving *saving = (Saving *)write;
    Task *task = &write->task;
    Slice text = buffer_slice(&saving->text);
    if (task->ok) {
        app_say(app, "note saved");
        if (task->was_awaited)
            notes_await_result(saving->diff);
        return;
    }
    NotePrompt *again = task->was_awaited ? open_prompt(saving->diff, &saving->target, text) : NULL;
    if (again)
        again->has_failed = true;
    else
        notebook_keep_unsaved(write->notebook, buffer_slice(&saving->target.where), text);
    error_set(&task->error, "not saved: %s%s", task->error.text,
              again ? "" : "; Up in the note prompt brings the text back");
    app_warn(app, task->error.text);
}

static void release_saving(NoteWrite *write) {
    note_target_free(&((Saving *)write)->target);
    buffer_free(&((Saving *)write)->text);
}

/* Takes the prompt's text and target, unless memory runs out. */
static bool save(NotePrompt *note, bool is_awaited) {
    static const NoteWriteType type = {write_note, report_saving, release_saving};
    App *app = note->pane.app;
    Saving *saving = note_write_new(app, note->diff->notebook, &type, sizeof *saving);
    note->has_failed = !saving;
    if (!saving)
        return false;
    saving->diff = note->diff;
    saving->target = note->target;
    saving->text = note->prompt.text;
    note->target = (NoteTarget){0};
    note->prompt.text = (Buffer){0};
    notebook_write(app, &saving->write, is_awaited);
    return true;
}

static void finish(NotePrompt *note, bool saves) {
    App *app = note->pane.app;
    Slice text = buffer_slice(&note->prompt.text);
    history_add(notebook_drafts(note->diff->notebook), text);
    const NoteDraft *draft = &note->target.draft;
    if (saves && draft->suggests && slice_equal(text, buffer_slice(&note->target.before)))
        app_say(app, "the code was not changed, so nothing was saved");
    else if (saves && slice_trim(text).len == 0 && !draft->suggests &&
             draft->verdict == VERDICT_COMMENT)
        app_say(app, "the note is empty, so nothing was saved");
    else if (saves && !save(note, true))
        return;
    else if (!saves && text.len > 0)
        app_say(app, "not saved; Up in the note prompt brings the text back");
    note->is_settled = true;
    viewport_unselect(diff_viewport(note->diff));
    pane_pop(&note->pane);
}

/* The terminal is going away. An edit is added to the note, rather than replacing it. */
static void rescue(NotePrompt *note) {
    Slice before = buffer_slice(&note->target.before);
    Buffer *typed = &note->prompt.text;
    if (slice_trim(buffer_slice(typed)).len == 0 || slice_equal(before, buffer_slice(typed)))
        return;
    before = note->target.draft.suggests ? SLICE("") : before;
    note->target.draft.suggests = false;
    Buffer marked = {0};
    buffer_add(&marked, before);
    buffer_add_text(&marked, before.len ? "\n(unfinished) " : "(unfinished) ");
    buffer_add(&marked, buffer_slice(typed));
    bool fits = !marked.failed && marked.len <= LIMIT_NOTE_BYTES;
    buffer_free(fits ? typed : &marked);
    *typed = fits ? marked : *typed;
    save(note, false);
}

static void close_prompt(Pane *pane) {
    NotePrompt *note = (NotePrompt *)pane;
    if (!note->is_settled)
        rescue(note);
    if (note->has_failed && note->prompt.text.len > 0)
        notebook_keep_unsaved(note->diff->notebook, buffer_slice(&note->target.where),
                              buffer_slice(&note->prompt.text));
    note_target_free(&note->target);
    prompt_free(&note->prompt);
}

typedef struct {
    Task task;
    const Config *config;
    Git git;
    Buffer command;
} EditorLookup;

static bool find_editor(Task *task, Error *error) {
    EditorLookup *lookup = (EditorLookup *)task;
    return editor_find(lookup->config, lookup->git, &lookup->command, error);
}

static void edit_text(App *app, Task *task) {
    NotePrompt *note = task->job.owner;
    Buffer *text = &note->prompt.text;
    bool ok =
        task->ok && (note->target.draft.suggests ? editor_edit_code : editor_edit_text)(
                        app, buffer_text(&((EditorLookup *)task)->command), text, &task->error);
    note->prompt.cursor = text->len;
    if (ok || text->len == 0)
        finish(note, ok);
    if (!ok)
        app_warn(app, task->error.text);
}

static void release_lookup(Task *task) {
    buffer_free(&((EditorLookup *)task)->command);
}

static void continue_in_editor(NotePrompt *note) {
    static const TaskType type = {find_editor, edit_text, release_lookup, "finding the editor"};
    EditorLookup *lookup = task_new(note->pane.app, &type, sizeof *lookup, note);
    if (!lookup)
        return;
    lookup->config = app_config(note->pane.app);
    lookup->git = (Git){note->diff->repo, &lookup->task.stop};
    job_await(note->pane.app, &lookup->task.job);
}

static void typed(Pane *pane, PromptResult result, KeyCode key) {
    NotePrompt *note = (NotePrompt *)pane;
    if (result == PROMPT_ACCEPTED || result == PROMPT_CANCELLED)
        finish(note, result == PROMPT_ACCEPTED);
    else if (result == PROMPT_IGNORED && key == CONTROL('O'))
        continue_in_editor(note);
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    (void)pane;
    (void)left;
    buffer_add_text(right, "Enter saves  Ctrl-O editor");
}

/* Takes the target, unless memory runs out. */
static NotePrompt *open_prompt(DiffPane *diff, NoteTarget *target, Slice text) {
    static const PaneType type = {.typed = typed, .status = status, .close = close_prompt};
    NotePrompt *note = pane_push(diff_app(diff), &type, sizeof *note);
    if (!note)
        return NULL;
    note->pane.prompt = &note->prompt;
    note->diff = diff;
    prompt_open(&note->prompt, SLICE(""), text, LIMIT_NOTE_BYTES, notebook_drafts(diff->notebook));
    note_target_add_label(target, &note->prompt.label);
    if (note->prompt.text.failed || note->prompt.label.failed) {
        note->is_settled = true;
        pane_pop(&note->pane);
        app_warn(diff_app(diff), "out of memory");
        return NULL;
    }
    note->prompt.is_multiline = true;
    note->target = *target;
    *target = (NoteTarget){0};
    signals_defer_end(true);
    return note;
}

void act_write_note(const Call *call) {
    NoteTarget target = {0};
    Error error;
    NotePrompt *note = NULL;
    if (call->argument == AS_SUGGESTION ? note_target_suggestion(call->diff, &target, &error)
                                        : note_target_here(call->diff, &target, &error))
        note = open_prompt(call->diff, &target, buffer_slice(&target.before));
    else if (call->argument == IN_PROMPT)
        confirm_refuse_line(call->app, error.text);
    else
        app_warn(call->app, error.text);
    note_target_free(&target);
    if (note && call->argument != IN_PROMPT)
        continue_in_editor(note);
}

void act_give_verdict(const Call *call) {
    NoteTarget target = {0};
    note_target_review((ReviewVerdict)call->argument, &target);
    if (diff_snapshot(call->diff))
        open_prompt(call->diff, &target, SLICE(""));
    else
        confirm_refuse_line(call->app, NO_REVIEW);
    note_target_free(&target);
}

void note_prompt_or_change(DiffPane *diff, NoteChange change, int64_t id) {
    const Note *note = note_set_find(notebook_notes(diff->notebook), id);
    if ((change != NOTE_EDIT && change != NOTE_REPLY) || !note) {
        note_change(diff, change, id);
        return;
    }
    NoteTarget target = {.id = id, .replies = change == NOTE_REPLY};
    buffer_add(&target.before, target.replies ? SLICE("") : buffer_slice(&note->text));
    buffer_printf(&target.where, "%s:%zu", note->path, note->range.line);
    if (target.before.failed)
        app_warn(diff_app(diff), "out of memory");
    else
        open_prompt(diff, &target, buffer_slice(&target.before));
    note_target_free(&target);
}
