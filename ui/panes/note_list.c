#include "panes/note_list.h"

#include "app/lists.h"
#include "panes/reviewing.h"
#include "view/model/annotations.h"
#include "view/move/locate.h"

/* Following a file's notes may run git, and a long log has the same file in it again and again. */
enum { MOST_FILES_LISTED = 200, ROWS_PER_NOTE = 2 };

int64_t note_at_cursor(App *app) {
    View *view = app_view(app);
    Item item;
    if (!viewport_item(app_viewport(app), &item) || item.file == NONE)
        return 0;
    size_t row = app_viewport(app)->cursor.row;
    const RowGroup *group = layout_group_at(view, layout_item(view, &item), &row);
    if (group && group->note_id)
        return group->note_id;
    PlacedNotes placements = annotations_notes(view, item.file);
    int64_t found = 0;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Side side = placed->note->side;
        if (placed->state == NOTE_ACTIVE && item.numbers[side] >= placed->range.line &&
            item.numbers[side] <= placed->range.end_line &&
            (!found || side == app_viewport(app)->side))
            found = placed->note->id;
    }
    return found;
}

/* The nearest active note of a file beyond `from`. */
static const PlacedNote *nearest_note(View *view, size_t file, ItemId from, bool forward) {
    PlacedNotes placements = annotations_notes(view, file);
    const PlacedNote *best = NULL;
    ItemId best_id = from;
    int direction = forward ? 1 : -1;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        if (placed->state != NOTE_ACTIVE)
            continue;
        ItemId key = locate_line(view, file, placed->note->side, placed->range.end_line);
        key = key.slot == SLOT_OWN ? item_id_of(view, key.line) : key;
        if (item_id_compare(key, from) == direction &&
            (!best || item_id_compare(key, best_id) == -direction)) {
            best = placed;
            best_id = key;
        }
    }
    return best;
}

static void go_to_note(App *app, size_t file, Side side, NoteRange range) {
    locate_reveal(app_viewport(app), file, side, range.end_line,
                  range.line == range.end_line ? range.start : 0);
}

GoalState note_list_step(App *app, Goal *goal) {
    View *view = app_view(app);
    bool has_notes = view->annotations && view->annotations->notes.len > 0;
    bool in_range = has_notes && goal->file < view->outline->files.len;
    if (has_notes && goal->forward && !view->document->complete &&
        (!in_range || !document_file_is_whole(view->document, goal->file)))
        return GOAL_STARVED;
    if (!in_range) {
        app_say(app, "no %s note", goal->forward ? "next" : "previous");
        return GOAL_REACHED;
    }
    const PlacedNote *placed =
        nearest_note(view, goal->file, app_viewport(app)->cursor.item, goal->forward);
    if (!placed) {
        goal->file += goal->forward ? 1 : NONE;
        return GOAL_BUSY;
    }
    go_to_note(app, goal->file, placed->note->side, placed->range);
    return --goal->count ? GOAL_BUSY : GOAL_REACHED;
}

static int compare_listed(const void *left, const void *right) {
    const ListedNote *a = left;
    const ListedNote *b = right;
    int order = item_id_compare((ItemId){a->file, a->range.line}, (ItemId){b->file, b->range.line});
    return order ? order : (a->id > b->id) - (a->id < b->id);
}

/* Each note is listed where it is first active, or else where it is first seen. */
void note_list_refresh(App *app) {
    View *view = app_view(app);
    Reviewing *reviewing = &app->reviewing;
    reviewing->list.len = 0;
    const Notes *notes = view->annotations ? &view->annotations->notes : NULL;
    if (!notes || notes->len == 0 || !vec_reserve(&reviewing->list, notes->len))
        return;
    for (size_t i = 0; i < notes->len; i++)
        reviewing->list.at[reviewing->list.len++] =
            (ListedNote){notes->at[i].id, NONE, NOTE_NOT_SHOWN, notes->at[i].range};
    size_t unsettled = notes->len;
    for (size_t file = 0, listed = 0;
         file < view->outline->files.len && unsettled > 0 && listed < MOST_FILES_LISTED; file++) {
        PlacedNotes placements = annotations_notes(view, file);
        listed += placements.len > 0;
        for (size_t i = 0; i < placements.len; i++) {
            const PlacedNote *placed = &placements.at[i];
            ListedNote *entry = &reviewing->list.at[placed->note - notes->at];
            if (entry->state == NOTE_ACTIVE ||
                (entry->file != NONE && placed->state != NOTE_ACTIVE))
                continue;
            *entry = (ListedNote){entry->id, file, placed->state, placed->range};
            unsettled -= placed->state == NOTE_ACTIVE;
        }
    }
    qsort(reviewing->list.at, reviewing->list.len, sizeof(ListedNote), compare_listed);
    /* Outside a repository, the store is shared with every unrelated patch. */
    while (!app->input->repo.git_dir && reviewing->list.len > 0 &&
           vec_last(&reviewing->list)->file == NONE)
        reviewing->list.len--;
    app->list_choice = min_size(app->list_choice, sub_size(reviewing->list.len, 1));
}

