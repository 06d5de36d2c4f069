#include "panes/diff/notes.h"

#include "panes/diff/note_changes.h"
#include "panes/diff/state.h"
#include "panes/note_prompt.h"
#include "view/layout/compose.h"
#include "view/model/annotations.h"
#include "view/move/locate.h"

/* The id of the note on the current line, or 0. */
static int64_t note_at_cursor(const DiffPane *diff) {
    const Viewport *viewport = diff_viewport(diff);
    const View *view = viewport->view;
    Item item;
    if (!viewport_item(viewport, &item))
        return 0;
    size_t row = viewport->cursor.row;
    ItemLayout *layout = layout_item(view, &item);
    const RowGroup *group = layout_group_at(view, layout, &row);
    if (group && group->note_id)
        return group->note_id;
    for (size_t i = 0;
         (item.kind == ITEM_FILE || item.kind == ITEM_TEXT) && i < layout->group_count; i++)
        if (layout->groups.at[i]->note_id)
            return layout->groups.at[i]->note_id;
    PlacedNotes placements = annotations_notes(view, item.file);
    int64_t found = 0;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Side side = placed->note->side;
        size_t last = placed_last_line(placed);
        if (placed->note->subject == ON_CODE && annotations_is_drawn(view, placed) &&
            item.numbers[side] >= min_size(placed->range.line, last) &&
            item.numbers[side] <= last && (!found || side == viewport->side))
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

/* The nearest note that is drawn in a file, beyond `from`. */
static const PlacedNote *nearest_note(const View *view, size_t file, ItemId from, bool forward) {
    PlacedNotes placements = annotations_notes(view, file);
    const PlacedNote *best = NULL;
    ItemId best_id = from;
    int direction = forward ? 1 : -1;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[forward ? i : placements.len - 1 - i];
        size_t last = placed_last_line(placed);
        bool is_past_best =
            best && best->note->subject == ON_CODE && placed->note->subject == ON_CODE &&
            best->note->side == placed->note->side &&
            (forward ? last >= placed_last_line(best) : last <= placed_last_line(best));
        if (is_past_best || !annotations_is_drawn(view, placed))
            continue;
        ItemId id = annotations_is_under_heading(view, file, placed)
                        ? (ItemId){view_file(view, file)->first, SLOT_OWN}
                        : locate_line(view, file, placed->note->side, last);
        id = id.slot == SLOT_OWN ? item_id_of(view, id.line) : id;
        if (item_id_compare(id, from) == direction &&
            (!best || item_id_compare(id, best_id) == -direction)) {
            best = placed;
            best_id = id;
        }
    }
    return best;
}

/* Line 0 is the heading. False while the file's text is awaited. */
static bool reveal(DiffPane *diff, size_t file, Side side, size_t number, size_t offset) {
    if (number == 0) {
        diff_reveal_heading(diff, file);
        return true;
    }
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

static size_t line_to_show(const View *view, size_t file, const PlacedNote *placed) {
    return annotations_is_under_heading(view, file, placed) ? 0 : placed_last_line(placed);
}

void notes_go_to(DiffPane *diff, size_t file, const PlacedNote *placed) {
    Side side = placed->note->side;
    static const MotionType type = {.step = step_to_lines, .describe = notes_describe_wait};
    Motion motion = {.type = &type,
                     .argument = (int)side,
                     .progress = offset_of(placed->range),
                     .item.file = file};
    motion.item.numbers[side] = line_to_show(diff_view(diff), file, placed);
    motion_start(diff, motion, true);
}

static size_t first_file_to_search(const DiffPane *diff) {
    size_t file = diff_current_file(diff);
    return file == NONE ? 0 : file;
}

/* The lines of text between a file and the one before it. `file` may be one past the last. */
static Span text_before(const DiffPane *diff, size_t file) {
    const Outline *outline = diff_outline(diff);
    return (Span){file > 0 ? outline->files.at[file - 1].end : 0,
                  file < outline->files.len ? outline->files.at[file].first
                                            : diff_document(diff)->line_count};
}

/* The first of the lines, going one way, that has `wanted` under it; or any note, with NULL. */
static size_t find_in_text(const DiffPane *diff, Span lines, bool forward, const Note *wanted) {
    const View *view = diff_view(diff);
    const NoteSet *set = annotations_set(view);
    for (size_t i = 0; set->loose.len > 0 && lines.start + i < lines.end; i++) {
        size_t line = forward ? lines.start + i : lines.end - 1 - i;
        for (size_t k = 0; k < set->loose.len; k++)
            if ((!wanted || wanted->id == set->loose.at[k]->id) &&
                annotations_is_under_text(view, set->loose.at[k], line))
                return line;
    }
    return NONE;
}

static bool go_to_text(DiffPane *diff, size_t line) {
    if (line != NONE)
        viewport_go(diff_viewport(diff), item_id_of(diff_view(diff), line));
    return line != NONE;
}

bool notes_go_to_loose(DiffPane *diff, const Note *note) {
    for (size_t file = 0; file <= diff_outline(diff)->files.len; file++)
        if (go_to_text(diff, find_in_text(diff, text_before(diff, file), true, note)))
            return true;
    return false;
}

/* Goes to a note beyond the cursor in the text before a file, if there is one. */
static bool visit_text(DiffPane *diff, size_t file, bool forward) {
    Span lines = text_before(diff, file);
    size_t cursor = diff_viewport(diff)->cursor.item.line;
    lines = forward ? (Span){max_size(lines.start, cursor + 1), lines.end}
                    : (Span){lines.start, min_size(lines.end, cursor)};
    return go_to_text(diff, find_in_text(diff, lines, forward, NULL));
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
    if (has_notes && forward && file <= document->outline.files.len && visit_text(diff, file, true))
        return --motion->count ? MOTION_BUSY : MOTION_ARRIVED;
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
    if (!placed && !forward && visit_text(diff, file, false))
        return --motion->count ? MOTION_BUSY : MOTION_ARRIVED;
    if (!placed) {
        motion->progress = step_index(file, forward);
        return MOTION_BUSY;
    }
    if (!reveal(diff, file, placed->note->side, line_to_show(view, file, placed),
                offset_of(placed->range)))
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
