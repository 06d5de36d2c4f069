#include "note_list.h"

#include "lists.h"
#include "reviewing.h"
#include "view/annotations.h"
#include "view/locate.h"

/* Following a file's notes may run git, and a long log has the same file in it again and again. */
enum { MOST_FILES_LISTED = 200, ROWS_PER_NOTE = 2 };

int64_t note_at_cursor(App *app) {
    View *view = app_view(app);
    Item item;
    if (!viewport_item(app_viewport(app), &item) || item.file == NONE)
        return 0;
    size_t row = app_viewport(app)->cursor.row;
    const Band *band = sheet_band_at(view, sheet_make(view, &item), &row);
    if (band && band->note_id)
        return band->note_id;
    Sightings sightings = annotations_notes(view, item.file);
    int64_t found = 0;
    for (size_t i = 0; i < sightings.len; i++) {
        const Sighting *sighting = &sightings.at[i];
        Side side = note_side(sighting->note);
        if (sighting->state == NOTE_ACTIVE && item.numbers[side] >= sighting->place.line &&
            item.numbers[side] <= sighting->place.end_line &&
            (!found || side == app_viewport(app)->side))
            found = sighting->note->id;
    }
    return found;
}

/* The nearest active note of a file beyond `from`. */
static const Sighting *nearest_note(View *view, size_t file, Key from, bool forward) {
    Sightings sightings = annotations_notes(view, file);
    const Sighting *best = NULL;
    Key best_key = from;
    int direction = forward ? 1 : -1;
    for (size_t i = 0; i < sightings.len; i++) {
        const Sighting *sighting = &sightings.at[i];
        if (sighting->state != NOTE_ACTIVE)
            continue;
        Key key = locate_line(view, file, note_side(sighting->note), sighting->place.end_line);
        key = key.slot == SLOT_OWN ? item_key_of(view, key.line) : key;
        if (key_compare(key, from) == direction &&
            (!best || key_compare(key, best_key) == -direction)) {
            best = sighting;
            best_key = key;
        }
    }
    return best;
}

static void go_to_note(App *app, size_t file, Side side, Place place) {
    locate_reveal(app_viewport(app), file, side, place.end_line,
                  place.line == place.end_line ? place.start : 0);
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
    const Sighting *sighting =
        nearest_note(view, goal->file, app_viewport(app)->cursor.key, goal->forward);
    if (!sighting) {
        goal->file += goal->forward ? 1 : NONE;
        return GOAL_BUSY;
    }
    go_to_note(app, goal->file, note_side(sighting->note), sighting->place);
    return --goal->count ? GOAL_BUSY : GOAL_REACHED;
}

static int compare_listed(const void *left, const void *right) {
    const ListedNote *a = left;
    const ListedNote *b = right;
    int order = key_compare((Key){a->file, a->place.line}, (Key){b->file, b->place.line});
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
            (ListedNote){notes->at[i].id, NONE, NOTE_NOT_SHOWN, notes->at[i].place};
    size_t unsettled = notes->len;
    for (size_t file = 0, listed = 0;
         file < view->outline->files.len && unsettled > 0 && listed < MOST_FILES_LISTED; file++) {
        Sightings sightings = annotations_notes(view, file);
        listed += sightings.len > 0;
        for (size_t i = 0; i < sightings.len; i++) {
            const Sighting *sighting = &sightings.at[i];
            ListedNote *entry = &reviewing->list.at[sighting->note - notes->at];
            if (entry->state == NOTE_ACTIVE ||
                (entry->file != NONE && sighting->state != NOTE_ACTIVE))
                continue;
            *entry = (ListedNote){entry->id, file, sighting->state, sighting->place};
            unsettled -= sighting->state == NOTE_ACTIVE;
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
        go_to_note(app, entry->file, note_side(note), entry->place);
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
    Tint tint = index == app->list_choice ? TINT_SELECTION : TINT_NONE;
    Style plain = style_of(tint, INK_TEXT);
    if (y % ROWS_PER_NOTE == 1) {
        row_add_plain(row, SLICE("     > "), style_of(tint, INK_DIM));
        add_flattened(row, buffer_slice(&note->quote), style_of(tint, INK_DIM));
    } else {
        row_add_number(row, (size_t)note->id, 4, style_of(tint, INK_DIM));
        row_pad(row, row->width + 1, plain);
        row_add_fitted(row, slice_of(note_path_now(note)), row->limit / 3, true,
                       style_of(tint, INK_TITLE));
        row_add_plain(row, SLICE(":"), plain);
        row_add_number(row, entry->place.line, 0, plain);
        row_add_plain(row, note->resolved ? SLICE("  resolved") : SLICE(""),
                      style_of(tint, INK_ADD));
        row_add_plain(row, entry->state == NOTE_OUTDATED ? SLICE("  outdated") : SLICE(""),
                      style_of(tint, INK_WARNING));
        row_add_plain(row, entry->state == NOTE_NOT_SHOWN ? SLICE("  not in this diff") : SLICE(""),
                      style_of(tint, INK_DIM));
        row_pad(row, row->width + 2, plain);
        add_flattened(row, buffer_slice(&note->text), plain);
    }
    row_pad(row, row->limit, plain);
}
