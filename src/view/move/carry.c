#include "view/move/carry.h"

#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/model/state.h"
#include "view/move/locate.h"

/* How far from its old number the current line's text is looked for. */
enum { NEARBY_LINES = 5000, SOUGHT_LINES = 50000 };

/* `centre`, then the places on either side of it in turn; NONE for those before the start. */
static size_t outwards(size_t centre, size_t step) {
    size_t distance = (step + 1) / 2;
    return step % 2 == 0 ? centre + distance : distance <= centre ? centre - distance : NONE;
}

static void commit_subject_of(const View *view, size_t file, Buffer *subject) {
    size_t commit = outline_commit_before(view->outline, view_file(view, file)->first);
    Buffer id = {0};
    buffer_clear(subject);
    if (commit != NONE)
        reader_commit_title(view->reader, commit, &id, subject);
    buffer_free(&id);
}

/* The file with the same path, in the commit with the same subject if there is one: an amend
 * changes a commit's id. The search starts where the file used to be. */
size_t carry_counterpart(const View *from, size_t file, const View *to) {
    Slice path = outline_path(from->outline, view_file(from, file));
    Buffer wanted = {0};
    Buffer subject = {0};
    commit_subject_of(from, file, &wanted);
    size_t count = to->outline->files.len;
    size_t found = NONE;
    for (size_t step = 0; step < 2 * max_size(count, file + 1); step++) {
        size_t other = outwards(file, step);
        if (other >= count || !slice_equal(path, outline_path(to->outline, view_file(to, other))))
            continue;
        commit_subject_of(to, other, &subject);
        bool same = slice_equal(buffer_slice(&wanted), buffer_slice(&subject));
        found = same || found == NONE ? other : found;
        if (same)
            break;
    }
    buffer_free(&wanted);
    buffer_free(&subject);
    return found;
}

size_t carry_missing_text(const View *from, const View *to) {
    for (size_t i = 0; i < from->texts.len; i++) {
        const KeptText *kept = &from->texts.at[i];
        size_t other = kept->pinned ? carry_counterpart(from, kept->file, to) : NONE;
        if (other != NONE && !view_kept_text(to, other) && !(view_state(to, other) & STATE_NO_TEXT))
            return other;
    }
    return NONE;
}

static void carry_files(const View *from, View *to) {
    for (size_t file = 0; file < from->file_states.len; file++) {
        unsigned state = view_state(from, file) & ~(unsigned)STATE_NO_TEXT;
        size_t other = state ? carry_counterpart(from, file, to) : NONE;
        if (other != NONE && (state & (STATE_FOLDED_BY_HAND | STATE_OPENED_BY_HAND)))
            fold_set(to, other, state & STATE_FOLDED_BY_HAND);
        if (other != NONE && (state & STATE_WHOLE))
            gap_show_whole(to, other, true);
    }
}

/* The old side seldom changes between reloads, so its numbers find each gap again. */
static void carry_expansions(const View *from, View *to) {
    for (size_t i = 0; i < from->expansions.len; i++) {
        Gap gap;
        size_t other = gap_before(from, from->expansions.at[i].line, &gap)
                           ? carry_counterpart(from, gap.file, to)
                           : NONE;
        if (other == NONE || gap.size == 0 || gap.old_first == 0)
            continue;
        ItemId first = locate_line(to, other, SIDE_OLD, gap.old_first);
        ItemId last = locate_line(to, other, SIDE_OLD, gap.old_first + gap.size - 1);
        if (first.slot != SLOT_OWN && gap.below > 0)
            gap_expand(to, other, first.line, gap.below, 0);
        if (last.slot != SLOT_OWN && gap.above > 0)
            gap_expand(to, other, last.line, 0, gap.above);
    }
}

static size_t nearest_same_line(const View *from, size_t index, const View *to, Span range,
                                size_t near) {
    const Line *wanted = reader_line(from->reader, index);
    for (size_t step = 0; step < 2 * (size_t)NEARBY_LINES; step++) {
        size_t other = outwards(near, step);
        if (other < range.start || other >= range.end)
            continue;
        const Line *line = reader_line(to->reader, other);
        if ((line->is.kind == TW_DEL) == (wanted->is.kind == TW_DEL) &&
            slice_equal(line_content(line), line_content(wanted)))
            return other;
    }
    return near;
}

