#include "view/model/item.h"

#include "view/model/code_item.h"
#include "view/model/file_texts.h"
#include "view/model/fold.h"
#include "view/model/gap.h"
#include "view/model/line_filter.h"
#include "view/model/state.h"

/* Otherwise `hidden` gets the lines around `index` that have no item of their own either. */
static bool own_item(const View *view, size_t index, bool folds, Item *item, Span *hidden) {
    size_t file = outline_file_at(view->outline, index);
    const File *record = file == NONE ? NULL : view_file(view, file);
    *item = item_blank((ItemId){index, SLOT_OWN}, ITEM_CODE, file);
    *hidden = (Span){index, index + 1};
    if (index >= view->document->line_count || line_filter_hides(view, index, hidden))
        return false;
    if (record && !(record->flags & FILE_AS_TEXT) && record->first < record->body) {
        item->kind = index == record->first ? ITEM_FILE : ITEM_CODE;
        size_t end = fold_is_closed(view, file) ? record->end : record->body;
        if (index < end) {
            *hidden = (Span){record->first + 1, end};
            return item->kind == ITEM_FILE;
        }
    }
    const InnerFold *fold = record && folds ? inner_fold_at(view, file, index) : NULL;
    if (fold) {
        item->kind = ITEM_FOLD;
        *hidden = (Span){fold->start + 1, fold->end};
        return index == fold->start;
    }
    unsigned kind = reader_line(view->reader, index)->is.kind;
    if (kind == TW_META || !record) {
        item->kind = ITEM_TEXT;
        item->lines[SIDE_NEW] = index;
        return true;
    }
    return kind != TW_HUNK && code_item_at(view, file, index, item, hidden);
}

HunkFault item_fault_before(const View *view, size_t line) {
    const Document *document = view->document;
    if (line < document->line_count)
        return (HunkFault)reader_line(view->reader, line)->is.fault;
    return document->complete ? parser_fault(&document->parser) : FAULT_NONE;
}

static bool notice_before(const View *view, size_t index, Item *item) {
    if (item_fault_before(view, index) == FAULT_NONE || line_filter_hides(view, index - 1, NULL))
        return false;
    size_t file = outline_file_before(view->outline, index - 1);
    *item = item_blank((ItemId){index, SLOT_NOTICE}, ITEM_NOTICE, file);
    return file != NONE && !(view_file(view, file)->flags & FILE_AS_TEXT) &&
           !(index < view_file(view, file)->end && fold_is_closed(view, file));
}

static bool has_heading(const View *view, size_t index) {
    Slice text = reader_line(view->reader, index)->text;
    return text.len > 0 && text.ptr[text.len - 1] != '@';
}

/* A gap's slots: the lines expanded below, one row for all that is hidden, the lines above. A
 * gap of no lines keeps that row if its header has a heading, or separates two hunks. */
static bool gap_item(const View *view, ItemId id, bool forward, bool folds, Item *item) {
    Gap gap;
    if (!gap_before(view, id.line, &gap) || fold_is_closed(view, gap.file) ||
        line_filter_hides(view, id.line - gap.trailing, NULL) ||
        (folds && inner_fold_at(view, gap.file, id.line)))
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
    *item = item_blank((ItemId){id.line, SLOT_GAP + offset}, is_row ? ITEM_GAP : ITEM_EXPANDED,
                       gap.file);
    if (!is_row) {
        item->numbers[SIDE_OLD] = gap.old_first ? gap.old_first + offset : 0;
        item->numbers[SIDE_NEW] = gap.new_first + offset;
    }
    return true;
}

static bool find_from(const View *view, ItemId id, bool folds, Item *item) {
    for (Span hidden; id.line <= view->document->line_count; id = (ItemId){hidden.end, 0}) {
        if ((id.slot == SLOT_NOTICE && notice_before(view, id.line, item)) ||
            (id.slot < SLOT_OWN && gap_item(view, id, true, folds, item)) ||
            own_item(view, id.line, folds, item, &hidden))
            return true;
    }
    return false;
}

bool item_from(const View *view, ItemId id, Item *item) {
    return find_from(view, id, true, item);
}

