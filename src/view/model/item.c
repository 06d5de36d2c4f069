#include "view/model/item.h"

#include "view/model/file_texts.h"
#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/model/state.h"

static Item blank_item(ItemId id, ItemKind kind, size_t file) {
    return (Item){id, kind, file, {NONE, NONE}, {0, 0}};
}

static void put_line(const View *view, Item *item, size_t index) {
    const Line *line = reader_line(view->reader, index);
    if (line->is.kind != TW_ADD)
        item->lines[SIDE_OLD] = index;
    if (line->is.kind != TW_DEL)
        item->lines[SIDE_NEW] = index;
    if (line->is.old_no)
        item->numbers[SIDE_OLD] = line->is.old_no;
    if (line->is.new_no)
        item->numbers[SIDE_NEW] = line->is.new_no;
}

/* A run has fewer rows than lines; the ids that are left over show nothing. */
static bool run_item(const View *view, size_t index, Item *item, Span *hidden) {
    bool is_marker = reader_line(view->reader, index)->is.kind == TW_NO_NEWLINE;
    const Pairing *pairing = view_pairing(view, index - is_marker);
    size_t row = index - pairing->run.first;
    *hidden = (Span){min_size(pairing->run.first + pairing_row_count(pairing), index),
                     max_size(pairing->run.end, index + 1)};
    if (row >= pairing_row_count(pairing))
        return false;
    PairedRow paired = pairing_row(pairing, row);
    for (size_t side = 0; side < 2; side++)
        if (paired.line[side] != NONE)
            put_line(view, item, paired.line[side]);
    return true;
}

/* Otherwise `hidden` gets the lines around `index` that have no item of their own either. */
static bool own_item(const View *view, size_t index, Item *item, Span *hidden) {
    size_t file = outline_file_at(view->outline, index);
    const File *record = file == NONE ? NULL : view_file(view, file);
    *item = blank_item((ItemId){index, SLOT_OWN}, ITEM_CODE, file);
    *hidden = (Span){index, index + 1};
    if (index >= view->document->line_count)
        return false;
    if (record && !(record->flags & FILE_WORD_DIFF) && record->first < record->body) {
        item->kind = index == record->first ? ITEM_FILE : ITEM_CODE;
        size_t end = fold_is_closed(view, file) ? record->end : record->body;
        if (index < end) {
            *hidden = (Span){record->first + 1, end};
            return item->kind == ITEM_FILE;
        }
    }
    unsigned kind = reader_line(view->reader, index)->is.kind;
    if (kind == TW_META || !record) {
        item->kind = ITEM_TEXT;
        item->lines[SIDE_NEW] = index;
        return true;
    }
    if (kind == TW_HUNK ||
        (kind == TW_NO_NEWLINE &&
         (!view_splits(view, file) || reader_line(view->reader, index - 1)->is.kind == TW_CONTEXT ||
          reader_line(view->reader, index - 1)->is.kind == TW_META)))
        return false;
    if (kind != TW_CONTEXT && view_splits(view, file))
        return run_item(view, index, item, hidden);
    put_line(view, item, index);
    return true;
}

HunkFault item_fault_before(const View *view, size_t line) {
    const Document *document = view->document;
    if (line < document->line_count)
        return (HunkFault)reader_line(view->reader, line)->is.fault;
    return document->complete ? parser_fault(&document->parser) : FAULT_NONE;
}

static bool notice_before(const View *view, size_t index, Item *item) {
    if (item_fault_before(view, index) == FAULT_NONE)
        return false;
    size_t file = outline_file_before(view->outline, index - 1);
    *item = blank_item((ItemId){index, SLOT_NOTICE}, ITEM_NOTICE, file);
    return file != NONE && !(view_file(view, file)->flags & FILE_WORD_DIFF) &&
           !(index < view_file(view, file)->end && fold_is_closed(view, file));
}

static bool has_heading(const View *view, size_t index) {
    Slice text = reader_line(view->reader, index)->text;
    return text.len > 0 && text.ptr[text.len - 1] != '@';
}

/* A gap's slots: the lines expanded below, one row for all that is hidden, the lines above. A
 * gap of no lines keeps that row if its header has a heading, or separates two hunks. */
