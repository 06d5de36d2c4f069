#include "view/move/seek.h"

#include "view/model/annotations.h"
#include "view/model/conflict.h"
#include "view/model/fold.h"
#include "view/model/line_filter.h"
#include "view/model/log.h"
#include "view/model/range_diff.h"
#include "view/model/state.h"
#include "view/move/change.h"
#include "view/move/locate.h"

/* Goes to `line` if that is really a move in the right direction. */
static bool try_line(Viewport *viewport, size_t line, bool forward) {
    Item item;
    if (line_filter_hides(viewport->view, line, NULL) ||
        !item_near(viewport->view, item_id_of(viewport->view, line), &item))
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
static bool seek_heading(Viewport *viewport, SeekTarget target, bool forward) {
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

static bool seek_in_oneline_log(Viewport *viewport, bool forward, size_t passed) {
    const View *view = viewport->view;
    size_t line = max_size(viewport->cursor.item.line, passed);
    do
        line = forward    ? log_first_in(view, (Span){line + 1, NONE})
               : line > 0 ? log_commit_at(view, line - 1)
                          : NONE;
    while (line != NONE && !try_line(viewport, line, forward));
    return line != NONE;
}

/* Those with upstream, in the diff since a review. */
static bool seek_upstream_conflict(Viewport *viewport, size_t file, bool forward) {
    const View *view = viewport->view;
    UpstreamConflicts all = annotations_conflicts(view, file);
    for (size_t i = 0; i < all.len && document_file_is_whole(view->document, file); i++) {
        size_t number =
            annotations_conflict_line(view, file, &all.at[forward ? i : all.len - 1 - i]);
        ItemId id = number ? locate_line(view, file, SIDE_NEW, number)
                           : (ItemId){view_file(view, file)->first, SLOT_OWN};
        id = id.slot == SLOT_OWN ? item_id_of(view, id.line) : (ItemId){id.line, SLOT_GAP};
        if (item_id_compare(id, viewport->cursor.item) == (forward ? 1 : -1) &&
            !line_filter_hides(view, id.line, NULL)) {
            viewport_reveal(viewport, (BytePos){id, 0});
            return true;
        }
    }
    return false;
}

static bool seek_conflict(Viewport *viewport, bool forward, size_t passed) {
    View *view = viewport->view;
    size_t from = max_size(viewport->cursor.item.line, passed);
    size_t file = outline_file_before(view->outline, from);
    for (file = forward && file == NONE ? 0 : file; file < view->outline->files.len;
         file = step_index(file, forward)) {
        if (seek_upstream_conflict(viewport, file, forward))
            return true;
        File record = *view_file(view, file);
        size_t line = forward ? max_size(from, record.body) : min_size(from, record.end - 1);
        for (; (record.flags & FILE_COMBINED) && line >= record.body && line < record.end;
             line = step_index(line, forward)) {
            if (line == viewport->cursor.item.line ||
                !conflict_opens_at(reader_line(view->reader, line)) ||
                line_filter_hides(view, line, NULL))
                continue;
            viewport_reveal(viewport, (BytePos){{line, SLOT_OWN}, 0});
            return true;
        }
    }
    return false;
}

static bool seek_in_range_diff(Viewport *viewport, SeekTarget target, bool forward, size_t passed) {
    Reader *reader = viewport->view->reader;
    size_t line = max_size(viewport->cursor.item.line, passed);
    while ((line = step_index(line, forward)) < reader->document->line_count) {
        TwKind kind = range_diff_kind(reader, line);
        if (target == SEEK_HUNK && kind == TW_HUNK)
            return try_line(viewport, line, forward);
        TwKind above =
            kind == TW_ADD || kind == TW_DEL ? range_diff_kind(reader, line - 1) : TW_DEL;
        if (target == SEEK_CHANGE && above != TW_ADD && above != TW_DEL) {
            viewport_reveal(viewport, (BytePos){{line, SLOT_OWN}, 0});
            return true;
        }
    }
    return false;
}

bool seek(Viewport *viewport, SeekTarget target, bool forward, size_t *passed) {
    viewport_settle(viewport);
    bool is_inner = (target == SEEK_HUNK || target == SEEK_CHANGE) &&
                    range_diff_is_all(viewport->view->outline);
    bool is_oneline = target == SEEK_COMMIT && listing_kind(viewport->view) == LISTING_LOG;
    bool found = is_oneline                ? seek_in_oneline_log(viewport, forward, *passed)
                 : is_inner                ? seek_in_range_diff(viewport, target, forward, *passed)
                 : target == SEEK_HUNK     ? seek_hunk(viewport, forward, *passed)
                 : target == SEEK_CHANGE   ? change_seek(viewport, forward, *passed)
                 : target == SEEK_CONFLICT ? seek_conflict(viewport, forward, *passed)
                                           : seek_heading(viewport, target, forward);
    *passed = found ? 0 : sub_size(line_filter_reach(viewport->view), 1);
    return found;
}

static size_t other_end(const View *view, const Item *item, Side side) {
    Span hidden = item_hidden_lines(view, item, side);
    size_t line = hidden.start < hidden.end ? hidden.start
                  : item_is_change(item)    ? item->lines[side]
                                            : NONE;
    const Moves *moves = line != NONE ? view_moves(view, line) : NULL;
    const MovedLine *moved = moves_find(moves, line);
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
