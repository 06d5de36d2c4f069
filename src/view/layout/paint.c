#include "view/layout/paint.h"

#include "view/layout/code_rows.h"
#include "view/layout/listing_rows.h"
#include "view/model/line_filter.h"
#include "view/model/state.h"

enum { GUTTER_BYTES = 1 + MOST_NUMBERS * 11 };

/* The numbers, or blanks in their place, each right-aligned and followed by a space. */
static Slice gutter_numbers(const TextBox *box, bool shown, char text[GUTTER_BYTES]) {
    size_t len = min_size(1 + box->number_count * (box->digits + 1), GUTTER_BYTES);
    memset(text, ' ', GUTTER_BYTES);
    for (size_t i = 0; shown && i < box->number_count; i++) {
        size_t at = min_size((i + 1) * (box->digits + 1), len);
        for (size_t number = box->numbers[i]; number > 0 && at > 0; number /= 10)
            text[--at] = (char)('0' + number % 10);
    }
    return (Slice){text, len};
}

static void paint_gutter(const TextBox *box, size_t index, bool has_text, bool has_cursor,
                         BgRole bg_role, Row *row) {
    BgRole behind = box->number_count == 0 ? bg_role : has_cursor ? BG_CURSOR : BG_NONE;
    Style style = style_of(behind, has_cursor ? FG_ACCENT : box->number_role);
    char text[GUTTER_BYTES];
    if (has_cursor)
        row_add_symbol(row, SYMBOL_CURSOR, style);
    row_add_plain(row, slice_from(gutter_numbers(box, index == 0, text), has_cursor), style);
    if (box->sign_width == 0)
        return;
    size_t end = row->width + box->sign_width + 1;
    Style sign = style_of(sign_background(bg_role), box->sign_role);
    if (box->repeats_sign)
        row_add_text(row, box->sign, sign);
    else if (index == 0 && !slice_is(box->sign, " "))
        row_add_plain(row, box->sign, sign);
    else if (index > 0 && box->scrolls && has_text)
        row_add_symbol(row, SYMBOL_WRAP, style_of(sign.bg_role, FG_GUTTER));
    row_pad(row, end, style_of(bg_role, FG_TEXT));
}

/* The rows of a long line mostly fall in the same windows, whose matches the box then keeps. */
static void find_matches(const View *view, TextBox *box, Span span, Passage *passage) {
    Query *query = view->query ? view->query : line_filter_query(view);
    if (!query || !box->searched)
        return;
    Span windows = {span.start / QUERY_WINDOW, span.end / QUERY_WINDOW + 1};
    if (windows.start != box->matched_windows.start || windows.end != box->matched_windows.end) {
        box->matches.len = 0;
        box->matched_windows = windows;
        char sign = '\0';
        if (box->scrolls && query_reads_signs(query))
            sign =
                (char)(box->line == NONE ? ' ' : line_sign(reader_line(view->reader, box->line)));
        for (size_t window = sub_size(windows.start, 1); window < windows.end; window++)
            query_match_signed(query, sign, passage->text, window, &box->matches);
    }
    passage->matches = (SpanList){box->matches.at, box->matches.len};
}

/* One endless row, seen through the box, with a mark at each edge that hides more. */
static void paint_shifted(const View *view, TextBox *box, Passage *passage, Row *row) {
    Style edge = style_of(passage->base.bg_role, FG_ACCENT);
    size_t left = row->width;
    size_t limit = row->limit;
    row->limit = min_size(limit, left + box->width);
    size_t shift = box->scrolls ? view->shift : 0;
    size_t column = 0;
    size_t start = 0;
    if (shift > 0 && passage->text.len > 0) {
        row_add_symbol(row, SYMBOL_MORE_LEFT, edge);
        start = passage_offset(passage, shift + 1, &column);
        row_pad(row, left + sub_size(column, shift), passage->base);
    }
    Span rest = {start, passage->text.len};
    find_matches(view, box, (Span){start, min_size(rest.end, start + 16 * box->width)}, passage);
    size_t reached;
    bool fits = passage_offset(passage, shift + box->width, &reached) == rest.end &&
                reached <= shift + box->width;
    row->limit -= !fits && row->limit > 0;
    passage_paint(passage, rest, column, row);
    row_pad(row, fits ? 0 : row->limit, passage->base);
    row->limit = limit;
    if (!fits)
        row_add_symbol(row, SYMBOL_MORE_RIGHT, edge);
}