static bool gap_item(const View *view, ItemId id, bool forward, Item *item) {
    Gap gap;
    if (!gap_before(view, id.line, &gap) || fold_is_closed(view, gap.file))
        return false;
    bool has_bare_row = gap.size == 0 && !gap.trailing &&
                        (has_heading(view, id.line) || id.line > view_file(view, gap.file)->body);
    size_t slots = gap.size + has_bare_row;
    size_t offset = sub_size(id.slot, SLOT_GAP);
    if (forward ? offset >= slots : offset == 0 || slots == 0)
        return false;
    if (!forward)
        offset = min_size(offset, slots) - 1;
    if (offset > gap.below && offset < gap.size - gap.above)
        offset = forward ? gap.size - gap.above : gap.below;
    if (offset >= slots)
        return false;
    bool is_row = has_bare_row || (offset == gap.below && gap_hidden(&gap) > 0);
    *item = blank_item((ItemId){id.line, SLOT_GAP + offset}, is_row ? ITEM_GAP : ITEM_EXPANDED,
                       gap.file);
    if (!is_row) {
        item->numbers[SIDE_OLD] = gap.old_first ? gap.old_first + offset : 0;
        item->numbers[SIDE_NEW] = gap.new_first + offset;
    }
    return true;
}

bool item_from(const View *view, ItemId id, Item *item) {
    for (Span hidden; id.line <= view->document->line_count; id = (ItemId){hidden.end, 0}) {
        if ((id.slot == SLOT_NOTICE && notice_before(view, id.line, item)) ||
            (id.slot < SLOT_OWN && gap_item(view, id, true, item)) ||
            own_item(view, id.line, item, &hidden))
            return true;
    }
    return false;
}

bool item_after(const View *view, ItemId id, Item *item) {
    return item_from(
        view, id.slot == SLOT_OWN ? (ItemId){id.line + 1, 0} : (ItemId){id.line, id.slot + 1},
        item);
}

bool item_before(const View *view, ItemId id, Item *item) {
    if (id.line > view->document->line_count)
        id = (ItemId){view->document->line_count, SLOT_OWN};
    for (Span hidden;; id = (ItemId){hidden.start, SLOT_OWN}) {
        if (gap_item(view, id, false, item) ||
            (id.slot > SLOT_NOTICE && notice_before(view, id.line, item)))
            return true;
        if (id.line == 0)
            return false;
        if (own_item(view, id.line - 1, item, &hidden))
            return true;
    }
}

bool item_near(const View *view, ItemId id, Item *item) {
    size_t file = outline_file_at(view->outline, id.line);
    if (file != NONE && id.line > view_file(view, file)->first && fold_is_closed(view, file))
        id = (ItemId){view_file(view, file)->first, SLOT_OWN};
    return item_from(view, id, item) || item_before(view, id, item);
}

ItemId item_id_of(const View *view, size_t line) {
    size_t file = outline_file_at(view->outline, line);
    if (file == NONE || (view_file(view, file)->flags & FILE_WORD_DIFF))
        return (ItemId){line, SLOT_OWN};
    if (line < view_file(view, file)->body)
        return (ItemId){view_file(view, file)->first, SLOT_OWN};
    line -= reader_line(view->reader, line)->is.kind == TW_NO_NEWLINE;
    unsigned kind = reader_line(view->reader, line)->is.kind;
    Gap gap;
    if (kind == TW_HUNK && gap_before(view, line, &gap))
        return (ItemId){line, SLOT_GAP + gap.below};
    if ((kind != TW_ADD && kind != TW_DEL) || !view_splits(view, file))
        return (ItemId){line, SLOT_OWN};
    const Pairing *pairing = view_pairing(view, line);
    return (ItemId){pairing->run.first + pairing_row_of(pairing, line), SLOT_OWN};
}

bool item_has_side(const Item *item, Side side) {
    return item->lines[side] != NONE || item->numbers[side] != 0;
}

Side item_side(const Item *item, Side side) {
    return item_has_side(item, side)               ? side
           : item_has_side(item, other_side(side)) ? other_side(side)
                                                   : SIDE_NEW;
}

Slice item_text(const View *view, const Item *item, Side side) {
    if (item->kind == ITEM_EXPANDED) {
        const FileText *whole = file_texts_find(view, item->file);
        return whole ? side_text_line(&whole->sides[SIDE_NEW], item->numbers[SIDE_NEW]) : SLICE("");
    }
    return item->lines[side] == NONE ? SLICE("")
                                     : line_content(reader_line(view->reader, item->lines[side]));
}

bool item_is_change(const Item *item) {
    return item->kind == ITEM_CODE && item->lines[SIDE_OLD] != item->lines[SIDE_NEW];
}

Changes item_changes(const View *view, size_t line) {
    return pairing_changes(
        pairings_get(&view->caches->pairings, line, view->options.highlight, NULL), line);
}

Mechanical item_mechanical(const View *view, size_t line) {
    return survey_kind(view_survey(view, line), line);
}

Slice heading_of_hunk(Slice header) {
    size_t close = slice_find(header, SLICE(" @@"));
    header = slice_from(header, close == NONE ? 0 : close + 1);
    return slice_trim(slice_from(header, slice_span(header, "@")));
}
