#include "view/layout/mechanical_rows.h"

#include "view/layout/heading.h"
#include "view/model/state.h"

static void add_other_end(const View *view, size_t own_file, size_t partner, TextBox *box) {
    Parsed other = reader_line(view->reader, partner)->is;
    size_t file = outline_file_at(view->outline, partner);
    box_printf(box, FG_MOVED, "moved %s ", other.kind == TW_ADD ? "to" : "from");
    bool elsewhere = file != own_file && file != NONE;
    if (elsewhere)
        box_add(box, FG_MOVED, outline_path(view->outline, view_file(view, file)));
    box_printf(box, FG_MOVED, "%s%u", elsewhere ? ":" : "line ",
               other.kind == TW_ADD ? other.new_no : other.old_no);
}

void mechanical_label_move(const View *view, const ItemLayout *layout, MovedLine moved,
                           TextBox *box) {
    add_other_end(view, layout->item.file, moved.partner, box);
    if (moved.edits > 0)
        box_printf(box, FG_WARNING, ", %u edit%s", moved.edits, plural(moved.edits));
}

static void add_quote(const View *view, const Repeat *repeat, Side side, TextBox *box) {
    box_add(box, side == SIDE_OLD ? FG_DEL : FG_ADD,
            (Slice){repeat->texts[side], repeat->lens[side]});
    if (repeat->is_cut[side])
        box_add(box, FG_DIM, symbol_text(SYMBOL_ELLIPSIS, view->options.ascii));
}

static void add_edit(const View *view, const Repeat *repeat, TextBox *box) {
    bool replaces = repeat->lens[SIDE_OLD] > 0 && repeat->lens[SIDE_NEW] > 0;
    if (!replaces)
        box_printf(box, FG_DIM, repeat->lens[SIDE_OLD] > 0 ? "remove " : "add ");
    add_quote(view, repeat, SIDE_OLD, box);
    if (replaces)
        box_printf(box, FG_DIM, " %.*s ",
                   SLICE_ARGS(symbol_text(SYMBOL_ARROW, view->options.ascii)));
    add_quote(view, repeat, SIDE_NEW, box);
}

/* NULL if memory ran out since it was known to have one. */
static const Repeat *repeat_in(const View *view, size_t line) {
    const Survey *survey = view_survey(view, line);
    const Remark *remark = survey ? findings_remark(&survey->findings, line) : NULL;
    return remark ? &survey->findings.repeats.at[remark->repeat] : NULL;
}

/* While its repeats are on show, an example needs no words. */
const Remark *mechanical_remark(const View *view, size_t line) {
    const Survey *survey = view_survey(view, line);
    const Remark *remark = survey ? findings_remark(&survey->findings, line) : NULL;
    bool folds = view->options.mechanical == TREAT_BY_FOLDING &&
                 (view->options.folds || view->options.prints_folds);
    return remark && (remark->kind == REMARK_NEAR_MISS || (remark->kind == REMARK_SHOWS && folds))
               ? remark
               : NULL;
}

void mechanical_label_remark(const View *view, const Remark *remark, TextBox *box) {
    const Repeat *repeat = repeat_in(view, remark->line);
    if (!repeat)
        return;
    if (remark->kind == REMARK_NEAR_MISS) {
        box_printf(box, FG_WARNING, "near miss; elsewhere, %u times: ", repeat->times);
    } else {
        box_printf(box, FG_MOVED, "same edit, %u more times", repeat->times - 1);
        if (repeat->files > 1)
            box_printf(box, FG_MOVED, " in %u files", repeat->files);
        box_printf(box, FG_MOVED, ": ");
    }
    add_edit(view, repeat, box);
}

static void describe_move(const View *view, const ItemLayout *layout, const InnerFold *fold,
                          TextBox *box) {
    size_t line = fold->firsts[MECHANICAL_MOVED];
    const Moves *moves = view_moves(view, line);
    const MovedLine *found = moves_find(moves, line);
    if (!found)
        return;
    MovedLine moved = *found;
    add_other_end(view, layout->item.file, moved.partner, box);
    box_printf(box, FG_MOVED, ", unchanged");
    if (moved.edits > 0)
        box_printf(box, FG_WARNING, "; %u edit%s below", moved.edits, plural(moved.edits));
}

void mechanical_rows_add_fold(const View *view, ItemLayout *layout) {
    static const char *const words[MECHANICAL_COUNT] = {[MECHANICAL_NOT] =
                                                            "with white space ignored",
                                                        [MECHANICAL_MOVED] = "moved",
                                                        [MECHANICAL_REPEAT] = "repeated",
                                                        [MECHANICAL_FORMAT] = "reformatted"};
    const InnerFold *found = inner_fold_at(view, layout->item.file, layout->item.id.line);
    TextBox *box = heading_add_in_half(view, layout);
    if (!box || !found)
        return;
    InnerFold fold = *found;
    box_add(box, FG_MOVED, symbol_text(SYMBOL_GAP, view->options.ascii));
    bool is_first = true;
    for (size_t kind = 0; kind < MECHANICAL_COUNT; kind++) {
        if (fold.counts[kind] == 0)
            continue;
        box_printf(box, FG_MOVED, is_first ? " %u line%s " : ", %u%s ", fold.counts[kind],
                   is_first ? plural(fold.counts[kind]) : "");
        if (kind == MECHANICAL_MOVED && !fold.has_several_moves)
            describe_move(view, layout, &fold, box);
        else
            box_printf(box, FG_MOVED, "%s", words[kind]);
        is_first = false;
    }
    if (is_first)
        box_printf(box, FG_MOVED, " unchanged lines");
    const Repeat *repeat =
        fold.counts[MECHANICAL_REPEAT] ? repeat_in(view, fold.firsts[MECHANICAL_REPEAT]) : NULL;
    if (!repeat)
        return;
    box = heading_continue(view, layout,
                           repeat->lens[SIDE_OLD] + repeat->lens[SIDE_NEW] +
                               strlen("remove , and others"));
    add_edit(view, repeat, box);
    if (fold.has_several_edits)
        box_printf(box, FG_DIM, ", and others");
}
