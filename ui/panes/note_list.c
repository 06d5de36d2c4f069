#include "panes/note_list.h"

#include "app/list.h"
#include "panes/diff/notes.h"
#include "panes/diff/state.h"
#include "panes/note_prompt.h"
#include "view/layout/box.h"
#include "view/model/annotations.h"

/* Placing a file's notes may run git, and a long log has the same file in it again and again. */
enum { MOST_FILES_LISTED = 200, ROWS_PER_NOTE = 2 };

typedef struct {
    PlacedNote placed;
    size_t file; /* NONE if the note is on no file here */
} Entry;

/* Each note of a set, which it holds: where it is first active, or else where it is first seen. */
typedef struct {
    NoteSet *set;
    VEC(Entry) entries;
    size_t next_file, files_listed, unsettled;
    bool is_done;
} Gathering;

typedef struct {
    Pane pane;
    DiffPane *diff;
    Gathering shown, next; /* the second takes over when it is done */
    ListPlace place;
    Job lister, opening;
    bool ran_out; /* of memory */
} NoteList;

static void gathering_free(Gathering *gathering) {
    vec_free(&gathering->entries);
    note_set_release(gathering->set);
    *gathering = (Gathering){0};
}

static bool gathering_start(Gathering *gathering, NoteSet *set) {
    gathering_free(gathering);
    gathering->set = note_set_hold(set);
    size_t count = set ? set->notes.len : 0;
    if (!vec_reserve(&gathering->entries, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const Note *note = &set->notes.at[i];
        NoteRange range =
            note->line_now ? range_of_lines(note->line_now, note->line_now) : note->range;
        gathering->entries.at[i] = (Entry){{note, NOTE_NOT_SHOWN, .range = range}, NONE};
    }
    gathering->entries.len = count;
    gathering->unsettled = count - (set ? set->loose.len : 0);
    return true;
}

static void list_file(Gathering *gathering, const View *view) {
    size_t file = gathering->next_file++;
    PlacedNotes placements = annotations_notes(view, file);
    gathering->files_listed += placements.len > 0;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        const Note *note = note_set_find(gathering->set, placed->note->id);
        Entry *entry = note ? &gathering->entries.at[note - gathering->set->notes.at] : NULL;
        if (!entry || entry->placed.state == NOTE_ACTIVE ||
            (entry->file != NONE && placed->state != NOTE_ACTIVE))
            continue;
        *entry = (Entry){*placed, file};
        entry->placed.note = note;
        gathering->unsettled -= placed->state == NOTE_ACTIVE;
    }
}

static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    int order = item_id_compare((ItemId){a->file, a->placed.range.line},
                                (ItemId){b->file, b->placed.range.line});
    return order ? order
                 : (a->placed.note->id > b->placed.note->id) -
                       (a->placed.note->id < b->placed.note->id);
}

static void gathering_finish(Gathering *gathering) {
    if (gathering->entries.len > 0)
        qsort(gathering->entries.at, gathering->entries.len, sizeof(Entry), compare_entries);
    /* Outside a repository, the store is shared with every unrelated patch. */
    while (gathering->entries.len > 0 && !gathering->set->paths->git_dir &&
           !gathering->set->snapshot && vec_last(&gathering->entries)->file == NONE)
        gathering->entries.len--;
    gathering->is_done = true;
}

static JobProgress keep_listed(App *app, Job *job, int64_t until) {
    NoteList *list = job->owner;
    View *view = diff_view(list->diff);
    Gathering *next = &list->next;
    if (!notes_await_set(list->diff, job) ||
        (list->shown.is_done && list->shown.set == annotations_set(view)))
        return JOB_IDLE;
    if (next->set != annotations_set(view) && !gathering_start(next, annotations_set(view)))
        list->ran_out = true;
    while (next->next_file < view_outline(view)->files.len && next->unsettled > 0 &&
           next->files_listed < MOST_FILES_LISTED) {
        if (!fetch_notes(list->diff, view, next->next_file))
            return JOB_IDLE;
        list_file(next, view);
        if (now_ms() >= until)
            return JOB_WORKED;
    }
    if (list->ran_out)
        app_warn(app, "out of memory");
    gathering_finish(next);
    gathering_free(&list->shown);
    list->shown = *next;
    *next = (Gathering){0};
    app_redraw(app);
    return JOB_WORKED;
}

