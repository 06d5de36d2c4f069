#include "view/layout/item_layout.h"

#include "patch/colour.h"
#include "view/layout/code_rows.h"
#include "view/layout/heading.h"
#include "view/layout/note_rows.h"
#include "view/layout/own_colours.h"

enum { LONG_LINE_BYTES = 4096 };

ItemLayout *layout_new(void) {
    return calloc(1, sizeof(ItemLayout));
}

void layout_free(ItemLayout *layout) {
    if (!layout)
        return;
    for (size_t i = 0; i < layout->groups.len; i++) {
        box_free(&layout->groups.at[i]->boxes[0]);
        box_free(&layout->groups.at[i]->boxes[1]);
        free(layout->groups.at[i]);
    }
    for (size_t i = 0; i < LONG_LINES_KEPT; i++) {
        vec_free(&layout->long_lines[i].ends);
        vec_free(&layout->long_lines[i].milestones);
    }
    vec_free(&layout->groups);
    buffer_free(&layout->margin_text);
    vec_free(&layout->margin_styles);

    header_free(&layout->header);
    free(layout);
}

RowGroup *layout_add_group(ItemLayout *layout, bool split) {
    if (layout->group_count == layout->groups.len) {
        RowGroup *made = calloc(1, sizeof *made);
        if (!made || !vec_push(&layout->groups, made)) {
            free(made);
            return NULL;
        }
    }
    RowGroup *group = layout->groups.at[layout->group_count++];
    group->boxes[0].present = group->boxes[1].present = group->is_content = false;
    group->split = split;
    group->note_id = 0;
    return group;
}

size_t layout_pane_width(const View *view, const ItemLayout *layout, Side side) {
    size_t both = sub_size(view->width, layout->margin_width + 1);
    return side == SIDE_OLD ? both / 2 : both - both / 2;
}

static void read_margin(View *view, ItemLayout *layout) {
    const Item *item = &layout->item;
    size_t index = item->id.line;
    if (item->id.slot != SLOT_OWN && index > 0 &&
        reader_line(&view->reader, index)->is.kind != TW_HUNK)
        index--;
    Slice raw =
        item->kind == ITEM_TEXT ? SLICE("") : line_margin(reader_line(&view->reader, index));
    buffer_clear(&layout->margin_text);
    layout->margin_styles.len = 0;
    layout->margin = raw;
    if (raw.len > 0) {
        own_colours_read(raw, &layout->margin_styles);
        Slice plain = colour_strip_text(raw, &layout->margin_text);
        if (plain.ptr == raw.ptr)
            buffer_add(&layout->margin_text, raw);
        layout->margin = buffer_slice(&layout->margin_text);
    }
    layout->margin_width = min_size(layout->margin.len, view->width / 2);
}

/* The least recently used is replaced, so never the one that the other pane just took. */
static LongLine *long_line(const View *view, ItemLayout *layout, const TextBox *box) {
    const Passage *passage = &box->passage;
    size_t shape[] = {box->line, box->width, passage->text.len, passage->exact.start,
                      passage->exact.end};
    LongLine *slot = &layout->long_lines[0];
    for (size_t i = 0; i < LONG_LINES_KEPT; i++) {
        LongLine *kept = &layout->long_lines[i];
        if (memcmp(kept->shape, shape, sizeof shape) == 0) {
            kept->used = view->layouts_made;
            return kept;
        }
        slot = kept->used < slot->used ? kept : slot;
    }
    memcpy(slot->shape, shape, sizeof shape);
    slot->used = view->layouts_made;
    slot->ends.len = slot->milestones.len = 0;
    return slot;
}

