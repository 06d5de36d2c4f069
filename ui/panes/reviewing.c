#include "panes/reviewing.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "io/file.h"
#include "panes/editor.h"
#include "panes/note_list.h"
#include "term/signals.h"
#include "view/model/annotations.h"
#include "view/model/fold.h"
#include "view/move/selection.h"

#include <unistd.h>

void reviewing_load(App *app) {
    Error error;
    review_changed(&app->reviewing.store);
    if (!annotations_load(app_view(app), &app->reviewing.store, &error))
        app_warn(app, error.text);
    if (app->mode == MODE_NOTE_LIST)
        note_list_refresh(app);
    app->dirty = true;
}

void reviewing_refresh(App *app) {
    if (review_changed(&app->reviewing.store))
        reviewing_load(app);
}

void reviewing_free(App *app) {
    Reviewing *reviewing = &app->reviewing;
    if (reviewing->unsaved.len > 0) {
        Buffer said = {0};
        buffer_add_text(&said, "twain: this could not be saved:\n");
        glyph_add_safe(&said, buffer_slice(&reviewing->unsaved), "\n\t");
        file_write_all(STDERR_FILENO, buffer_slice(&said));
        buffer_free(&said);
    }
    for (size_t i = 0; i < reviewing->deleted.len; i++)
        deleted_note_free(&reviewing->deleted.at[i]);
    vec_free(&reviewing->deleted);
    vec_free(&reviewing->list);
    history_free(&reviewing->drafts);
    buffer_free(&reviewing->path);
    buffer_free(&reviewing->unsaved);
    buffer_free(&reviewing->failed);
    kept_version_free(&reviewing->version);
    review_free(&reviewing->store);
}

const Note *reviewing_find(const App *app, int64_t id) {
    const Annotations *annotations = app_view(app)->annotations;
    for (size_t i = 0; annotations && i < annotations->notes.len; i++)
        if (annotations->notes.at[i].id == id)
            return &annotations->notes.at[i];
    return NULL;
}

static void open_prompt(App *app, Slice text) {
    Reviewing *reviewing = &app->reviewing;
    NoteRange range = reviewing->range;
    Buffer label = {0};
    if (reviewing->id)
        buffer_printf(&label, "edit note: ");
    else if (range.line == range.end_line)
        buffer_printf(&label, "note on %sline %zu: ", reviewing->side == SIDE_OLD ? "old " : "",
                      range.line);
    else
        buffer_printf(&label,
                      "note on %slines %zu-%zu: ", reviewing->side == SIDE_OLD ? "old " : "",
                      range.line, range.end_line);
    prompt_open(&app->prompt, buffer_slice(&label), text, LIMIT_NOTE_BYTES, &reviewing->drafts);
    buffer_free(&label);
    buffer_clear(&reviewing->failed);
    reviewing->return_to = app->mode;
    app->mode = MODE_NOTE;
    signals_defer_end(true);
}

static void close_prompt(App *app) {
    Reviewing *reviewing = &app->reviewing;
    if (reviewing->failed.len > 0)
        buffer_printf(&reviewing->unsaved, "%s:%zu: %s\n", buffer_text(&reviewing->path),
                      reviewing->range.line, buffer_text(&reviewing->failed));
    history_add(&reviewing->drafts, buffer_slice(&app->prompt.text));
    app->mode = reviewing->return_to;
    viewport_unselect(app_viewport(app));
    signals_defer_end(false);
}

/* The prompt stays open after a failure, with its text, to try again or copy from. */
static void save(App *app) {
    Reviewing *reviewing = &app->reviewing;
    Slice text = slice_trim(buffer_slice(&app->prompt.text));
    NoteDraft draft = {buffer_slice(&reviewing->path),
                       reviewing->side == SIDE_OLD ? SIDE_OLD : SIDE_NEW,
                       reviewing->version.version, reviewing->range, text};
    Error error;
    int64_t id;
    buffer_clear(&reviewing->failed);
    if (text.len == 0) {
        close_prompt(app);
        app_say(app, "the note is empty, so nothing was saved");
    } else if (reviewing->id ? note_edit(&reviewing->store, reviewing->id, text, &error)
                             : note_add(&reviewing->store, &draft, &id, &error)) {
        close_prompt(app);
        app_say(app, "note saved");
        reviewing_load(app);
    } else {
        buffer_add(&reviewing->failed, text);
        error_set(&error, "not saved: %s", error.text);
        app_warn(app, error.text);
    }
}

static void continue_in_editor(App *app) {
    Error error;
    bool ok = editor_edit_text(app, &app->prompt.text, &error);
    app->prompt.cursor = app->prompt.text.len;
    if (ok) {
        save(app);
        return;
    }
    if (app->prompt.text.len == 0)
        close_prompt(app);
    app_warn(app, error.text);
}

void reviewing_take(App *app, PromptResult result, KeyCode key) {
    if (result == PROMPT_ACCEPTED) {
        save(app);
    } else if (result == PROMPT_CANCELLED) {
        close_prompt(app);
        if (app->prompt.text.len > 0)
            app_say(app, "not saved; Up in the note prompt brings the text back");
    } else if (result == PROMPT_IGNORED && key == (PRESS_ENTER | WITH_ALT)) {
        prompt_insert(&app->prompt, '\n');
    } else if (result == PROMPT_IGNORED && key == CONTROL('O')) {
        continue_in_editor(app);
    }
}

