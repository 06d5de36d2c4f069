#include "view/layout/compose.h"

#include "patch/colour.h"
#include "view/layout/code_rows.h"
#include "view/layout/heading.h"
#include "view/layout/mechanical_rows.h"
#include "view/layout/note_rows.h"
#include "view/layout/own_colours.h"
#include "view/layout/upstream_rows.h"
#include "view/model/state.h"

enum { CACHED_FROM_BYTES = 4096 };

static void read_margin(const View *view, ItemLayout *layout) {
    const Item *item = &layout->item;
    size_t index = item->id.line;
    if (item->id.slot != SLOT_OWN && index > 0 &&
        reader_line(view->reader, index)->is.kind != TW_HUNK)
        index--;
    const Line *line = reader_line(view->reader, index);
    Slice raw = item->kind == ITEM_TEXT ? SLICE("") : line_margin(line);
    buffer_clear(&layout->margin_text);
    layout->margin_styles.len = 0;
    layout->blame = (BlameLine){0};
    layout->margin = raw;
    layout->margin_width = kind_is_code(line->is.kind) ? line->margin_width : 0;
    if (raw.len > 0) {
        own_colours_read(raw, &layout->margin_styles);
        Slice plain = colour_strip_text(raw, &layout->margin_text);
        if (plain.ptr == raw.ptr)
            buffer_add(&layout->margin_text, raw);
        layout->margin = buffer_slice(&layout->margin_text);
        Passage margin = {.text = layout->margin, .tab_width = 1};
        layout->margin_width =
            max_size(layout->margin_width, passage_column(&margin, margin.text.len));
    }
    layout->margin_width = min_size(layout->margin_width, view->width / 2);
}

/* The least recently used is replaced, so never the one that the other half just took. */
static LongLine *long_line(ItemLayout *layout, const TextBox *box) {
    const Passage *passage = &box->passage;
    size_t shape[] = {box->line, box->width, passage->text.len, passage->exact.start,
                      passage->exact.end};
    LongLine *slot = &layout->long_lines[0];
    for (size_t i = 0; i < LONG_LINES_KEPT; i++) {
        LongLine *kept = &layout->long_lines[i];
        if (memcmp(kept->shape, shape, sizeof shape) == 0) {
            kept->used = layout->times_made;
            return kept;
        }
        slot = kept->used < slot->used ? kept : slot;
    }
    memcpy(slot->shape, shape, sizeof shape);
    slot->used = layout->times_made;
    slot->ends.len = slot->milestones.len = 0;
    return slot;
}

static void fit_group(const View *view, ItemLayout *layout, RowGroup *group) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        TextBox *box = &group->boxes[side];
        if (!box->present)
            continue;
        layout->ran_out |= box->text.failed;
        box->passage.tab_width = view->options.tab_width;
        /* Both halves wrap at one width, so that equal lines break alike. */
        box_fit(box, group->split ? layout_half_width(view, layout, SIDE_OLD)
                                  : view->width - layout->margin_width);
        if (box->line != NONE && box->passage.text.len > CACHED_FROM_BYTES) {
            LongLine *kept = long_line(layout, box);
            box->ends = &kept->ends;
            box->passage.milestones = &kept->milestones;
        }
    }
    if (group->split && group->is_content && item_is_one_line(&layout->item))
        group->boxes[SIDE_NEW].ends = group->boxes[SIDE_OLD].ends;
}

static bool shows(const View *view, const ItemLayout *layout, const Item *item) {
    const Item *shown = &layout->item;
    return layout_is_current(view, layout) && item_id_compare(shown->id, item->id) == 0 &&
           shown->kind == item->kind && shown->lines[SIDE_OLD] == item->lines[SIDE_OLD] &&
           shown->lines[SIDE_NEW] == item->lines[SIDE_NEW];
}

static void add_code(const View *view, ItemLayout *layout) {
    code_rows_add(view, layout);
    upstream_rows_add(view, layout);
    note_rows_add(view, layout);
}

static void add_text(const View *view, ItemLayout *layout) {
    heading_add_text(view, layout);
    note_rows_add_to_text(view, layout);
}

static void add_file(const View *view, ItemLayout *layout) {
    heading_add_file(view, layout);
    upstream_rows_add(view, layout);
    note_rows_add_to_file(view, layout);
}

static void add_gap(const View *view, ItemLayout *layout) {
    heading_add_gap(view, layout);
    upstream_rows_add(view, layout);
    note_rows_add_to_gap(view, layout);
}

/* What adds the rows of each kind of item. */
static void (*const composers[ITEM_KIND_COUNT])(const View *, ItemLayout *) = {
    [ITEM_TEXT] = add_text,
    [ITEM_FILE] = add_file,
    [ITEM_GAP] = add_gap,
    [ITEM_NOTICE] = heading_add_notice,
    [ITEM_CODE] = add_code,
    [ITEM_EXPANDED] = add_code,
    [ITEM_FOLD] = mechanical_rows_add_fold,
};

ItemLayout *layout_item(const View *view, const Item *item) {
    ItemLayout *layout = view->layout;
    if (shows(view, layout, item))
        return layout;
    layout->times_made++;
    layout->item = *item;
    layout->group_count = 0;
    layout->coloured = false;
    read_margin(view, layout);
    composers[item->kind](view, layout);
    for (size_t i = 0; i < layout->group_count; i++)
        fit_group(view, layout, layout->groups.at[i]);
    layout->epoch = view->epoch;
    layout->loads = view->reader->loads;
    layout->line_count = view->document->line_count;
    layout->was_complete = view->document->complete;
    view->caches->ran_out |= layout->ran_out || layout->margin_text.failed;
    return layout;
}
