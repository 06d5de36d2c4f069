#include "view/paint.h"

#include "view/code_band.h"
#include "view/search.h"

enum { GUTTER_BYTES = 1 + MOST_NUMBERS * 11 };

/* The numbers, or blanks in their place, each right-aligned and followed by a space. */
static Slice gutter_numbers(const Cell *cell, bool shown, char text[GUTTER_BYTES]) {
    size_t len = min_size(1 + cell->number_count * (cell->digits + 1), GUTTER_BYTES);
    memset(text, ' ', GUTTER_BYTES);
    for (size_t i = 0; shown && i < cell->number_count; i++) {
        size_t at = min_size((i + 1) * (cell->digits + 1), len);
        for (size_t number = cell->numbers[i]; number > 0 && at > 0; number /= 10)
            text[--at] = (char)('0' + number % 10);
    }
    return (Slice){text, len};
}

static void paint_gutter(const Cell *cell, size_t index, bool has_text, bool has_cursor, Tint tint,
                         Row *row) {
    Tint behind = cell->number_count == 0 ? tint : has_cursor ? TINT_CURSOR : TINT_NONE;
    Style style = style_of(behind, has_cursor ? INK_ACCENT : INK_GUTTER);
    char text[GUTTER_BYTES];
    if (has_cursor)
        row_add_symbol(row, SYMBOL_CURSOR, style);
    row_add_plain(row, slice_from(gutter_numbers(cell, index == 0, text), has_cursor), style);
    if (cell->sign_width == 0)
        return;
    size_t end = row->width + cell->sign_width + 1;
    if (cell->repeats_sign)
        row_add_text(row, cell->sign, style_of(tint, cell->sign_ink));
    else if (index == 0 && !slice_is(cell->sign, " "))
        row_add_plain(row, cell->sign, style_of(tint, cell->sign_ink));
    else if (index > 0 && cell->scrolls && has_text)
        row_add_symbol(row, SYMBOL_WRAP, style_of(tint, INK_GUTTER));
    row_pad(row, end, style_of(tint, INK_TEXT));
}

/* The rows of a long line mostly fall in the same windows, whose matches the cell then keeps. */
static void find_matches(View *view, Cell *cell, Span span, Passage *passage) {
    if (!view->search || !cell->searched)
        return;
    Span windows = {span.start / QUERY_WINDOW, span.end / QUERY_WINDOW + 1};
    if (windows.start != cell->matched_windows.start || windows.end != cell->matched_windows.end) {
        cell->matches.len = 0;
        cell->matched_windows = windows;
        search_spans(view->search, passage->text, windows, &cell->matches);
    }
    passage->matches = (SpanList){cell->matches.at, cell->matches.len};
}

/* One endless row, seen through the pane, with a mark at each edge that hides more. */
static void paint_shifted(View *view, Cell *cell, Passage *passage, Row *row) {
    Style edge = style_of(passage->base.tint, INK_ACCENT);
    size_t left = row->width;
    size_t limit = row->limit;
    row->limit = min_size(limit, left + cell->width);
    size_t shift = cell->scrolls ? view->shift : 0;
    size_t column = 0;
    size_t start = 0;
    if (shift > 0 && passage->text.len > 0) {
        row_add_symbol(row, SYMBOL_MORE_LEFT, edge);
        start = passage_offset(passage, shift + 1, &column);
        row_pad(row, left + sub_size(column, shift), passage->base);
    }
    Span rest = {start, passage->text.len};
    find_matches(view, cell, (Span){start, min_size(rest.end, start + 16 * cell->width)}, passage);
    size_t reached;
    bool fits = passage_offset(passage, shift + cell->width, &reached) == rest.end &&
                reached <= shift + cell->width;
    row->limit -= !fits && row->limit > 0;
    passage_paint(passage, rest, column, row);
    row_pad(row, fits ? 0 : row->limit, passage->base);
    row->limit = limit;
    if (!fits)
        row_add_symbol(row, SYMBOL_MORE_RIGHT, edge);
}

static void paint_text(View *view, Cell *cell, size_t index, Passage *passage, Row *row) {
    if (!cell_wraps(view, cell)) {
        paint_shifted(view, cell, passage, row);
        return;
    }
    Span span = cell_row_span(cell, index);
    row_pad(row, row->width + (index > 0 ? cell->hang : 0), passage->base);
    find_matches(view, cell, span, passage);
    passage_paint(passage, span, 0, row);
}