bool item_from_unfolded(const View *view, ItemId id, Item *item) {
    return find_from(view, id, false, item);
}

static ItemId id_after(ItemId id) {
    return id.slot == SLOT_OWN ? (ItemId){id.line + 1, 0} : (ItemId){id.line, id.slot + 1};
}

static const InnerFold *fold_of(const View *view, const Item *item) {
    return item->kind == ITEM_FOLD ? inner_fold_at(view, item->file, item->id.line) : NULL;
}

ItemId item_end(const View *view, const Item *item) {
    const InnerFold *fold = fold_of(view, item);
    return fold ? (ItemId){fold->end, 0} : id_after(item->id);
}

Span item_hidden_lines(const View *view, const Item *item, Side side) {
    const InnerFold *fold = fold_of(view, item);
    return fold ? fold->lines[side] : (Span){0, 0};
}

bool item_splits(const View *view, const Item *item) {
    return item->has_rivals || (item->file != NONE && view_splits(view, item->file));
}

void item_choose_rival(const View *view, Item *item, Side side) {
    if (!item->has_rivals)
        return;
    size_t line = item->lines[item_side(item, side)];
    *item = item_blank(item->id, ITEM_CODE, item->file);
    item->lines[SIDE_NEW] = line;
    item->numbers[SIDE_NEW] = reader_line(view->reader, line)->is.new_no;
}

/* The id of the fold that hides the item at `id`, or that id. */
static ItemId outermost(const View *view, size_t file, ItemId id) {
    const InnerFold *fold = inner_fold_at(view, file, id.line);
    return fold ? (ItemId){fold->start, SLOT_OWN} : id;
}

bool item_after(const View *view, ItemId id, Item *item) {
    return item_from(view, id_after(id), item);
}

bool item_before(const View *view, ItemId id, Item *item) {
    if (id.line > view->document->line_count)
        id = (ItemId){view->document->line_count, SLOT_OWN};
    for (Span hidden;; id = (ItemId){hidden.start, SLOT_OWN}) {
        if (gap_item(view, id, false, true, item) ||
            (id.slot > SLOT_NOTICE && notice_before(view, id.line, item)))
            return true;
        if (id.line == 0)
            return false;
        if (own_item(view, id.line - 1, true, item, &hidden))
            return true;
    }
}

bool item_near(const View *view, ItemId id, Item *item) {
    size_t file = outline_file_at(view->outline, id.line);
    if (file != NONE && id.line > view_file(view, file)->first && fold_is_closed(view, file))
        id = (ItemId){view_file(view, file)->first, SLOT_OWN};
    else if (file != NONE && id.line >= view_file(view, file)->body)
        id = outermost(view, file, id);
    if (item_from(view, id, item) || item_before(view, id, item))
        return true;
    *item = item_blank((ItemId){0, 0}, ITEM_TEXT, NONE);
    return false;
}

ItemId item_id_of(const View *view, size_t line) {
    size_t file = outline_file_at(view->outline, line);
    if (file == NONE || (view_file(view, file)->flags & FILE_AS_TEXT))
        return (ItemId){line, SLOT_OWN};
    if (line < view_file(view, file)->body)
        return (ItemId){view_file(view, file)->first, SLOT_OWN};
    line -= reader_line(view->reader, line)->is.kind == TW_NO_NEWLINE;
    unsigned kind = reader_line(view->reader, line)->is.kind;
    Gap gap;
    if (kind == TW_HUNK && gap_before(view, line, &gap))
        return outermost(view, file, (ItemId){line, SLOT_GAP + gap.below});
    return outermost(
        view, file,
        (ItemId){kind_is_code(kind) ? code_item_place(view, file, line) : line, SLOT_OWN});
}

bool item_has_side(const Item *item, Side side) {
    if (item->has_rivals)
        return item->lines[side] != NONE;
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
    return item->lines[side] == NONE
               ? SLICE("")
               : listing_text(view, reader_line(view->reader, item->lines[side]));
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

void item_count_mechanical(const View *view, size_t line, size_t *changed, size_t *mechanical) {
    const Survey *survey = view_survey(view, line);
    *changed = survey ? survey->changed : 0;
    *mechanical = survey ? survey->mechanical : 0;
}