static void fit_group(View *view, ItemLayout *layout, RowGroup *group) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        TextBox *box = &group->boxes[side];
        if (!box->present)
            continue;
        box->passage.tab_width = view->options.tab_width;
        /* Both panes wrap at one width, so that equal lines break alike. */
        box_fit(box, group->split ? layout_pane_width(view, layout, SIDE_OLD)
                                  : view->width - layout->margin_width);
        if (box->line != NONE && box->passage.text.len > LONG_LINE_BYTES) {
            LongLine *kept = long_line(view, layout, box);
            box->ends = &kept->ends;
            box->passage.milestones = &kept->milestones;
        }
    }
    if (group->split && group->is_content && !item_is_change(&layout->item))
        group->boxes[SIDE_NEW].ends = group->boxes[SIDE_OLD].ends;
}

static bool is_current(const View *view, const ItemLayout *layout, const Item *item) {
    return layout->epoch == view->epoch && layout->loads == view->reader.loads &&
           layout->line_count == view->document->line_count &&
           item_id_compare(layout->item.id, item->id) == 0 && layout->item.kind == item->kind &&
           layout->item.lines[0] == item->lines[0] && layout->item.lines[1] == item->lines[1];
}

ItemLayout *layout_item(View *view, const Item *item) {
    ItemLayout *layout = view->layout;
    if (is_current(view, layout, item))
        return layout;
    view->layouts_made++;
    layout->item = *item;
    layout->group_count = 0;
    layout->coloured = false;
    read_margin(view, layout);
    if (item->kind == ITEM_CODE || item->kind == ITEM_EXPANDED) {
        code_rows_add(view, layout);
        note_rows_add(view, layout);
    } else {
        heading_add(view, layout);
    }
    for (size_t i = 0; i < layout->group_count; i++)
        fit_group(view, layout, layout->groups.at[i]);
    layout->epoch = view->epoch;
    layout->loads = view->reader.loads;
    layout->line_count = view->document->line_count;
    return layout;
}

static size_t group_rows(const View *view, RowGroup *group, size_t most) {
    size_t rows = 1;
    for (size_t side = 0; side < 2; side++)
        if (group->boxes[side].present && box_wraps(view, &group->boxes[side]))
            rows = max_size(rows, box_rows(&group->boxes[side], most));
    return min_size(rows, most);
}

size_t layout_rows(const View *view, ItemLayout *layout, size_t most) {
    size_t rows = 0;
    for (size_t i = 0; i < layout->group_count && rows < most; i++)
        rows += group_rows(view, layout->groups.at[i], most - rows);
    return max_size(rows, 1);
}

RowGroup *layout_group_at(const View *view, ItemLayout *layout, size_t *row) {
    for (size_t i = 0; i < layout->group_count; i++) {
        size_t rows = group_rows(view, layout->groups.at[i], *row + 1);
        if (*row < rows)
            return layout->groups.at[i];
        *row -= rows;
    }
    return NULL;
}

TextBox *layout_content(ItemLayout *layout, Side side) {
    for (size_t i = 0; i < layout->group_count; i++) {
        RowGroup *group = layout->groups.at[i];
        if (group->is_content)
            return &group->boxes[group->boxes[side].present ? side : !side];
    }
    return NULL;
}

static size_t rows_above_content(const View *view, ItemLayout *layout) {
    size_t rows = 0;
    for (size_t i = 0; i < layout->group_count && !layout->groups.at[i]->is_content; i++)
        rows += group_rows(view, layout->groups.at[i], SIZE_MAX);
    return rows;
}

size_t layout_row_of(const View *view, ItemLayout *layout, Side side, size_t offset) {
    TextBox *box = layout_content(layout, side);
    if (!box)
        return 0;
    return rows_above_content(view, layout) + (box_wraps(view, box) ? box_row_of(box, offset) : 0);
}

Span layout_row_span(const View *view, ItemLayout *layout, Side side, size_t row) {
    TextBox *box = layout_content(layout, side);
    size_t above = rows_above_content(view, layout);
    if (!box || row < above)
        return (Span){0, 0};
    if (!box_wraps(view, box)) {
        size_t column;
        return (Span){passage_offset(&box->passage, view->shift, &column),
                      passage_offset(&box->passage, view->shift + box->width - 1, &column)};
    }
    box_rows(box, row - above + 1);
    return box_row_span(box, row - above);
}
