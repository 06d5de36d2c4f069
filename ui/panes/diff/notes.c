#include "panes/diff/notes.h"

#include "origin/compared.h"
#include "panes/diff/note_changes.h"
#include "panes/diff/state.h"
#include "panes/note_prompt.h"
#include "view/layout/compose.h"
#include "view/model/annotations.h"
#include "view/model/fold.h"
#include "view/move/locate.h"

/* The id of the note on the current line, or 0. */
static int64_t note_at_cursor(const DiffPane *diff) {
    const Viewport *viewport = diff_viewport(diff);
    const View *view = viewport->view;
    Item item;
    if (!viewport_item(viewport, &item) || item.file == NONE)
        return 0;
    size_t row = viewport->cursor.row;
    const RowGroup *group = layout_group_at(view, layout_item(view, &item), &row);
    if (group && group->note_id)
        return group->note_id;
    PlacedNotes placements = annotations_notes(view, item.file);
    int64_t found = 0;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Side side = placed->note->side;
        if (placed->state == NOTE_ACTIVE && item.numbers[side] >= placed->range.line &&
            item.numbers[side] <= placed->range.end_line && (!found || side == viewport->side))
            found = placed->note->id;
    }
    return found;
}

static void change_note(DiffPane *diff, const Motion *motion) {
    note_prompt_or_change(diff, (NoteChange)motion->argument, note_at_cursor(diff));
}

static void say_not_changed(DiffPane *diff) {
    app_warn(diff_app(diff), "nothing was changed, since the notes had not yet been read");
}

void act_change_note(const Call *call) {
    static const MotionType type = {.step = notes_await_current,
                                    .arrive = change_note,
                                    .interrupt = say_not_changed,
                                    .describe = notes_describe_wait,
                                    .holds_quit = true};
    motion_start(call->diff, (Motion){.type = &type, .argument = call->argument}, true);
}

/* The nearest active note of a file beyond `from`. */
static const PlacedNote *nearest_note(const View *view, size_t file, ItemId from, bool forward) {
    PlacedNotes placements = annotations_notes(view, file);
    const PlacedNote *best = NULL;
    ItemId best_id = from;
    int direction = forward ? 1 : -1;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        if (placed->state != NOTE_ACTIVE)
            continue;
        ItemId id = locate_line(view, file, placed->note->side, placed->range.end_line);
        id = id.slot == SLOT_OWN ? item_id_of(view, id.line) : id;
        if (item_id_compare(id, from) == direction &&
            (!best || item_id_compare(id, best_id) == -direction)) {
            best = placed;
            best_id = id;
        }
    }
    return best;
}

/* False while the file's text is awaited. */
static bool reveal(DiffPane *diff, size_t file, Side side, size_t number, size_t offset) {
    if (locate_line(diff_view(diff), file, side, number).slot != SLOT_OWN &&
        fetch_text(diff, diff_view(diff), file, NULL) == TEXT_COMING)
        return false;
    locate_reveal(diff_viewport(diff), file, side, number, offset);
    return true;
}

static size_t offset_of(NoteRange range) {
    return range.line == range.end_line ? range.start : 0;
}

static MotionState step_to_lines(DiffPane *diff, Motion *motion) {
    Side side = (Side)motion->argument;
    return reveal(diff, motion->item.file, side, motion->item.numbers[side], motion->progress)
               ? MOTION_ARRIVED
               : MOTION_WAITING;
}

void notes_go_to(DiffPane *diff, size_t file, Side side, NoteRange range) {
    static const MotionType type = {.step = step_to_lines, .describe = notes_describe_wait};
    Motion motion = {
        .type = &type, .argument = (int)side, .progress = offset_of(range), .item.file = file};
    motion.item.numbers[side] = range.end_line;
    motion_start(diff, motion, true);
}

static size_t first_file_to_search(const DiffPane *diff) {
    size_t file = diff_current_file(diff);
    return file == NONE ? 0 : file;
}