/* Unchanged lines are half of a diff, and their text need be painted in only one pane. */
typedef struct {
    const Cell *cell; /* the one painted, if nothing set it apart */
    RowMark start, end;
} Twin;

static bool is_twin(const Twin *twin, const Cell *cell, const Row *row) {
    const Passage *a = twin->cell ? &twin->cell->passage : NULL;
    const Passage *b = &cell->passage;
    return a && a->text.ptr == b->text.ptr && a->text.len == b->text.len &&
           a->tokens == b->tokens && row->width + twin->end.width - twin->start.width <= row->limit;
}

static void paint_cell(View *view, Cell *cell, size_t index, Emphasis emphasis, size_t end,
                       Twin *twin, Row *row) {
    size_t limit = row->limit;
    row->limit = min_size(limit, end);
    Passage passage = cell->passage;
    passage.selected = emphasis.words;
    passage.current_match = emphasis.current_match;
    if (emphasis.selected)
        passage.base.tint = TINT_SELECTION;
    else if (cell->bare && emphasis.cursor && view->outline->files.len > 0)
        passage.base.tint = TINT_CURSOR;
    bool has_row = index == 0 || (cell_wraps(view, cell) && cell_rows(cell, index + 1) > index);
    if (!cell->bare)
        paint_gutter(cell, index, has_row, emphasis.cursor, passage.base.tint, row);
    bool is_plain = cell->searched && !emphasis.selected && emphasis.words.end == 0 &&
                    emphasis.current_match == 0 && cell->noted.len == 0;
    if (has_row && is_plain && is_twin(twin, cell, row)) {
        row_repeat(row, twin->start, twin->end);
    } else if (has_row) {
        twin->start = row_mark(row);
        paint_text(view, cell, index, &passage, row);
        twin->end = row_mark(row);
        twin->cell = is_plain ? cell : NULL;
    }
    size_t counts = index == 0 ? counts_width(cell->added, cell->deleted) : 0;
    if (counts > 0) {
        row_pad(row, sub_size(end, counts + 1), passage.base);
        row_add_counts(row, cell->added, cell->deleted, passage.base.tint);
    }
    row_pad(row, end, style_of(passage.base.tint, INK_TEXT));
    row->limit = limit;
}

void paint_margin(const Sheet *sheet, Row *row) {
    Passage margin = {.text = slice_head(sheet->margin, sheet->margin_width),
                      .styled = sheet->margin_styles.at,
                      .styled_count = sheet->margin_styles.len,
                      .tab_width = 1};
    passage_paint(&margin, (Span){0, margin.text.len}, 0, row);
}

/* Colouring reads other lines, which may push the sheet's own out of the reader's cache. */
Sheet *paint_prepare(View *view, const Item *item) {
    Sheet *sheet = sheet_make(view, item);
    if (sheet->coloured || (item->kind != ITEM_CODE && item->kind != ITEM_EXPANDED))
        return sheet;
    SyntaxStart start = code_band_syntax(view, item);
    sheet = sheet_make(view, item);
    code_band_colour(sheet, start);
    sheet->coloured = true;
    return sheet;
}

bool paint_item(View *view, const Item *item, size_t index, Emphasis emphasis, Row *row) {
    Sheet *sheet = paint_prepare(view, item);
    Band *band = sheet_band_at(view, sheet, &index);
    if (!band)
        return false;
    size_t end = row->width + view->width;
    if (sheet->margin_width > 0)
        paint_margin(sheet, row);
    if (!band->is_content)
        emphasis = (Emphasis){.cursor = emphasis.cursor, .side = emphasis.side};
    Twin twin = {0};
    if (!band->split) {
        paint_cell(view, &band->cells[0], index, emphasis, end, &twin, row);
        return true;
    }
    Side active =
        band->cells[emphasis.side].present || emphasis.selected ? emphasis.side : !emphasis.side;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        size_t pane_end = row->width + sheet_pane_width(view, sheet, side);
        if (band->cells[side].present)
            paint_cell(view, &band->cells[side], index, side == active ? emphasis : (Emphasis){0},
                       pane_end, &twin, row);
        row_pad(row, pane_end, style_of(TINT_NONE, INK_TEXT));
        if (side == SIDE_OLD)
            row_add_symbol(row, SYMBOL_DIVIDER, style_of(TINT_NONE, INK_GUTTER));
    }
    return true;
}
