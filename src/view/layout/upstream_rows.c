#include "view/layout/upstream_rows.h"

#include "view/layout/note_rows.h"
#include "view/model/annotations.h"
#include "view/model/gap.h"

static void add_version(const View *view, ItemLayout *layout, const char *label, const Buffer *text,
                        BgRole background, FgRole colour) {
    Slice rest = buffer_slice(text);
    do {
        Slice line = slice_cut(&rest, '\n');
        TextBox *box = note_rows_add_barred(view, layout, SIDE_NEW, background, FG_WARNING);
        if (!box)
            return;
        slice_chop(&line, "\r");
        box_printf(box, colour, "%-8s ", label);
        box_add(box, text->len ? FG_TEXT : FG_DIM, text->len ? line : SLICE("(no lines)"));
    } while (rest.len > 0);
}

static void add_conflict(const View *view, ItemLayout *layout, const UpstreamConflict *conflict) {
    TextBox *box = note_rows_add_barred(view, layout, SIDE_NEW, BG_NONE, FG_WARNING);
    if (!box)
        return;
    if (conflict->words.len > 0) {
        box_printf(box, FG_WARNING, "conflict: %s", conflict->words.ptr);
        return;
    }
    box_printf(box, FG_WARNING, "conflict with upstream at line %zu", conflict->line);
    add_version(view, layout, "upstream", &conflict->upstream, BG_THEIRS, FG_ACCENT);
    add_version(view, layout, "reviewed", &conflict->reviewed, BG_DEL, FG_DEL);
    add_version(view, layout, "now", &conflict->now, BG_ADD, FG_ADD);
}

/* The lines of the new side that an item stands for. A heading's is 0. */
static Span lines_of(const View *view, const Item *item) {
    size_t number = item->numbers[SIDE_NEW];
    Gap gap;
    if (item->kind == ITEM_GAP)
        return gap_before(view, item->id.line, &gap) ? gap_hidden_numbers(&gap, SIDE_NEW)
                                                     : (Span){0};
    return (Span){number, number + (number > 0 || item->kind == ITEM_FILE)};
}

void upstream_rows_add(const View *view, ItemLayout *layout) {
    size_t file = layout->item.file;
    UpstreamConflicts conflicts = annotations_conflicts(view, file);
    Span lines = conflicts.len > 0 ? lines_of(view, &layout->item) : (Span){0};
    for (size_t i = 0; i < conflicts.len; i++) {
        size_t line = annotations_conflict_line(view, file, &conflicts.at[i]);
        if (line >= lines.start && line < lines.end)
            add_conflict(view, layout, &conflicts.at[i]);
    }
}
