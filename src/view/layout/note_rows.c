#include "view/layout/note_rows.h"

#include "base/limits.h"
#include "view/layout/code_rows.h"
#include "view/model/annotations.h"
#include "view/model/file_texts.h"
#include "view/model/gap.h"
#include "view/model/state.h"

#include <time.h>

/* Of the code that a changed note was on, and of what replaced it. */
enum { MOST_QUOTED_LINES = 8 };
enum { MOST_UNDER_A_GAP = 8 };
#define SUGGESTED "suggested"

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

/* Where one note's rows go. */
typedef struct {
    const View *view;
    ItemLayout *layout;
    const Note *note;
    Side half;
} NoteRows;

TextBox *note_rows_add_barred(const View *view, ItemLayout *layout, Side half, BgRole background,
                              FgRole bar) {
    Style base = style_of(background, FG_TEXT);
    TextBox *box = NULL;
    if (layout->item.kind != ITEM_FILE && layout->item.kind != ITEM_TEXT) {
        box = code_rows_add_aside(view, layout, half, base);
    } else if (layout_add_group(layout, false)) {
        box_start(box = &layout->groups.at[layout->group_count - 1]->boxes[0], base);
        box->sign_width = 2;
    }
    if (!box)
        return NULL;
    box->sign = symbol_text(SYMBOL_NOTE_BAR, view->options.ascii);
    box->sign_role = bar;
    box->repeats_sign = box->passage.multiline = true;
    return box;
}

/* `said` is the note or the reply that the row belongs to. */
static TextBox *add_row(const NoteRows *rows, const Note *said, BgRole background) {
    bool is_resolved = rows->note->resolved;
    ItemLayout *layout = rows->layout;
    TextBox *box =
        note_rows_add_barred(rows->view, layout, rows->half, is_resolved ? BG_NONE : background,
                             is_resolved ? FG_GUTTER : FG_NOTE);
    if (box)
        layout->groups.at[layout->group_count - 1]->note_id = said->id;
    return box;
}

static void add_text(const NoteRows *rows, TextBox *box, const Note *said) {
    Slice text = buffer_slice(&said->text);
    Slice rest = text;
    bool is_folded = rows->note->resolved && rows->view->notes->snapshot;
    box_add(box, rows->note->resolved ? FG_DIM : FG_TEXT,
            is_folded ? slice_cut(&rest, '\n') : text);
    if (is_folded && (rest.len > 0 || said->replies.len > 0))
        box_add(box, FG_DIM, SLICE(" ..."));
    if (!rows->view->notes->snapshot && rows->note->replies.len == 0)
        return;
    char when[32] = "";
    struct tm parts;
    if (said->created > 0 && localtime_r(&(time_t){(time_t)said->created}, &parts))
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", &parts);
    if (said->author[0] || when[0])
        box_printf(box, FG_DIM, "%s(%s%s%s)", said->text.len ? "  " : "", said->author,
                   said->author[0] && when[0] ? ", " : "", when);
}

static void add_code_row(const NoteRows *rows, Side side, const char *label, Slice line) {
    TextBox *box = add_row(rows, rows->note, side == SIDE_OLD ? BG_DEL : BG_ADD);
    if (!box)
        return;
    slice_chop(&line, "\r");
    int width = rows->note->suggestion.len > 0 && label[1] ? (int)strlen(SUGGESTED) : 0;
    box_printf(box, side == SIDE_OLD ? FG_DEL : FG_ADD, "%-*s ", width, label);
    box_add(box, FG_TEXT, line);
}

static void add_code(const NoteRows *rows, Side side, const char *label, Slice code, size_t most) {
    do
        add_code_row(rows, side, label, most-- > 0 ? slice_cut(&code, '\n') : SLICE("..."));
    while (code.len > 0 && most != NONE);
}

static void add_was_and_now(const NoteRows *rows, Span now) {
    const FileText *text = file_texts_find(rows->view, rows->layout->item.file);
    text = text && (rows->note->side == SIDE_NEW || text->has_old) ? text : NULL;
    add_code(rows, SIDE_OLD, "was", buffer_slice(&rows->note->quote), MOST_QUOTED_LINES);
    if (now.start == now.end)
        add_code_row(rows, SIDE_NEW, "now", SLICE("(removed)"));
    for (size_t i = 0; text && i < min_size(now.end - now.start, MOST_QUOTED_LINES + 1); i++)
        add_code_row(rows, SIDE_NEW, "now",
                     i < MOST_QUOTED_LINES
                         ? side_text_line(&text->sides[rows->note->side], now.start + i)
                         : SLICE("..."));
}

static void add_quote(const NoteRows *rows) {
    Slice rest = buffer_slice(&rows->note->quote);
    TextBox *box = add_row(rows, rows->note, BG_NOTE);
    Slice line = slice_head(slice_trim(slice_cut(&rest, '\n')), LIMIT_NOTE_BYTES);
    if (!box)
        return;
    box->clipped = true;
    box_printf(box, FG_DIM, "> %.*s%s", SLICE_ARGS(line), rest.len > 0 ? " ..." : "");
}

static const char *name_of(const Note *note) {
    static const char *const verdicts[] = {[VERDICT_COMMENT] = "summary",
                                           [VERDICT_APPROVE] = "approved",
                                           [VERDICT_REQUEST_CHANGES] = "changes requested"};
    return note->resolved               ? "resolved"
           : note->subject == ON_REVIEW ? verdicts[note->verdict]
           : note->suggests             ? "suggestion"
                                        : "note";
}

