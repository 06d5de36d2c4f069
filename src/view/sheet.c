#include "view/sheet.h"

#include "patch/colour.h"
#include "view/code_band.h"
#include "view/heading.h"
#include "view/note_band.h"
#include "view/own_colours.h"

enum { LONG_LINE_BYTES = 4096 };

Sheet *sheet_new(void) {
    return calloc(1, sizeof(Sheet));
}

void sheet_free(Sheet *sheet) {
    if (!sheet)
        return;
    for (size_t i = 0; i < sheet->bands.len; i++) {
        cell_free(&sheet->bands.at[i]->cells[0]);
        cell_free(&sheet->bands.at[i]->cells[1]);
        free(sheet->bands.at[i]);
    }
    for (size_t i = 0; i < LONG_LINES_KEPT; i++) {
        vec_free(&sheet->long_lines[i].ends);
        vec_free(&sheet->long_lines[i].milestones);
    }
    vec_free(&sheet->bands);
    buffer_free(&sheet->margin_text);
    vec_free(&sheet->margin_styles);

    header_free(&sheet->header);
    free(sheet);
}

Band *sheet_add_band(Sheet *sheet, bool split) {
    if (sheet->band_count == sheet->bands.len) {
        Band *made = calloc(1, sizeof *made);
        if (!made || !vec_push(&sheet->bands, made)) {
            free(made);
            return NULL;
        }
    }
    Band *band = sheet->bands.at[sheet->band_count++];
    band->cells[0].present = band->cells[1].present = band->is_content = false;
    band->split = split;
    band->note_id = 0;
    return band;
}

size_t sheet_pane_width(const View *view, const Sheet *sheet, Side side) {
    size_t both = sub_size(view->width, sheet->margin_width + 1);
    return side == SIDE_OLD ? both / 2 : both - both / 2;
}

static void read_margin(View *view, Sheet *sheet) {
    const Item *item = &sheet->item;
    size_t index = item->key.line;
    if (item->key.slot != SLOT_OWN && index > 0 &&
        reader_line(&view->reader, index)->is.kind != TW_HUNK)
        index--;
    Slice raw =
        item->kind == ITEM_TEXT ? SLICE("") : line_margin(reader_line(&view->reader, index));
    buffer_clear(&sheet->margin_text);
    sheet->margin_styles.len = 0;
    sheet->margin = raw;
    if (raw.len > 0) {
        own_colours_read(raw, &sheet->margin_styles);
        Slice plain = colour_strip_text(raw, &sheet->margin_text);
        if (plain.ptr == raw.ptr)
            buffer_add(&sheet->margin_text, raw);
        sheet->margin = buffer_slice(&sheet->margin_text);
    }
    sheet->margin_width = min_size(sheet->margin.len, view->width / 2);
}

/* The least recently used is replaced, so never the one that the other pane just took. */
static LongLine *long_line(const View *view, Sheet *sheet, const Cell *cell) {
    const Passage *passage = &cell->passage;
    size_t shape[] = {cell->line, cell->width, passage->text.len, passage->exact.start,
                      passage->exact.end};
    LongLine *slot = &sheet->long_lines[0];
    for (size_t i = 0; i < LONG_LINES_KEPT; i++) {
        LongLine *kept = &sheet->long_lines[i];
        if (memcmp(kept->shape, shape, sizeof shape) == 0) {
            kept->used = view->sheets_made;
            return kept;
        }
        slot = kept->used < slot->used ? kept : slot;
    }
    memcpy(slot->shape, shape, sizeof shape);
    slot->used = view->sheets_made;
    slot->ends.len = slot->milestones.len = 0;
    return slot;
}

static void fit_band(View *view, Sheet *sheet, Band *band) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        Cell *cell = &band->cells[side];
        if (!cell->present)
            continue;
        cell->passage.tab_width = view->options.tab_width;
        /* Both panes wrap at one width, so that equal lines break alike. */
        cell_fit(cell, band->split ? sheet_pane_width(view, sheet, SIDE_OLD)
                                   : view->width - sheet->margin_width);
        if (cell->line != NONE && cell->passage.text.len > LONG_LINE_BYTES) {
            LongLine *kept = long_line(view, sheet, cell);
            cell->ends = &kept->ends;
            cell->passage.milestones = &kept->milestones;
        }
    }
    if (band->split && band->is_content && !item_is_change(&sheet->item))
        band->cells[SIDE_NEW].ends = band->cells[SIDE_OLD].ends;
}