static void paint_text(const View *view, TextBox *box, size_t index, Passage *passage, Row *row) {
    if (!box_wraps(view, box)) {
        paint_shifted(view, box, passage, row);
        return;
    }
    Span span = box_row_span(box, index);
    row_pad(row, row->width + (index > 0 ? box->hang : 0), passage->base);
    find_matches(view, box, span, passage);
    passage_paint(passage, span, 0, row);
}

/* Unchanged lines are half of a diff, and their text need be painted in only one half. */
typedef struct {
    const TextBox *box; /* the one painted, if nothing set it apart */
    RowMark start, end;
} Twin;

static bool is_twin(const Twin *twin, const TextBox *box, const Row *row) {
    const Passage *a = twin->box ? &twin->box->passage : NULL;
    const Passage *b = &box->passage;
    return a && a->text.ptr == b->text.ptr && a->text.len == b->text.len &&
           a->tokens == b->tokens && row->width + twin->end.width - twin->start.width <= row->limit;
}

static void paint_tag(const char *tag, size_t end, BgRole bg_role, Row *row) {
    Style style = style_of(bg_role, FG_MECHANICAL);
    bool has_room = row->width + strlen(tag) + 3 <= end;
    if (!has_room && row->width + 3 > end)
        return;
    row_pad(row, end - 1 - (has_room ? strlen(tag) : 1), style_of(bg_role, FG_TEXT));
    if (has_room)
        row_add_plain(row, slice_of(tag), style);
    else
        row_add_symbol(row, SYMBOL_MECHANICAL, style);
}

/* Where no key does, a current line would only distract. */
static bool acts_on_lines(const View *view) {
    return view->outline->files.len > 0 || view->outline->commits.len > 0 ||
           listing_kind(view) != LISTING_NONE;
}

static void paint_box(const View *view, TextBox *box, size_t index, Emphasis emphasis, size_t end,
                      Twin *twin, Row *row) {
    size_t limit = row->limit;
    row->limit = min_size(limit, end);
    Passage passage = box->passage;
    passage.selected = emphasis.words;
    passage.current_match = emphasis.current_match;
    if (emphasis.selected)
        passage.base.bg_role = BG_SELECTION;
    else if (box->bare && emphasis.cursor && acts_on_lines(view))
        passage.base.bg_role = BG_CURSOR;
    bool has_row = index == 0 || (box_wraps(view, box) && box_rows(box, index + 1) > index);
    if (!has_row && !emphasis.selected) /* a tint there would read as a blank line */
        passage.base.bg_role = BG_NONE;
    if (!box->bare)
        paint_gutter(box, index, has_row, emphasis.cursor, passage.base.bg_role, row);
    bool is_plain = box->searched && !emphasis.selected && emphasis.words.end == 0 &&
                    emphasis.current_match == 0 && box->noted.len == 0;
    if (has_row && is_plain && is_twin(twin, box, row)) {
        row_repeat(row, twin->start, twin->end);
    } else if (has_row) {
        twin->start = row_mark(row);
        paint_text(view, box, index, &passage, row);
        twin->end = row_mark(row);
        twin->box = is_plain ? box : NULL;
    }
    if (box->tag && has_row && (!box_wraps(view, box) || box_rows(box, index + 2) == index + 1))
        paint_tag(box->tag, end, passage.base.bg_role, row);
    size_t counts = index == 0 ? counts_width(box->added, box->deleted) : 0;
    if (counts > 0) {
        row_pad(row, sub_size(end, counts + 1), passage.base);
        row_add_counts(row, box->added, box->deleted, passage.base.bg_role);
    }
    row_pad(row, end, style_of(passage.base.bg_role, FG_TEXT));
    row->limit = limit;
}

