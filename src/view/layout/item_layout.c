#include "view/layout/item_layout.h"

#include "base/require.h"
#include "view/model/state.h"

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
            layout->ran_out = true;
            return NULL;
        }
    }
    RowGroup *group = layout->groups.at[layout->group_count++];
    group->boxes[0].present = group->boxes[1].present = group->is_content = false;
    group->split = split;
    group->note_id = 0;
    return group;
}

size_t layout_half_width(const View *view, const ItemLayout *layout, Side side) {
    size_t both = sub_size(view->width, layout->margin_width + 1);
    return side == SIDE_OLD ? both / 2 : both - both / 2;
}

bool layout_is_current(const View *view, const ItemLayout *layout) {
    return layout->epoch == view->epoch && layout->loads == view->reader->loads &&
           layout->line_count == view->document->line_count &&
           layout->was_complete == view->document->complete;
}

bool box_wraps(const View *view, const TextBox *box) {
    return !box->clipped && (view->options.wrap || !box->scrolls);
}

static size_t group_rows(const View *view, RowGroup *group, size_t most) {
    REQUIRE(layout_is_current(view, view->layout));
    size_t rows = 1;
    for (size_t side = 0; side < 2; side++)
        if (group->boxes[side].present && box_wraps(view, &group->boxes[side]))
            rows = max_size(rows, box_rows(&group->boxes[side], most));
    view->caches->ran_out |=
        group->boxes[SIDE_OLD].text.failed || group->boxes[SIDE_NEW].text.failed;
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