static void add_note(const View *view, ItemLayout *layout, const PlacedNote *placed, Side half) {
    const Note *note = placed->note;
    NoteRows rows = {view, layout, note, half};
    TextBox *box = add_row(&rows, note, BG_NOTE);
    if (!box)
        return;
    FgRole label = note->resolved ? FG_DIM : FG_NOTE;
    box_printf(box, label, "%s", name_of(note));
    if (placed->range.line < placed->range.end_line)
        box_printf(box, label, " on %zu-%zu", placed->range.line, placed->range.end_line);
    else if (layout->item.kind == ITEM_GAP)
        box_printf(box, label, " on line %zu", placed_last_line(placed));
    if (view->notes->snapshot && !note->resolved && fate_words(placed_fate(placed)))
        box_printf(box, placed_fate(placed) == FATE_CHANGED ? FG_WARNING : FG_DIM, ", %s",
                   fate_words(placed_fate(placed)));
    if (note->is_restored && !note->resolved)
        box_printf(box, FG_WARNING, " (restored)");
    if (note->is_guessed)
        box_printf(box, FG_WARNING, ", file guessed from %s", note->path);
    box_printf(box, label, "%s", note->text.len > 0 || note->suggests ? ": " : " ");
    add_text(&rows, box, note);
    if (note->resolved)
        return;
    if (placed->state == NOTE_OUTDATED)
        add_was_and_now(&rows, placed->now);
    else if (note->suggests)
        add_code(&rows, SIDE_OLD, "-", buffer_slice(&note->quote), LIMIT_NOTE_BYTES);
    else if (layout->item.kind == ITEM_GAP)
        add_quote(&rows);
    if (note->suggestion.len > 0)
        add_code(&rows, SIDE_NEW, placed->state == NOTE_OUTDATED ? SUGGESTED : "+",
                 buffer_slice(&note->suggestion), LIMIT_NOTE_BYTES);
    for (size_t i = 0;
         i < note->replies.len && (box = add_row(&rows, &note->replies.at[i], BG_NOTE)); i++) {
        box_printf(box, label, "reply: ");
        add_text(&rows, box, &note->replies.at[i]);
    }
}

void note_rows_add(const View *view, ItemLayout *layout) {
    PlacedNotes placements = annotations_notes(view, layout->item.file);
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Side side = placed->note->side;
        Side half = side;
        size_t number = layout->item.numbers[side];
        size_t last = placed_last_line(placed);
        if (layout->item.has_rivals && side == SIDE_NEW && number > last) {
            Item ours = layout->item;
            item_choose_rival(view, &ours, half = SIDE_OLD);
            number = ours.numbers[SIDE_NEW];
        }
        if (number < min_size(placed->range.line, last) || number > last ||
            placed->note->subject != ON_CODE || !annotations_is_drawn(view, placed))
            continue;
        TextBox *box = layout_content(layout, half);
        if (box && placed->state == NOTE_ACTIVE && !placed->note->resolved && !placed->note->whole)
            underline(box, placed->range, number);
        if (number == last)
            add_note(view, layout, placed, half);
    }
}

void note_rows_add_to_file(const View *view, ItemLayout *layout) {
    PlacedNotes placements = annotations_notes(view, layout->item.file);
    for (size_t i = 0; i < placements.len; i++)
        if (annotations_is_under_heading(view, layout->item.file, &placements.at[i]))
            add_note(view, layout, &placements.at[i], SIDE_NEW);
}

void note_rows_add_to_gap(const View *view, ItemLayout *layout) {
    PlacedNotes placements = annotations_notes(view, layout->item.file);
    Gap gap;
    if (!view->is_review || placements.len == 0 || !gap_before(view, layout->item.id.line, &gap))
        return;
    size_t count = 0;
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        Span hidden = gap_hidden_numbers(&gap, placed->note->side);
        size_t last = placed_last_line(placed);
        if (last >= hidden.start && last < hidden.end &&
            annotations_is_open_on_code(view, placed) && ++count <= MOST_UNDER_A_GAP)
            add_note(view, layout, placed, placed->note->side);
    }
    TextBox *box = count > MOST_UNDER_A_GAP
                       ? note_rows_add_barred(view, layout, SIDE_NEW, BG_NOTE, FG_NOTE)
                       : NULL;
    if (box)
        box_printf(box, FG_NOTE, "%zu more in these lines", count - MOST_UNDER_A_GAP);
}

/* The notes that were not addressed are the very ones that this diff does not have. */
static void add_tally(const View *view, ItemLayout *layout) {
    static const Fate fates[] = {FATE_CHANGED, FATE_NEARBY, FATE_UNTOUCHED};
    const Notes *notes = &view->notes->notes;
    TextBox *box = NULL;
    for (size_t i = 0; i < COUNT_OF(fates); i++) {
        size_t count = 0;
        for (size_t k = 0; k < notes->len; k++)
            count += !notes->at[k].resolved && notes->at[k].fate == fates[i];
        const char *before = box ? "," : "open notes:";
        if (count > 0 &&
            (box || (box = note_rows_add_barred(view, layout, SIDE_NEW, BG_NOTE, FG_NOTE))))
            box_printf(box, FG_NOTE, "%s %zu %s", before, count,
                       fates[i] == FATE_NEARBY ? "with changes nearby" : fate_words(fates[i]));
    }
    if (box)
        box_printf(box, FG_DIM, " (:list-notes)");
}

void note_rows_add_to_text(const View *view, ItemLayout *layout) {
    if (view->notes && view->since && layout->item.id.line == 0)
        add_tally(view, layout);
    for (size_t i = 0; view->notes && i < view->notes->loose.len; i++) {
        PlacedNote placed = {.note = view->notes->loose.at[i], .state = NOTE_ACTIVE};
        if (annotations_is_under_text(view, placed.note, layout->item.id.line))
            add_note(view, layout, &placed, SIDE_NEW);
    }
}
