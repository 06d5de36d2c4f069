#include "view/move/seek.h"

#include "view/model/fold.h"
#include "view/model/state.h"

/* In a line this long, each changed word is a stop of its own. */
enum { LONG_LINE_BYTES = 1000 };

/* Goes to `line` if that is really a move in the right direction. */
static bool try_line(Viewport *viewport, size_t line, bool forward) {
    Item item;
    if (!item_near(viewport->view, item_id_of(viewport->view, line), &item))
        return false;
    int order = pos_compare((RowPos){item.id, 0}, viewport->cursor);
    if (order == 0 || (order > 0) != forward)
        return false;
    viewport_go(viewport, item.id);
    return true;
}

static size_t hunks_up_to(const View *view, size_t line) {
    return line < view->document->line_count ? reader_line(view->reader, line)->hunks
                                             : view->document->parser.hunks;
}

static bool seek_hunk_in_file(Viewport *viewport, const File *file, bool forward) {
    View *view = viewport->view;
    size_t from = min_size(max_size(viewport->cursor.item.line, file->body), file->end - 1);
    for (size_t count = hunks_up_to(view, from);; count = step_index(count, forward)) {
        size_t line = reader_find_hunk(view->reader, count);
        if (line < file->body || line >= file->end)
            return false;
        if (try_line(viewport, line, forward))
            return true;
    }
}

static bool seek_hunk(Viewport *viewport, bool forward, size_t from) {
    View *view = viewport->view;
    size_t file = outline_file_before(view->outline, max_size(viewport->cursor.item.line, from));
    for (file = forward && file == NONE ? 0 : file; file < view->outline->files.len;
         file = step_index(file, forward)) {
        const File *record = view_file(view, file);
        if (record->body < record->end && !fold_is_closed(view, file) &&
            seek_hunk_in_file(viewport, record, forward))
            return true;
    }
    return false;
}

/* Files and commits both start with their first line. */
static bool seek_section(Viewport *viewport, SeekTarget target, bool forward) {
    const Outline *outline = viewport->view->outline;
    size_t line = viewport->cursor.item.line;
    bool files = target == SEEK_FILE;
    size_t count = files ? outline->files.len : outline->commits.len;
    size_t index =
        files ? outline_file_before(outline, line) : outline_commit_before(outline, line);
    for (index = forward && index == NONE ? 0 : index; index < count;
         index = step_index(index, forward))
        if (try_line(viewport,
                     files ? outline->files.at[index].first : outline->commits.at[index].first,
                     forward))
            return true;
    return false;
}

/* Goes to the nearest changed word of a long line that lies beyond the row at `from`; with no row,
 * to its first or last. */
static bool seek_mark(Viewport *viewport, const Item *item, const RowPos *from, bool forward) {
    View *view = viewport->view;
    ItemLayout *layout = layout_item(view, item);
    Side side = item_side(item, viewport->side);
    const TextBox *box = item_is_change(item) ? layout_content(layout, side) : NULL;
    if (!box || box->passage.text.len < LONG_LINE_BYTES)
        return false;
    Span shown = from ? layout_row_span(view, layout, side, from->row)
                      : (Span){box->passage.text.len + 1, 0};
    SpanList marks = box->passage.marks;
    for (size_t i = 0; i < marks.len; i++) {
        size_t start = marks.at[forward ? i : marks.len - 1 - i].start;
        if (forward ? start >= shown.end : start < shown.start) {
            viewport_reveal(viewport, (BytePos){{item->lines[side], SLOT_OWN}, start});
            return true;
        }
    }
    return false;
}

static bool is_changed_line(const View *view, size_t line) {
    unsigned kind = reader_line(view->reader, line)->is.kind;
    return kind == TW_ADD || kind == TW_DEL;
}

