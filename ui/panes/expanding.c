#include "panes/expanding.h"

#include "panes/searching.h"
#include "view/model/fold.h"
#include "view/model/gap.h"

enum { EXPAND_STEP = 10 };

/* At a gap, both its ends grow. In a hunk, the context above and below that hunk does. */
static bool expand_near(View *view, const Item *item, size_t lines, bool *grew, Error *error) {
    const File *file = view_file(view, item->file);
    size_t line = max_size(item->id.line, file->body);
    if (item->kind == ITEM_GAP) {
        Gap gap;
        bool has_hunk_above = gap_before(view, line, &gap) && line > file->body;
        return gap_expand(view, item->file, line, has_hunk_above ? lines : 0,
                          gap.trailing ? 0 : lines, grew, error);
    }
    Gap gap;
    bool follows_hunk = item->kind == ITEM_EXPANDED && gap_before(view, line, &gap) &&
                        item->id.slot - SLOT_GAP < gap.below && line > file->body;
    size_t count = reader_line(&view->reader, min_size(line - follows_hunk, file->end - 1))->hunks;
    size_t next = reader_find_hunk(&view->reader, count + 1);
    return gap_expand(view, item->file, reader_find_hunk(&view->reader, count), 0, lines, grew,
                      error) &&
           gap_expand(view, item->file, min_size(next, file->end), lines, 0, grew, error);
}

void expand_context(App *app, bool whole, size_t count) {
    View *view = app_view(app);
    Viewport *viewport = app_viewport(app);
    Item item;
    Error error;
    bool grew = whole;
    if (!app_file_item(app, &item))
        return;
    const File *file = view_file(view, item.file);
    if (file->body == file->end) {
        app_say(app, "this file has no lines to show");
        return;
    }
    bool on_top = pos_compare(viewport->top, viewport->cursor) == 0;
    if (fold_is_closed(view, item.file))
        fold_set(view, item.file, false);
    if (!(whole ? gap_show_whole(view, item.file, !(view_state(view, item.file) & STATE_WHOLE),
                                 &error)
                : expand_near(view, &item, count ? count : EXPAND_STEP, &grew, &error)))
        app_warn(app, error.text);
    else if (!grew)
        app_say(app, "there is no more context here");
    /* The cursor follows the gap's row, so that the key can be pressed again. */
    if (item.kind == ITEM_GAP && !whole && item.id.line < file->end)
        viewport->cursor.item = item_id_of(view, item.id.line);
    else if (on_top && !whole && item.kind == ITEM_CODE)
        pos_move(view, &viewport->top, false, min_size(EXPAND_STEP, viewport->height / 2));
    searching_refresh(app);
}