static JobProgress await_roll(App *app, Job *job, int64_t until) {
    (void)app;
    (void)until;
    return ((NoteList *)job->owner)->shown.is_done ? JOB_DONE : JOB_IDLE;
}

static void close_if_empty(App *app, Job *job) {
    (void)app;
    NoteList *list = job->owner;
    if (job->is_cancelled || list->shown.entries.len > 0)
        return;
    if (!list->ran_out)
        notes_say_none(list->diff, "there are no notes");
    pane_pop(&list->pane);
}

static size_t page_of(const Pane *pane) {
    return max_size(app_geometry(pane->app).height / ROWS_PER_NOTE, 1);
}

static void fit(Pane *pane) {
    NoteList *list = (NoteList *)pane;
    list_fit(&list->place, list->shown.entries.len, page_of(pane));
}

static void move(Pane *pane, Move move, size_t count) {
    NoteList *list = (NoteList *)pane;
    list->place.choice =
        list_moved(list->place.choice, list->shown.entries.len, page_of(pane), move, count);
}

static void go_to(NoteList *list, const Entry *entry) {
    DiffPane *diff = list->diff;
    if (!note_has_file(entry->placed.note) && notes_go_to_loose(diff, entry->placed.note)) {
        pane_pop(&list->pane);
        return;
    }
    if (entry->file == NONE) {
        app_say(diff_app(diff), "that note's %s is not in this diff",
                note_has_file(entry->placed.note) ? "file" : "line");
        return;
    }
    if (!annotations_is_drawn(diff_view(diff), &entry->placed))
        app_say(diff_app(diff), "the note's text is not here; this is the nearest line");
    notes_go_to(diff, entry->file, &entry->placed);
    pane_pop(&list->pane);
}

static bool key(Pane *pane, KeyCode key, const Action *action, size_t count) {
    (void)count;
    NoteList *list = (NoteList *)pane;
    const Entry *entry =
        list->shown.entries.len ? &list->shown.entries.at[list->place.choice] : NULL;
    if (key == PRESS_ENTER && entry)
        go_to(list, entry);
    else if (action && action->run == act_change_note)
        note_prompt_or_change(list->diff, (NoteChange)action->argument,
                              entry ? entry->placed.note->id : 0);
    else if (action_is(action, "undo") && !acting_can_undo(list->diff))
        note_change(list->diff, NOTE_RESTORE, 0);
    else if (action_is(action, "list-notes"))
        pane_pop(pane);
    else
        return false;
    return true;
}

/* On one row: line breaks and indentation become single spaces. */
static void add_flattened(Row *row, Slice text, Style style) {
    Buffer flat = {0};
    for (text = slice_head(text, 8 * row->limit); text.len > 0;) {
        buffer_add(&flat, slice_trim(slice_cut(&text, '\n')));
        buffer_add_text(&flat, text.len ? " " : "");
    }
    row_add_fitted(row, buffer_slice(&flat), sub_size(row->limit, row->width), false, style);
    buffer_free(&flat);
}