/* The first line of the nearest run beyond `line` that is not folded away, or NONE. */
static size_t find_run(const View *view, size_t line, bool forward) {
    for (; line < view->document->line_count; line = step_index(line, forward)) {
        size_t file = outline_file_before(view->outline, line);
        const File *record = file == NONE ? NULL : view_file(view, file);
        if (record && line < record->end && !fold_is_closed(view, file)) {
            if (is_changed_line(view, line))
                return reader_run(view->reader, line).first;
        } else if (!forward) {
            if (!record)
                return NONE;
            line = line < record->end ? record->first : record->end;
        } else if (step_index(file, true) < view->outline->files.len) {
            line = view_file(view, step_index(file, true))->first - 1;
        } else {
            return NONE;
        }
    }
    return NONE;
}

static bool seek_change(Viewport *viewport, bool forward, size_t passed) {
    View *view = viewport->view;
    Item item;
    if (!viewport_item(viewport, &item))
        return false;
    if (seek_mark(viewport, &item, &viewport->cursor, forward))
        return true;
    size_t from = item.id.line - !forward;
    if (item_is_change(&item)) {
        Item beside;
        if ((forward ? item_after(view, item.id, &beside) : item_before(view, item.id, &beside)) &&
            seek_mark(viewport, &beside, NULL, forward))
            return true;
        Run run = reader_run(view->reader, item.lines[item_side(&item, SIDE_OLD)]);
        from = forward ? run.end : from;
    }
    size_t first = find_run(view, max_size(from, passed), forward);
    if (first == NONE || !item_near(view, (ItemId){first, SLOT_OWN}, &item))
        return false;
    if (!seek_mark(viewport, &item, NULL, true))
        viewport_reveal(viewport, (BytePos){{item.lines[item_side(&item, SIDE_NEW)], SLOT_OWN}, 0});
    return true;
}

bool seek(Viewport *viewport, SeekTarget target, bool forward, size_t *passed) {
    viewport_settle(viewport);
    bool found = target == SEEK_HUNK     ? seek_hunk(viewport, forward, *passed)
                 : target == SEEK_CHANGE ? seek_change(viewport, forward, *passed)
                                         : seek_section(viewport, target, forward);
    *passed = found ? 0 : sub_size(viewport->view->document->line_count, 1);
    return found;
}

static size_t other_end(const View *view, const Item *item, Side side) {
    size_t line = item->lines[side];
    const Moves *moves = item_is_change(item) && line != NONE ? view_moves(view, line) : NULL;
    const MovedLine *moved = moves ? moves_find(moves, line) : NULL;
    return moved ? moved->partner : NONE;
}

bool seek_other_end(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    bool more = viewport_item(viewport, &item);
    for (size_t i = 0; more && i < viewport->height; i++, more = item_after(view, item.id, &item)) {
        size_t line = other_end(view, &item, viewport->side);
        if (line == NONE)
            line = other_end(view, &item, other_side(viewport->side));
        if (line != NONE) {
            viewport_reveal(viewport, (BytePos){{line, SLOT_OWN}, 0});
            return true;
        }
    }
    return false;
}

void seek_percent(Viewport *viewport, size_t percent) {
    View *view = viewport->view;
    size_t line =
        (size_t)((uint64_t)sub_size(view->document->line_count, 1) * min_size(percent, 100) / 100);
    viewport_go(viewport, item_id_of(view, line));
}

void seek_hunk_position(const View *view, const Item *item, size_t *hunk, size_t *total) {
    const File *file = view_file(view, item->file);
    *hunk = *total = 0;
    if (file->body == file->end)
        return;
    size_t before = hunks_up_to(view, file->body) - 1;
    /* The last line may be megabytes long, and the next file's first line never is. */
    size_t after = item->file + 1 < view->outline->files.len ? file[1].first : NONE;
    *total = hunks_up_to(view, after) - (after != NONE && file[1].first == file[1].body) - before;
    *hunk = min_size(max_size(sub_size(hunks_up_to(view, item->id.line), before), 1), *total);
}
