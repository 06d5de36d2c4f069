#include "view/layout/note_rows.h"

#include "view/layout/code_rows.h"
#include "view/model/annotations.h"
#include "view/model/state.h"

/* PlacedNotes come in order of place, so only the last span can overlap a new one. */
static void underline(TextBox *box, NoteRange range, size_t number) {
    Slice text = box->passage.text;
    Span span = {number == range.line ? range.start : 0,
                 number == range.end_line ? range.end : text.len};
    span.start = max_size(span.start, slice_span(text, " \t"));
    if (box->noted.len > 0 && span.start <= vec_last(&box->noted)->end) {
        Span *last = vec_last(&box->noted);
        *last = (Span){min_size(last->start, span.start), max_size(last->end, span.end)};
    } else if (span.start < span.end) {
        box->text.failed |= !vec_push(&box->noted, span);
    }
}

static void add_note(const View *view, ItemLayout *layout, const PlacedNote *placed, Side pane) {
    const Note *note = placed->note;
    TextBox *box = code_rows_add_aside(view, layout, pane,
                                       style_of(note->resolved ? BG_NONE : BG_NOTE, FG_TEXT));
    if (!box)
        return;
    layout->groups.at[layout->group_count - 1]->note_id = note->id;
    box->sign = symbol_text(SYMBOL_NOTE_BAR, view->options.ascii);
    box->sign_role = note->resolved ? FG_GUTTER : FG_NOTE;
    box->repeats_sign = box->passage.multiline = true;
    FgRole label = note->resolved ? FG_DIM : FG_NOTE;
    box_printf(box, label, note->resolved ? "resolved" : "note");
    if (placed->range.line < placed->range.end_line)
        box_printf(box, label, " on %zu-%zu", placed->range.line, placed->range.end_line);
    box_printf(box, label, ": ");
    box_add(box, note->resolved ? FG_DIM : FG_TEXT, buffer_slice(&note->text));
}

void note_rows_add(const View *view, ItemLayout *layout) {
    PlacedNotes placements = annotations_notes(view, layout->item.file);
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Side side = placed->note->side;
        Side pane = side;
        size_t number = layout->item.numbers[side];
        if (layout->item.has_rivals && side == SIDE_NEW && number > placed->range.end_line) {
            Item ours = layout->item;
            item_choose_rival(view, &ours, pane = SIDE_OLD);
            number = ours.numbers[SIDE_NEW];
        }
        if (placed->state != NOTE_ACTIVE || number < placed->range.line ||
            number > placed->range.end_line)
            continue;
        TextBox *box = layout_content(layout, pane);
        if (box && !placed->note->resolved && !placed->note->whole)
            underline(box, placed->range, number);
        if (number == placed->range.end_line)
            add_note(view, layout, placed, pane);
    }
}