static void paint_summary(const Entry *entry, bool is_in_review, BgRole background, Row *row) {
    const Note *note = entry->placed.note;
    Style plain = style_of(background, FG_TEXT);
    row_add_number(row, (size_t)note->id, 4, style_of(background, FG_DIM));
    row_pad(row, row->width + 1, plain);
    row_add_fitted(row,
                   note_has_file(note) ? slice_of(note_path_now(note))
                                       : word_at(SUBJECT_WORDS, note->subject),
                   row->limit / 3, true, style_of(background, FG_TITLE));
    if (note->subject == ON_CODE || note->subject == ON_MESSAGE) {
        row_add_plain(row, SLICE(":"), plain);
        row_add_number(row, entry->placed.range.line, 0, plain);
    } else if (note->subject == ON_REVIEW) {
        row_pad(row, row->width + 2, plain);
        row_add_plain(row, word_at(VERDICT_WORDS, note->verdict), style_of(background, FG_NOTE));
    }
    if (note->resolved)
        row_add_plain(row, SLICE("  resolved"), style_of(background, FG_ADD));
    const char *fate =
        is_in_review && !note->resolved ? fate_words(placed_fate(&entry->placed)) : NULL;
    if (fate) {
        row_pad(row, row->width + 2, plain);
        row_add_plain(row, slice_of(fate),
                      style_of(background,
                               placed_fate(&entry->placed) == FATE_CHANGED ? FG_WARNING : FG_DIM));
    } else if (entry->placed.state == NOTE_OUTDATED) {
        row_add_plain(row, SLICE("  outdated"), style_of(background, FG_WARNING));
    }
    if (note->is_guessed)
        row_add_plain(row, SLICE("  file guessed"), style_of(background, FG_WARNING));
    if (entry->placed.state == NOTE_NOT_SHOWN && note_has_file(note))
        row_add_plain(row, SLICE("  not in this diff"), style_of(background, FG_DIM));
    row_pad(row, row->width + 2, plain);
    if (note->replies.len > 0) {
        row_add_number(row, note->replies.len, 0, style_of(background, FG_DIM));
        row_add_plain(row, note->replies.len == 1 ? SLICE(" reply  ") : SLICE(" replies  "),
                      style_of(background, FG_DIM));
    }
    add_flattened(row, buffer_slice(note->text.len ? &note->text : &note->suggestion), plain);
}

static void paint_row(Pane *pane, size_t y, Row *row) {
    const NoteList *list = (NoteList *)pane;
    size_t index = list->place.top + y / ROWS_PER_NOTE;
    if (index >= list->shown.entries.len)
        return;
    const Entry *entry = &list->shown.entries.at[index];
    BgRole background = index == list->place.choice ? BG_SELECTION : BG_NONE;
    if (y % ROWS_PER_NOTE == 0) {
        paint_summary(entry, list->shown.set->snapshot != NULL, background, row);
    } else if (entry->placed.note->quote.len > 0) {
        row_add_plain(row, SLICE("     > "), style_of(background, FG_DIM));
        add_flattened(row, buffer_slice(&entry->placed.note->quote), style_of(background, FG_DIM));
    }
    row_pad(row, row->limit, style_of(background, FG_TEXT));
}

static void status(const Pane *pane, Buffer *left, Buffer *right) {
    const NoteList *list = (const NoteList *)pane;
    size_t count = list->shown.entries.len;
    if (list->shown.is_done)
        buffer_printf(left, "%zu note%s", count, plural(count));
    else
        notes_describe_wait(list->diff, left);
    buffer_add_text(right, "Enter go");
    app_add_hint(pane->app, "edit-note", "edit", right);
    app_add_hint(pane->app, "reply", "reply", right);
    app_add_hint(pane->app, "resolve-note", "resolve", right);
    app_add_hint(pane->app, "delete-note", "delete", right);
    app_add_hint(pane->app, "quit", "back", right);
}

static void release(Pane *pane) {
    gathering_free(&((NoteList *)pane)->shown);
    gathering_free(&((NoteList *)pane)->next);
}

static const char *main_actions(const Pane *pane) {
    (void)pane;
    return "down up page-down page-up top bottom edit-note resolve-note delete-note undo quit";
}

void act_list_notes(const Call *call) {
    static const PaneType type = {.key = key,
                                  .main_actions = main_actions,
                                  .move = move,
                                  .fit = fit,
                                  .paint_row = paint_row,
                                  .status = status,
                                  .close = release};
    static const JobType lister = {.step = keep_listed};
    static const JobType opening = {.step = await_roll, .end = close_if_empty};
    NoteList *list = pane_push(call->app, &type, sizeof *list);
    if (!list)
        return;
    list->diff = call->diff;
    list->lister = (Job){.type = &lister, .owner = list};
    list->opening = (Job){.type = &opening, .owner = list, .holds_quit = true};
    job_start(call->app, &list->lister);
    job_await(call->app, &list->opening);
}