static bool is_current(const View *view, const Sheet *sheet, const Item *item) {
    return sheet->epoch == view->epoch && sheet->loads == view->reader.loads &&
           sheet->line_count == view->document->line_count &&
           key_compare(sheet->item.key, item->key) == 0 && sheet->item.kind == item->kind &&
           sheet->item.lines[0] == item->lines[0] && sheet->item.lines[1] == item->lines[1];
}

Sheet *sheet_make(View *view, const Item *item) {
    Sheet *sheet = view->sheet;
    if (is_current(view, sheet, item))
        return sheet;
    view->sheets_made++;
    sheet->item = *item;
    sheet->band_count = 0;
    sheet->coloured = false;
    read_margin(view, sheet);
    if (item->kind == ITEM_CODE || item->kind == ITEM_EXPANDED) {
        code_band_add(view, sheet);
        note_bands_add(view, sheet);
    } else {
        heading_add(view, sheet);
    }
    for (size_t i = 0; i < sheet->band_count; i++)
        fit_band(view, sheet, sheet->bands.at[i]);
    sheet->epoch = view->epoch;
    sheet->loads = view->reader.loads;
    sheet->line_count = view->document->line_count;
    return sheet;
}

static size_t band_rows(const View *view, Band *band, size_t most) {
    size_t rows = 1;
    for (size_t side = 0; side < 2; side++)
        if (band->cells[side].present && cell_wraps(view, &band->cells[side]))
            rows = max_size(rows, cell_rows(&band->cells[side], most));
    return min_size(rows, most);
}

size_t sheet_rows(const View *view, Sheet *sheet, size_t most) {
    size_t rows = 0;
    for (size_t i = 0; i < sheet->band_count && rows < most; i++)
        rows += band_rows(view, sheet->bands.at[i], most - rows);
    return max_size(rows, 1);
}

Band *sheet_band_at(const View *view, Sheet *sheet, size_t *row) {
    for (size_t i = 0; i < sheet->band_count; i++) {
        size_t rows = band_rows(view, sheet->bands.at[i], *row + 1);
        if (*row < rows)
            return sheet->bands.at[i];
        *row -= rows;
    }
    return NULL;
}

Cell *sheet_content(Sheet *sheet, Side side) {
    for (size_t i = 0; i < sheet->band_count; i++) {
        Band *band = sheet->bands.at[i];
        if (band->is_content)
            return &band->cells[band->cells[side].present ? side : !side];
    }
    return NULL;
}

static size_t rows_above_content(const View *view, Sheet *sheet) {
    size_t rows = 0;
    for (size_t i = 0; i < sheet->band_count && !sheet->bands.at[i]->is_content; i++)
        rows += band_rows(view, sheet->bands.at[i], SIZE_MAX);
    return rows;
}

size_t sheet_row_of(const View *view, Sheet *sheet, Side side, size_t offset) {
    Cell *cell = sheet_content(sheet, side);
    if (!cell)
        return 0;
    return rows_above_content(view, sheet) +
           (cell_wraps(view, cell) ? cell_row_of(cell, offset) : 0);
}

Span sheet_row_span(const View *view, Sheet *sheet, Side side, size_t row) {
    Cell *cell = sheet_content(sheet, side);
    size_t above = rows_above_content(view, sheet);
    if (!cell || row < above)
        return (Span){0, 0};
    if (!cell_wraps(view, cell)) {
        size_t column;
        return (Span){passage_offset(&cell->passage, view->shift, &column),
                      passage_offset(&cell->passage, view->shift + cell->width - 1, &column)};
    }
    cell_rows(cell, row - above + 1);
    return cell_row_span(cell, row - above);
}