/* Between a whole change and its commits, a line's numbers say little. It is sought in each file of
 * that name, the last first; a changed line only where it is changed. NONE if it is in none. */
static size_t same_line_in_any(const View *from, size_t file, size_t index, const View *to) {
    Slice path = outline_path(from->outline, view_file(from, file));
    const Line *wanted = reader_line(from->reader, index);
    size_t number = max_size(wanted->new_next, 1);
    size_t best = NONE;
    size_t least = NONE;
    for (size_t other = to->outline->files.len; other-- > 0;) {
        const File *record = view_file(to, other);
        if (!slice_equal(path, outline_path(to->outline, record)))
            continue;
        for (size_t at = record->body;
             at < min_size(record->end, record->body + (size_t)SOUGHT_LINES); at++) {
            const Line *line = reader_line(to->reader, at);
            size_t apart = max_size(line->new_next, number) - min_size(line->new_next, number);
            if (apart < least && line->is.kind == wanted->is.kind &&
                slice_equal(line_content(line), line_content(wanted))) {
                best = at;
                least = apart;
            }
        }
    }
    return best;
}

static ItemId carried_id(const View *from, const Item *item, Side side, const View *to) {
    size_t index = item->lines[side] != NONE ? item->lines[side] : item->id.line;
    size_t file = item->file == NONE ? NONE : carry_counterpart(from, item->file, to);
    if (item->file == NONE)
        return (ItemId){
            nearest_same_line(from, index, to, (Span){0, to->document->line_count}, index),
            SLOT_OWN};
    if (file == NONE)
        return (ItemId){item->file < to->outline->files.len ? view_file(to, item->file)->first
                                                            : to->document->line_count,
                        SLOT_OWN};
    bool changes_kind = (from->outline->commits.len > 0) != (to->outline->commits.len > 0);
    size_t same = changes_kind && item->kind == ITEM_CODE
                      ? same_line_in_any(from, item->file, index, to)
                      : NONE;
    if (same != NONE)
        return (ItemId){same, SLOT_OWN};
    const File *record = view_file(to, file);
    if (item->kind == ITEM_FILE || record->body == record->end)
        return (ItemId){record->first, SLOT_OWN};
    size_t old_number = item->numbers[SIDE_OLD] ? item->numbers[SIDE_OLD]
                                                : reader_line(from->reader, index)->old_next;
    ItemId id = record->flags & FILE_CREATED
                    ? locate_line(to, file, SIDE_NEW, item->numbers[SIDE_NEW])
                    : locate_line(to, file, SIDE_OLD, old_number);
    if (id.slot != SLOT_OWN && item->kind == ITEM_EXPANDED)
        return id;
    size_t near = min_size(id.line - (item->kind == ITEM_GAP), record->end - 1);
    if (item->kind != ITEM_CODE)
        return (ItemId){near, SLOT_OWN};
    return (ItemId){nearest_same_line(from, index, to, (Span){record->body, record->end}, near),
                    SLOT_OWN};
}

static void carry_opened(const View *from, Viewport *to) {
    for (size_t i = 0; i < from->opened.len; i++) {
        const Span *lines = from->opened.at[i].lines;
        Side side = lines[SIDE_OLD].end > 0 ? SIDE_OLD : SIDE_NEW;
        Item item;
        if (item_near(from, item_id_of(from, lines[side].start), &item) &&
            item_near(to->view, item_id_of(to->view, carried_id(from, &item, side, to->view).line),
                      &item))
            viewport_open_fold(to, &item);
    }
}

void carry_over(const Viewport *from, Viewport *to) {
    to->view->fold_all = from->view->fold_all;
    carry_files(from->view, to->view);
    carry_expansions(from->view, to->view);
    carry_opened(from->view, to);
    to->side = from->side;
    to->view->shift = from->view->shift;
    Item item;
    if (!viewport_item(from, &item))
        return;
    size_t rows_above = viewport_cursor_row(from);
    ItemId id = carried_id(from->view, &item, item_side(&item, from->side), to->view);
    to->cursor =
        (RowPos){id.slot == SLOT_OWN ? item_id_of(to->view, id.line) : id, from->cursor.row};
    to->top = to->cursor;
    pos_move(to->view, &to->top, false, rows_above);
    viewport_settle(to);
}
