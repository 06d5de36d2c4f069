#include "panes/diff/state.h"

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

void diff_go_to_file(DiffPane *diff, size_t file) {
    const View *view = diff_view(diff);
    viewport_go(diff_viewport(diff), item_id_of(view, view_file(view, file)->first));
}

void diff_reveal_heading(DiffPane *diff, size_t file) {
    viewport_reveal(diff_viewport(diff),
                    (BytePos){{view_file(diff_view(diff), file)->first, SLOT_OWN}, 0});
}
