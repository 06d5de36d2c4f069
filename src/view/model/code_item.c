#include "view/model/code_item.h"

#include "view/model/conflict.h"
#include "view/model/range_diff.h"
#include "view/model/respace.h"
#include "view/model/state.h"

static bool serves(const View *view, const KeptArrangement *kept, size_t line, bool knows_moves) {
    Span lines = kept->arrangement.lines;
    return line >= lines.start && line < lines.end && kept->shape == view->shape &&
           kept->knows_moves == knows_moves &&
           (lines.end < kept->line_count || kept->line_count == view->document->line_count);
}

/* NULL if none is kept. */
static const Arrangement *find_kept(const View *view, size_t line, const Moves *moves) {
    const Caches *caches = view->caches;
    for (size_t i = 1; i <= ARRANGEMENTS_KEPT; i++) {
        const KeptArrangement *kept =
            &caches->arrangements[(caches->arrangements_made - i) % ARRANGEMENTS_KEPT];
        if (serves(view, kept, line, moves != NULL))
            return &kept->arrangement;
    }
    return NULL;
}

/* An empty one in the place of the oldest, with the arranger made ready to fill it. */
static Arrangement *start(const View *view, const Moves *moves, bool is_split) {
    Caches *caches = view->caches;
    KeptArrangement *kept = &caches->arrangements[caches->arrangements_made++ % ARRANGEMENTS_KEPT];
    arrangement_free(&kept->arrangement);
    *kept = (KeptArrangement){.shape = view->shape,
                              .line_count = view->document->line_count,
                              .knows_moves = moves != NULL};
    caches->arranger.moves = moves;
    caches->arranger.highlight = view->options.highlight;
    caches->arranger.is_split = is_split;
    return &kept->arrangement;
}

static const Arrangement *finish(const View *view, Arrangement *made, bool ok) {
    if (!ok)
        arrangement_free(made);
    view->caches->ran_out |= !ok;
    return made;
}

static const Arrangement *if_marked(const Arrangement *arrangement) {
    return arrangement && arrangement->marks.lines.len > 0 ? arrangement : NULL;
}

const Arrangement *code_arrangement(const View *view, size_t file, size_t line) {
    unsigned flags = view_file(view, file)->flags;
    SpaceMode space = view->options.space;
    if ((space == SPACE_EXACT || (flags & FILE_ONE_SIDED)) && !(flags & FILE_COMBINED))
        return NULL;
    Arranger *arranger = &view->caches->arranger;
    const Moves *moves = view_moves(view, line);
    const Arrangement *found = find_kept(view, line, moves);
    if (!found && (flags & FILE_COMBINED) && reader_line(arranger->reader, line)->in_conflict) {
        Arrangement *made = start(view, moves, view->split);
        found = finish(view, made, conflict_arrange(arranger, line, made));
    } else if (!found && space != SPACE_EXACT) {
        Arrangement *made = start(view, moves, view_splits(view, file));
        found = finish(view, made, respace_arrange(arranger, line, space, made));
    }
    return if_marked(found);
}

const Arrangement *code_range_arrangement(const View *view, size_t line) {
    const Arrangement *found = find_kept(view, line, NULL);
    if (found)
        return if_marked(found);
    Arrangement *made = start(view, NULL, false);
    return if_marked(finish(view, made, range_diff_arrange(&view->caches->arranger, line, made)));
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

static void put_row(const View *view, Item *item, ArrangedRow row) {
    if (row.kind == ROW_AS_IT_IS) {
        put_line(view, item, row.lines[SIDE_NEW]);
        return;
    }
    item->is_unchanged = row.kind == ROW_UNCHANGED;
    item->has_rivals = row.kind == ROW_RIVALS;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        if (row.lines[side] == NO_LINE)
            continue;
        Side numbered = item->has_rivals ? SIDE_NEW : side;
        item->lines[side] = row.lines[side];
        item->numbers[numbered] = line_number(reader_line(view->reader, row.lines[side]), numbered);
    }
}

/* A stretch has fewer rows than lines; the ids that are left over show nothing. */
static bool has_row(Span lines, size_t rows, size_t line, Span *hidden) {
    *hidden = (Span){min_size(lines.start + rows, line), max_size(lines.end, line + 1)};
    return line - lines.start < rows;
}

static bool run_item(const View *view, size_t line, bool is_marker, Item *item, Span *hidden) {
    const Pairing *pairing = view_pairing(view, line - is_marker);
    if (!has_row((Span){pairing->run.first, pairing->run.end}, pairing_row_count(pairing), line,
                 hidden))
        return false;
    PairedRow paired = pairing_row(pairing, line - pairing->run.first);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        if (paired.line[side] != NONE)
            put_line(view, item, paired.line[side]);
    return true;
}

bool code_item_at(const View *view, size_t file, size_t line, Item *item, Span *hidden) {
    *item = item_blank((ItemId){line, SLOT_OWN}, ITEM_CODE, file);
    *hidden = (Span){line, line + 1};
    const Arrangement *arranged = code_arrangement(view, file, line);
    if (arranged && arranged->rows.len > 0) {
        if (!has_row(arranged->lines, arranged->rows.len, line, hidden))
            return false;
        put_row(view, item, arranged->rows.at[line - arranged->lines.start]);
        return true;
    }
    unsigned kind = reader_line(view->reader, line)->is.kind;
    bool is_marker = kind == TW_NO_NEWLINE;
    kind = is_marker ? reader_line(view->reader, line - 1)->is.kind : kind;
    if (kind != TW_CONTEXT && kind != TW_META && view_splits(view, file))
        return run_item(view, line, is_marker, item, hidden);
    if (!is_marker)
        put_line(view, item, line);
    return !is_marker;
}

size_t code_item_place(const View *view, size_t file, size_t line) {
    const Arrangement *arranged = code_arrangement(view, file, line);
    if (arranged && arranged->rows.len > 0)
        return arranged->lines.start + arranged->row_of.at[line - arranged->lines.start];
    if (reader_line(view->reader, line)->is.kind == TW_CONTEXT || !view_splits(view, file))
        return line;
    const Pairing *pairing = view_pairing(view, line);
    return pairing->run.first + pairing_row_of(pairing, line);
}

/* With white space ignored, a twin may take a line's partner and leave it as the one that is new.
 */
Mechanical code_mechanical(const View *view, size_t file, size_t line) {
    Mechanical kind = survey_kind(view_survey(view, line), line);
    const Arrangement *arranged = kind == MECHANICAL_NOT || kind == MECHANICAL_MOVED
                                      ? NULL
                                      : code_arrangement(view, file, line);
    if (!arranged)
        return kind;
    Side side = reader_line(view->reader, line)->is.kind == TW_DEL ? SIDE_OLD : SIDE_NEW;
    bool is_matched = arrangement_changes(arranged, line, side).matched;
    return is_matched || !pairing_changes(view_pairing(view, line), line).matched ? kind
                                                                                  : MECHANICAL_NOT;
}
