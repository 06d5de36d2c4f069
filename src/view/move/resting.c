#include "view/move/resting.h"

#include "view/model/fold.h"
#include "view/model/sections.h"
#include "view/model/state.h"

void resting_remember(const Picking *picking, Resting *out) {
    const FilePick *first = &picking->picks.files.at[0];
    Buffer path = out->path;
    buffer_clear(&path);
    buffer_add_text(&path, first->paths[SIDE_NEW]);
    *out = (Resting){.section = picking->picks.section,
                     .path = path,
                     .is_on_heading = first->is_whole && first->line == 0};
    if (first->rows.len > 0)
        memcpy(out->at, first->rows.at[0].at, sizeof out->at);
    else if (first->line > 0)
        out->at[SIDE_OLD] = out->at[SIDE_NEW] = (uint32_t)first->line - 1;
}

/* The first of its files whose path is not before `path`, or their end. */
static size_t find_file(const View *view, Span files, Slice path) {
    while (files.start < files.end &&
           slice_compare(outline_path(view->outline, view_file(view, files.start)), path) < 0)
        files.start++;
    return files.start;
}

static bool has_path(const View *view, Span files, size_t file, Slice path) {
    return file < files.end &&
           slice_equal(outline_path(view->outline, view_file(view, file)), path);
}

static bool is_from(const Item *item, const uint32_t at[SIDE_COUNT]) {
    return item->numbers[SIDE_OLD] > at[SIDE_OLD] || item->numbers[SIDE_NEW] > at[SIDE_NEW];
}

/* Sets `found` to the first change from `at` on; or fails, with `found` at the start of the last.
 */
static bool find_change(const View *view, size_t file, const uint32_t at[SIDE_COUNT], Item *found) {
    Item item;
    bool follows_change = false;
    bool more = item_from(view, (ItemId){view_file(view, file)->first, SLOT_OWN}, found);
    for (item = *found; more && item.file == file; more = item_after(view, item.id, &item)) {
        bool is_change = item_is_change(&item);
        if (is_change && (!follows_change || is_from(&item, at)))
            *found = item;
        if (is_change && is_from(&item, at))
            return true;
        follows_change = is_change;
    }
    return false;
}

static ItemId find_place(const View *view, const Resting *resting, size_t heading) {
    static const uint32_t start[SIDE_COUNT] = {0, 0};
    static const uint32_t end[SIDE_COUNT] = {UINT32_MAX, UINT32_MAX};
    Slice path = buffer_slice(&resting->path);
    Span files = sections_files(view, heading);
    size_t file = find_file(view, files, path);
    Item item;
    if (files.start == files.end)
        return (ItemId){heading, SLOT_OWN};
    if (resting->is_on_heading)
        return (ItemId){view_file(view, min_size(file, files.end - 1))->first, SLOT_OWN};
    if (has_path(view, files, file, path) && find_change(view, file++, resting->at, &item))
        return item.id;
    find_change(view, min_size(file, files.end - 1), file < files.end ? start : end, &item);
    return item.id;
}

/* Once part of an untracked file is staged, the rest of it is unstaged. */
static size_t find_heading(const View *view, const Resting *resting) {
    size_t unstaged = sections_find(view, SECTION_UNSTAGED);
    Slice path = buffer_slice(&resting->path);
    if (resting->section == SECTION_UNTRACKED && !resting->is_on_heading && unstaged != NONE) {
        Span files = sections_files(view, unstaged);
        if (has_path(view, files, find_file(view, files, path), path))
            return unstaged;
    }
    return sections_find(view, resting->section);
}

void resting_go(Viewport *viewport, const Resting *resting) {
    const View *view = viewport->view;
    size_t heading = find_heading(view, resting);
    if (heading == NONE)
        return;
    size_t rows_above = viewport_cursor_row(viewport);
    viewport->top = viewport->cursor = (RowPos){find_place(view, resting, heading), 0};
    pos_move(view, &viewport->top, false, max_size(rows_above, viewport->height / 4));
    viewport_settle(viewport);
}