void note_list_open(App *app) {
    app->list_top = app->list_choice = 0;
    note_list_refresh(app);
    if (app->reviewing.list.len > 0)
        app->mode = MODE_NOTE_LIST;
    else
        app_say(app, "there are no notes");
}

void note_list_act(App *app, Action action, KeyCode key) {
    const Reviewing *reviewing = &app->reviewing;
    const ListedNote *entry =
        app->list_choice < reviewing->list.len ? &reviewing->list.at[app->list_choice] : NULL;
    const Note *note = entry ? reviewing_find(app, entry->id) : NULL;
    if (key == PRESS_ENTER && note && entry->file != NONE) {
        app->mode = MODE_DIFF;
        go_to_note(app, entry->file, note->side, entry->range);
        if (entry->state != NOTE_ACTIVE)
            app_say(app, "the note's text is not here; this is the nearest line");
    } else if (key == PRESS_ENTER && note) {
        app_say(app, "that note's file is not in this diff");
    } else if (action == ACTION_EDIT_NOTE || action == ACTION_RESOLVE_NOTE ||
               action == ACTION_DELETE_NOTE) {
        reviewing_act_on_note(app, action, note ? note->id : 0);
    } else if (action == ACTION_UNDO) {
        reviewing_undo(app);
    } else if (action == ACTION_QUIT || action == ACTION_CANCEL || action == ACTION_LIST_NOTES) {
        app->mode = MODE_DIFF;
    } else {
        list_move(&app->list_choice, reviewing->list.len, app->geometry.height / ROWS_PER_NOTE,
                  action);
    }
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

void note_list_paint(App *app, size_t y, Row *row) {
    list_follow(app, max_size(app->geometry.height / ROWS_PER_NOTE, 1));
    size_t index = app->list_top + y / ROWS_PER_NOTE;
    const ListedNote *entry =
        index < app->reviewing.list.len ? &app->reviewing.list.at[index] : NULL;
    const Note *note = entry ? reviewing_find(app, entry->id) : NULL;
    if (!note)
        return;
    BgRole bg_role = index == app->list_choice ? BG_SELECTION : BG_NONE;
    Style plain = style_of(bg_role, FG_TEXT);
    if (y % ROWS_PER_NOTE == 1) {
        row_add_plain(row, SLICE("     > "), style_of(bg_role, FG_DIM));
        add_flattened(row, buffer_slice(&note->quote), style_of(bg_role, FG_DIM));
    } else {
        row_add_number(row, (size_t)note->id, 4, style_of(bg_role, FG_DIM));
        row_pad(row, row->width + 1, plain);
        row_add_fitted(row, slice_of(note_path_now(note)), row->limit / 3, true,
                       style_of(bg_role, FG_TITLE));
        row_add_plain(row, SLICE(":"), plain);
        row_add_number(row, entry->range.line, 0, plain);
        row_add_plain(row, note->resolved ? SLICE("  resolved") : SLICE(""),
                      style_of(bg_role, FG_ADD));
        row_add_plain(row, entry->state == NOTE_OUTDATED ? SLICE("  outdated") : SLICE(""),
                      style_of(bg_role, FG_WARNING));
        row_add_plain(row, entry->state == NOTE_NOT_SHOWN ? SLICE("  not in this diff") : SLICE(""),
                      style_of(bg_role, FG_DIM));
        row_pad(row, row->width + 2, plain);
        add_flattened(row, buffer_slice(&note->text), plain);
    }
    row_pad(row, row->limit, plain);
}
