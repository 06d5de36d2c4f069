#include "panes/note_prompt.h"

#include "app/editor.h"
#include "base/limits.h"
#include "origin/file_notes.h"
#include "panes/confirm.h"
#include "panes/diff/state.h"
#include "term/signals.h"
#include "view/model/file_texts.h"
#include "view/move/selection.h"

/* What a text is for. It passes from the prompt to the write, and back if that fails. */
typedef struct {
    int64_t id;    /* of the note that is being edited; 0 for a new one */
    Buffer before; /* its text */
    Buffer where;  /* "path:line" */
    Side side;
    NoteRange range;
    Source *source; /* held, as is the text if it was at hand */
    FilePatch patch;
    FileText *text;
} Target;

static void target_free(Target *target) {
    buffer_free(&target->before);
    buffer_free(&target->where);
    source_release(target->source);
    file_patch_free(&target->patch);
    file_text_release(target->text);
    *target = (Target){0};
}

typedef struct {
    Pane pane;
    Prompt prompt;
    DiffPane *diff;
    Target target;
    bool has_failed; /* saving this text has */
    bool is_settled; /* by the user, so that closing need not rescue it */
} NotePrompt;

typedef struct {
    NoteWrite write;
    DiffPane *diff;
    Target target;
    Buffer text;
} Saving;

static NotePrompt *open_prompt(DiffPane *diff, Target *target, Slice text);

static bool write_note(NoteWrite *write, const Review *review, DeletedNotes *deleted,
                       Error *error) {
    (void)deleted;
    Target *target = &((Saving *)write)->target;
    Slice text = slice_trim(buffer_slice(&((Saving *)write)->text));
    if (target->id)
        return note_edit(review, target->id, text, error);
    Origin origin = source_origin(target->source, review->git);
    if (!target->text)
        target->text = origin_read_text(&origin, &target->patch, LIMIT_SOURCE_BYTES, NULL);
    NoteDraft draft = {.side = target->side, .range = target->range, .text = text};
    return file_notes_add(&origin, review, &target->patch, target->text, draft, error);
}

/* The prompt comes back only if no key has been pressed, or it would take keys meant for the diff.
 */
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
    target_free(&((Saving *)write)->target);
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
    note->target = (Target){0};
    note->prompt.text = (Buffer){0};
    notebook_write(app, &saving->write, is_awaited);
    return true;
}

static void finish(NotePrompt *note, bool saves) {
    App *app = note->pane.app;
    Slice text = buffer_slice(&note->prompt.text);
    history_add(notebook_drafts(note->diff->notebook), text);
    if (saves && slice_trim(text).len == 0)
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
    target_free(&note->target);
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
    bool ok = task->ok && editor_edit_text(app, buffer_text(&((EditorLookup *)task)->command), text,
                                           &task->error);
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

static void add_label(const Target *target, Buffer *label) {
    const char *side = target->side == SIDE_OLD ? "old " : "";
    if (target->id)
        buffer_add_text(label, "edit note: ");
    else if (target->range.line == target->range.end_line)
        buffer_printf(label, "note on %sline %zu: ", side, target->range.line);
    else
        buffer_printf(label, "note on %slines %zu-%zu: ", side, target->range.line,
                      target->range.end_line);
}

/* Takes the target, unless memory runs out. */
static NotePrompt *open_prompt(DiffPane *diff, Target *target, Slice text) {
    static const PaneType type = {.typed = typed, .status = status, .close = close_prompt};
    NotePrompt *note = pane_push(diff_app(diff), &type, sizeof *note);
    if (!note)
        return NULL;
    note->pane.prompt = &note->prompt;
    note->diff = diff;
    prompt_open(&note->prompt, SLICE(""), text, LIMIT_NOTE_BYTES, notebook_drafts(diff->notebook));
    add_label(target, &note->prompt.label);
    if (note->prompt.text.failed || note->prompt.label.failed) {
        note->is_settled = true;
        pane_pop(&note->pane);
        app_warn(diff_app(diff), "out of memory");
        return NULL;
    }
    note->prompt.is_multiline = true;
    note->target = *target;
    *target = (Target){0};
    signals_defer_end(true);
    return note;
}

/* The lines of one file that are selected, by that file's own numbers. */
static bool find_lines(const DiffPane *diff, Target *target, size_t *file, Error *error) {
    const Viewport *viewport = diff_viewport(diff);
    Side side = target->side = selection_side(viewport);
    Item item;
    size_t first = 0;
    size_t last = 0;
    for (bool start = true; selection_next(viewport, start, &item); start = false) {
        if (item.kind == ITEM_CODE && !item.numbers[SIDE_OLD] && !item.numbers[SIDE_NEW] &&
            !(view_file(viewport->view, item.file)->flags & FILE_COMBINED))
            return fail_with(error, "a note needs line numbers, and this hunk gives none");
        if (item.numbers[side] == 0)
            continue;
        if (first > 0 && item.file != *file)
            return fail_with(error, "a note's lines must be in one file");
        *file = item.file;
        last = item.numbers[side];
        first = first ? first : last;
    }
    Span words = viewport->selection.words;
    target->range = viewport->selection.kind == SELECTED_WORDS
                        ? (NoteRange){first, words.start, first, words.end}
                        : range_of_lines(first, last);
    return first > 0 || fail_with(error, "a note goes on a line of code; move to one first");
}

static bool find_target(const DiffPane *diff, Target *target, Error *error) {
    size_t file = NONE;
    if (!find_lines(diff, target, &file, error) ||
        !file_patch_copy(&target->patch, diff_document(diff), file, LIMIT_SOURCE_BYTES, error))
        return false;
    target->source = source_hold(diff->reading->feed.source);
    target->text = file_text_hold(file_texts_find(diff_view(diff), file));
    buffer_printf(&target->where, "%.*s:%zu", SLICE_ARGS(file_patch_path(&target->patch, SIDE_NEW)),
                  target->range.line);
    const char *omission = target->patch.omission.text;
    return !omission[0] || fail_with(error, "%s", omission);
}

void act_write_note(const Call *call) {
    Target target = {0};
    Error error;
    NotePrompt *note = NULL;
    if (find_target(call->diff, &target, &error))
        note = open_prompt(call->diff, &target, SLICE(""));
    else if (call->argument == IN_PROMPT)
        confirm_refuse_line(call->app, error.text);
    else
        app_warn(call->app, error.text);
    target_free(&target);
    if (note && call->argument == IN_EDITOR)
        continue_in_editor(note);
}

void note_prompt_or_change(DiffPane *diff, NoteChange change, int64_t id) {
    const Note *note = note_set_find(notebook_notes(diff->notebook), id);
    if (change != NOTE_EDIT || !note) {
        note_change(diff, change, id);
        return;
    }
    Target target = {.id = id};
    buffer_add(&target.before, buffer_slice(&note->text));
    buffer_printf(&target.where, "%s:%zu", note->path, note->range.line);
    if (target.before.failed)
        app_warn(diff_app(diff), "out of memory");
    else
        open_prompt(diff, &target, buffer_slice(&note->text));
    target_free(&target);
}