void reviewing_rescue(App *app) {
    if (app->mode != MODE_NOTE)
        return;
    const Note *note = reviewing_find(app, app->reviewing.id);
    Buffer text = {0};
    if (note)
        buffer_printf(&text, "%.*s\n", SLICE_ARGS(buffer_slice(&note->text)));
    buffer_printf(&text, "(unfinished) %s", buffer_text(&app->prompt.text));
    if (app->prompt.text.len > 0 &&
        !(note && slice_equal(buffer_slice(&note->text), buffer_slice(&app->prompt.text)))) {
        bool fits = text.len <= LIMIT_NOTE_BYTES;
        if (fits)
            prompt_set(&app->prompt, buffer_slice(&text));
        save(app);
    }
    buffer_free(&text);
    if (app->mode == MODE_NOTE)
        close_prompt(app);
}

/* The lines of one file that are selected, by that file's own numbers. */
static bool find_target(App *app, size_t *file, Error *error) {
    View *view = app_view(app);
    Reviewing *reviewing = &app->reviewing;
    Selection selection;
    Item item;
    size_t first = 0;
    size_t last = 0;
    bool any = selection_get(app_viewport(app), &selection);
    for (bool start = true; any && selection_next(view, &selection, start, &item); start = false) {
        if (item.numbers[selection.side] == 0)
            continue;
        if (first > 0 && item.file != *file)
            return fail_with(error, "a note's lines must be in one file");
        *file = item.file;
        last = item.numbers[selection.side];
        first = first ? first : last;
    }
    if (first == 0)
        return fail_with(error, "a note goes on a line of code; move to one first");
    reviewing->side = selection.side;
    reviewing->range = selection.words.end
                           ? (NoteRange){first, selection.words.start, first, selection.words.end}
                           : range_of_lines(first, last);
    return document_file_is_whole(view->document, *file) ||
           fail_with(error, "this file's diff is still arriving");
}

void reviewing_write_note(App *app, bool in_editor) {
    Reviewing *reviewing = &app->reviewing;
    View *view = app_view(app);
    size_t file = NONE;
    Error error;
    reviewing_load(app);
    kept_version_free(&reviewing->version);
    reviewing->version = (KeptVersion){0};
    if (!view->annotations)
        return;
    if (!find_target(app, &file, &error) ||
        !annotations_version(view, file, reviewing->side, &reviewing->version, &error)) {
        app_warn(app, error.text);
        return;
    }
    /* Both compared files exist, whereas a renamed file has only its new name. */
    annotations_path(view, file, app->input->kind == INPUT_COMPARE ? reviewing->side : SIDE_NEW,
                     &reviewing->path);
    reviewing->id = 0;
    open_prompt(app, SLICE(""));
    if (in_editor)
        continue_in_editor(app);
}

static bool delete_note(Reviewing *reviewing, int64_t id, Error *error) {
    DeletedNote deleted = {0};
    if (!vec_reserve(&reviewing->deleted, 1))
        return fail_memory(error);
    return note_delete(&reviewing->store, id, &deleted, error) &&
           vec_push(&reviewing->deleted, deleted);
}

void reviewing_act_on_note(App *app, Action action, int64_t id) {
    Reviewing *reviewing = &app->reviewing;
    const Note *note = reviewing_find(app, id);
    Error error;
    if (!note) {
        app_say(app, "there is no note here");
    } else if (action == ACTION_EDIT_NOTE) {
        reviewing->id = id;
        reviewing->range = note->range;
        buffer_clear(&reviewing->path);
        buffer_add_text(&reviewing->path, note->path);
        open_prompt(app, buffer_slice(&note->text));
    } else if (action == ACTION_DELETE_NOTE
                   ? delete_note(reviewing, id, &error)
                   : note_resolve(&reviewing->store, id, !note->resolved, &error)) {
        Buffer undo = {0};
        keymap_add_keys(&app->config->keymap, ACTION_UNDO, 1, &undo);
        if (action == ACTION_DELETE_NOTE)
            app_say(app, "note deleted; %s brings it back", buffer_text(&undo));
        else
            app_say(app, note->resolved ? "note reopened" : "note resolved");
        buffer_free(&undo);
        reviewing_load(app);
    } else {
        app_warn(app, error.text);
    }
}

void reviewing_undo(App *app) {
    Reviewing *reviewing = &app->reviewing;
    Error error;
    if (reviewing->deleted.len == 0) {
        app_say(app, "no note has been deleted");
    } else if (note_restore(&reviewing->store, vec_last(&reviewing->deleted), &error)) {
        deleted_note_free(&reviewing->deleted.at[--reviewing->deleted.len]);
        app_say(app, "note restored");
        reviewing_load(app);
    } else {
        app_warn(app, error.text);
    }
}

void reviewing_toggle_viewed(App *app) {
    View *view = app_view(app);
    size_t file = app_current_file(app);
    Error error;
    if (!view->annotations)
        reviewing_load(app);
    if (file == NONE || !view->annotations) {
        app_say(app, "there is no file to mark");
    } else if (!document_file_is_whole(view->document, file)) {
        app_say(app, "this file's diff is still arriving");
    } else if (annotations_set_viewed(view, file, !annotations_viewed(view, file), &error)) {
        reviewing_load(app);
        if (view->fold_all != FOLD_ALL_UNSET)
            fold_set(view, file, annotations_viewed(view, file));
        viewport_reveal(app_viewport(app), (BytePos){{view_file(view, file)->first, SLOT_OWN}, 0});
    } else {
        app_warn(app, error.text);
    }
}
