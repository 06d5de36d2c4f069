#include "view/note_band.h"

#include "view/annotations.h"
#include "view/code_band.h"

/* Sightings come in order of place, so only the last span can overlap a new one. */
static void underline(Cell *cell, Place place, size_t number) {
    Slice text = cell->passage.text;
    Span span = {number == place.line ? place.start : 0,
                 number == place.end_line ? place.end : text.len};
    span.start = max_size(span.start, slice_span(text, " \t"));
    if (cell->noted.len > 0 && span.start <= vec_last(&cell->noted)->end) {
        Span *last = vec_last(&cell->noted);
        *last = (Span){min_size(last->start, span.start), max_size(last->end, span.end)};
    } else if (span.start < span.end) {
        (void)vec_push(&cell->noted, span);
    }
}

static void add_note(View *view, Sheet *sheet, const Sighting *sighting) {
    const Note *note = sighting->note;
    Cell *cell = code_band_add_aside(view, sheet, note_side(note),
                                     style_of(note->resolved ? TINT_NONE : TINT_NOTE, INK_TEXT));
    if (!cell)
        return;
    sheet->bands.at[sheet->band_count - 1]->note_id = note->id;
    cell->sign = symbol_text(SYMBOL_NOTE_BAR, view->options.ascii);
    cell->sign_ink = note->resolved ? INK_GUTTER : INK_NOTE;
    cell->repeats_sign = cell->passage.multiline = true;
    Ink label = note->resolved ? INK_DIM : INK_NOTE;
    cell_printf(cell, label, note->resolved ? "resolved" : "note");
    if (sighting->place.line < sighting->place.end_line)
        cell_printf(cell, label, " on %zu-%zu", sighting->place.line, sighting->place.end_line);
    cell_printf(cell, label, ": ");
    cell_add(cell, note->resolved ? INK_DIM : INK_TEXT, buffer_slice(&note->text));
}

void note_bands_add(View *view, Sheet *sheet) {
    Sightings sightings = annotations_notes(view, sheet->item.file);
    for (size_t i = 0; i < sightings.len; i++) {
        const Sighting *sighting = &sightings.at[i];
        Side side = note_side(sighting->note);
        size_t number = sheet->item.numbers[side];
        if (sighting->state != NOTE_ACTIVE || number < sighting->place.line ||
            number > sighting->place.end_line)
            continue;
        Cell *cell = sheet_content(sheet, side);
        if (cell && !sighting->note->resolved && !sighting->note->whole)
            underline(cell, sighting->place, number);
        if (number == sighting->place.end_line)
            add_note(view, sheet, sighting);
    }
}