void paint_margin(const ItemLayout *layout, Row *row) {
    Passage margin = {.text = layout->margin,
                      .styled = layout->margin_styles.at,
                      .styled_count = layout->margin_styles.len,
                      .tab_width = 1};
    passage_paint(&margin, (Span){0, margin.text.len}, 0, row);
}

static void fill_margin(const View *view, const ItemLayout *layout, size_t index, Row *row) {
    size_t limit = row->limit;
    row->limit = min_size(limit, row->width + layout->margin_width);
    if (layout->blame.id.len == 0)
        paint_margin(layout, row);
    else if (index == 0)
        listing_rows_paint_margin(view, layout, row);
    row_pad(row, row->limit, style_of(BG_NONE, FG_TEXT));
    row->limit = limit;
}

/* Colouring reads other lines, which may push the layout's own out of the reader's cache. */
ItemLayout *paint_prepare(const View *view, const Item *item) {
    ItemLayout *layout = layout_item(view, item);
    if (!layout->coloured && item->kind == ITEM_TEXT && listing_language(view)) {
        LexState state = listing_state(view, item->id.line);
        layout = layout_item(view, item);
        listing_rows_colour(view, layout, state);
        layout->coloured = true;
    }
    if (layout->coloured || (item->kind != ITEM_CODE && item->kind != ITEM_EXPANDED))
        return layout;
    SyntaxStart start = code_rows_syntax(view, item);
    layout = layout_item(view, item);
    code_rows_colour(layout, start);
    layout->coloured = true;
    return layout;
}

/* Unlike an empty line, it has neither a number nor a sign. */
static void paint_absence(const TextBox *beside, size_t index, size_t end, Row *row) {
    Style style = style_of(BG_ABSENT, FG_GUTTER);
    size_t sign = row->width + sub_size(box_gutter_width(beside), beside->sign_width + 1);
    if (index == 0 && sign < end) {
        row_pad(row, sign, style);
        row_add_symbol(row, SYMBOL_ABSENT, style);
    }
    row_pad(row, end, style);
}

static bool paint_row(const View *view, const Item *item, size_t index, Emphasis emphasis,
                      Row *row) {
    ItemLayout *layout = paint_prepare(view, item);
    RowGroup *group = layout_group_at(view, layout, &index);
    if (!group)
        return false;
    size_t end = row->width + view->width;
    if (layout->margin_width > 0)
        fill_margin(view, layout, index, row);
    if (!group->is_content)
        emphasis = (Emphasis){.cursor = emphasis.cursor, .side = emphasis.side};
    Twin twin = {0};
    if (!group->split) {
        paint_box(view, &group->boxes[0], index, emphasis, end, &twin, row);
        return true;
    }
    Side active = group->boxes[emphasis.side].present || (emphasis.selected && !emphasis.both_sides)
                      ? emphasis.side
                      : other_side(emphasis.side);
    if (item->kind != ITEM_CODE && item->kind != ITEM_EXPANDED)
        active = SIDE_OLD;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        size_t half_end = row->width + layout_half_width(view, layout, side);
        Emphasis inactive = {.selected = emphasis.selected && emphasis.both_sides};
        if (group->boxes[side].present)
            paint_box(view, &group->boxes[side], index, side == active ? emphasis : inactive,
                      half_end, &twin, row);
        else if (group->is_content && item->kind == ITEM_CODE)
            paint_absence(&group->boxes[other_side(side)], index, half_end, row);
        row_pad(row, half_end, style_of(BG_NONE, FG_TEXT));
        if (side == SIDE_OLD)
            row_add_symbol(row, SYMBOL_DIVIDER, style_of(BG_NONE, FG_GUTTER));
    }
    return true;
}

bool paint_item(const View *view, const Item *item, size_t index, Emphasis emphasis, Row *row) {
    bool has_row = paint_row(view, item, index, emphasis, row);
    view->caches->ran_out |= row->text.failed;
    return has_row;
}
