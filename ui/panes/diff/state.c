#include "panes/diff/state.h"

#include "view/model/log.h"

bool diff_file_item(const DiffPane *diff, Item *item) {
    if (viewport_item(diff_viewport(diff), item) && item->file != NONE)
        return true;
    app_say(diff_app(diff), "the current line is in no file");
    return false;
}

size_t diff_current_file(const DiffPane *diff) {
    const Outline *outline = diff_outline(diff);
    Item item;
    if (outline->files.len == 0 || !viewport_item(diff_viewport(diff), &item))
        return NONE;
    if (item.file != NONE)
        return item.file;
    return min_size(step_index(outline_file_before(outline, item.id.line), true),
                    outline->files.len - 1);
}

void diff_go_to_line(DiffPane *diff, size_t line) {
    Mark origin = mark_here(diff);
    viewport_go(diff_viewport(diff), item_id_of(diff_view(diff), line));
    marks_note_jump(diff, &origin);
}

void diff_go_to_file(DiffPane *diff, size_t file) {
    diff_go_to_line(diff, view_file(diff_view(diff), file)->first);
}

void diff_reveal_heading(DiffPane *diff, size_t file) {
    viewport_reveal(diff_viewport(diff),
                    (BytePos){{view_file(diff_view(diff), file)->first, SLOT_OWN}, 0});
}

size_t diff_line_in_commit(const DiffPane *diff, const Item *item) {
    return item->file == NONE ? item->id.line : view_file(diff_view(diff), item->file)->first;
}

size_t diff_commit_of(const DiffPane *diff, const Item *item) {
    return outline_commit_before(diff_outline(diff), diff_line_in_commit(diff, item));
}

bool diff_add_commit_id(const DiffPane *diff, Buffer *id) {
    Item item;
    return viewport_item(diff_viewport(diff), &item) &&
           log_add_id(diff_view(diff), diff_line_in_commit(diff, &item), id);
}