/* `progress` is the next file to look in. */
static MotionState step_to_note(DiffPane *diff, Motion *motion) {
    View *view = diff_view(diff);
    const Document *document = diff_document(diff);
    bool forward = motion->argument == FORWARD;
    size_t file = motion->progress;
    if (!notes_await_set(diff, &motion->job))
        return MOTION_WAITING;
    const NoteSet *set = annotations_set(view);
    bool has_notes = set && set->notes.len > 0;
    bool in_range = has_notes && file < document->outline.files.len;
    if (has_notes && forward && !document->complete &&
        (!in_range || !document_file_is_whole(document, file)))
        return MOTION_STARVED;
    if (!in_range && notebook_is_seeking(diff->notebook)) { /* a renamed file may yet have one */
        motion->progress = first_file_to_search(diff);
        return MOTION_WAITING;
    }
    if (!in_range) {
        notes_say_none(diff, forward ? "no next note" : "no previous note");
        return MOTION_ARRIVED;
    }
    if (!fetch_notes(diff, view, file))
        return MOTION_WAITING;
    const PlacedNote *placed = nearest_note(view, file, diff_viewport(diff)->cursor.item, forward);
    if (!placed) {
        motion->progress = step_index(file, forward);
        return MOTION_BUSY;
    }
    if (!reveal(diff, file, placed->note->side, placed->range.end_line, offset_of(placed->range)))
        return MOTION_WAITING;
    return --motion->count ? MOTION_BUSY : MOTION_ARRIVED;
}

void act_next_note(const Call *call) {
    static const MotionType type = {.step = step_to_note, .describe = notes_describe_wait};
    motion_start(call->diff,
                 (Motion){.type = &type,
                          .argument = call->argument,
                          .count = max_size(call->count, 1),
                          .progress = first_file_to_search(call->diff)},
                 true);
}

/* Holds the source. */
typedef struct {
    NoteWrite write;
    DiffPane *diff;
    size_t file;
    Source *source;
    Buffer named;
    uint64_t digest;
    bool viewed;
} Marking;

static bool write_mark(NoteWrite *write, const Review *review, DeletedNotes *deleted,
                       Error *error) {
    (void)deleted;
    const Marking *marking = (Marking *)write;
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    Buffer path = {0};
    compared_add_mark_path(marking->source->compared, paths, buffer_slice(&marking->named), &path);
    bool ok =
        path.failed || marking->named.failed
            ? fail_memory(error)
            : viewed_set(review, buffer_slice(&path), marking->digest, marking->viewed, error);
    buffer_free(&path);
    return ok;
}

static void show_mark(App *app, NoteWrite *write) {
    const Marking *marking = (Marking *)write;
    if (!write->task.ok) {
        app_warn(app, write->task.error.text);
    } else if (write->task.was_awaited) {
        fetch_note_set(marking->diff, diff_view(marking->diff));
        diff_reveal_heading(marking->diff, marking->file);
    }
}

static void release_marking(NoteWrite *write) {
    source_release(((Marking *)write)->source);
    buffer_free(&((Marking *)write)->named);
}

void act_viewed(const Call *call) {
    static const NoteWriteType type = {write_mark, show_mark, release_marking};
    DiffPane *diff = call->diff;
    View *view = diff_view(diff);
    size_t file = diff_current_file(diff);
    if (file == NONE || !document_file_is_whole(diff_document(diff), file)) {
        app_say(call->app,
                file == NONE ? "there is no file to mark" : "this file's diff is still arriving");
        return;
    }
    Marking *marking = note_write_new(call->app, diff->notebook, &type, sizeof *marking);
    if (!marking)
        return;
    marking->diff = diff;
    marking->file = file;
    marking->source = source_hold(diff->reading->feed.source);
    buffer_add(&marking->named, outline_path(diff_outline(diff), view_file(view, file)));
    marking->digest = annotations_digest(view, file);
    marking->viewed = !annotations_viewed(view, file);
    fold_follow_viewed(view, file, marking->viewed);
    notebook_write(call->app, &marking->write, true);
}
