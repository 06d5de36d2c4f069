#include "view/layout/code_rows.h"

#include "base/glyph.h"
#include "view/layout/code_marks.h"
#include "view/layout/mechanical_rows.h"
#include "view/model/state.h"

static size_t gutter_digits(const View *view, size_t file) {
    size_t largest = view_file(view, file)->largest_no;
    const KeptText *kept = view_kept_text(view, file);
    if (kept && kept->pinned)
        largest = max_size(kept->text->sides[SIDE_OLD].starts.len,
                           kept->text->sides[SIDE_NEW].starts.len);
    return digit_count(largest);
}

/* `line` is NULL for expanded context and for boxes that show no numbers. */
static void set_gutter(const View *view, const Item *item, TextBox *box, const Line *line) {
    const File *file = view_file(view, item->file);
    box->digits = gutter_digits(view, item->file);
    box->sign_width =
        file->flags & FILE_COMBINED ? reader_line(view->reader, file->body)->parents : 1;
    if (view->options.hides_numbers)
        return;
    if (view_splits(view, item->file) ||
        (file->flags & (FILE_ONE_SIDED | FILE_COMBINED)) == FILE_ONE_SIDED) {
        box->numbers[box->number_count++] = item->numbers[box->side];
        return;
    }
    bool is_rival = item->has_rivals && line;
    box->numbers[box->number_count++] = is_rival ? line->is.old_no : item->numbers[SIDE_OLD];
    if (file->flags & FILE_COMBINED)
        box->numbers[box->number_count++] = line ? line->is.second_no : 0;
    box->numbers[box->number_count++] = is_rival ? line->is.new_no : item->numbers[SIDE_NEW];
}

static TextBox *start_aside(const View *view, ItemLayout *layout, RowGroup *group, Side side,
                            Style base) {
    TextBox *box = &group->boxes[group->split ? side : 0];
    box_start(box, base);
    box->side = side;
    set_gutter(view, &layout->item, box, NULL);
    memset(box->numbers, 0, sizeof box->numbers);
    return box;
}

TextBox *code_rows_add_aside(const View *view, ItemLayout *layout, Side side, Style base) {
    RowGroup *group = layout_add_group(layout, item_splits(view, &layout->item));
    return group ? start_aside(view, layout, group, side, base) : NULL;
}

static bool lacks_newline(const View *view, const Item *item, Side side) {
    return item->lines[side] != NONE &&
           reader_line(view->reader, item->lines[side] + 1)->is.kind == TW_NO_NEWLINE;
}

/* The labels above the code say where it moved; those below, that a newline is missing. */
static void add_labels(const View *view, ItemLayout *layout, bool above) {
    const Item *item = &layout->item;
    RowGroup *group = NULL;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        const MovedLine *moved = above ? code_marks_move(view, item, side) : NULL;
        if (item->is_unchanged && !item_splits(view, item) && side == SIDE_OLD &&
            !item_is_one_line(item))
            continue;
        if (above ? !moved || !moved->starts_block : !lacks_newline(view, item, side))
            continue;
        if (!group && !(group = layout_add_group(layout, item_splits(view, item))))
            return;
        TextBox *box = start_aside(view, layout, group, side, style_of(BG_NONE, FG_DIM));
        if (moved)
            mechanical_label_move(view, layout, *moved, box);
        else
            box_printf(box, item_is_change(item) ? FG_WARNING : FG_DIM,
                       "\\ No newline at end of file");
    }
}

static void add_remarks(const View *view, ItemLayout *layout) {
    for (Side side = SIDE_OLD; item_is_change(&layout->item) && side <= SIDE_NEW; side++) {
        size_t line = layout->item.lines[side];
        const Remark *remark = line == NONE ? NULL : mechanical_remark(view, line);
        TextBox *box =
            remark ? code_rows_add_aside(view, layout, side, style_of(BG_NONE, FG_DIM)) : NULL;
        if (box)
            mechanical_label_remark(view, remark, box);
    }
}

static void show_trailing_blanks(Passage *passage) {
    Slice text = passage->text;
    slice_chop(&text, "\r");
    size_t end = text.len;
    while (end > 0 && is_blank(text.ptr[end - 1]))
        end--;
    passage->shown_tail = passage->text.len - end;
}

/* Where white space is ignored, a line may play another part than its marker says. */
static Slice sign_of(const Item *item, const Line *line, Side side) {
    if (item->is_unchanged && !item_is_one_line(item))
        return SLICE(" ");
    if (item_is_change(item) && line->is.kind == TW_CONTEXT && line->parents == 1)
        return side == SIDE_OLD ? SLICE("-") : SLICE("+");
    return slice_head(line->text, line->is.markers);
}

static void fill_box(const View *view, const Item *item, TextBox *box, Side side) {
    bool changed = item_is_change(item);
    box_start(box, style_of(!changed ? BG_NONE : side == SIDE_OLD ? BG_DEL : BG_ADD, FG_TEXT));
    box->side = side;
    box->line = item->lines[side];
    box->scrolls = box->searched = true;
    box->sign_role = side == SIDE_OLD ? FG_DEL : FG_ADD;
    Passage *passage = &box->passage;
    passage->mark_role = side == SIDE_OLD ? BG_DEL_WORD : BG_ADD_WORD;
    Parsed is = box->line == NONE ? (Parsed){0} : reader_line(view->reader, box->line)->is;
    if (is.conflict != CONFLICT_NONE) {
        code_marks_add_conflict(view, item, box, is);
    } else if (changed) {
        box->number_role = side == SIDE_OLD ? FG_DEL_NUMBER : FG_ADD_NUMBER;
        code_marks_add(view, item, box);
    }
    const Line *line = box->line == NONE ? NULL : reader_line(view->reader, box->line);
    set_gutter(view, item, box, line);
    passage->text = line ? line_content(line) : item_text(view, item, side);
    unsigned flags = view_file(view, item->file)->flags;
    if (!line || (flags & (FILE_HAS_CRLF | FILE_HAS_LF)) == FILE_HAS_CRLF) {
        bool cr_changed =
            box->marks.len > 0 && vec_last(&box->marks)->start + 1 == passage->text.len;
        if (!cr_changed)
            slice_chop(&passage->text, "\r");
    }
    if (changed)
        show_trailing_blanks(passage);
    if (line)
        box->sign = sign_of(item, line, side);
}

void code_rows_add(const View *view, ItemLayout *layout) {
    const Item *item = &layout->item;
    add_labels(view, layout, true);
    RowGroup *group = layout_add_group(layout, item_splits(view, item));
    if (!group)
        return;
    group->is_content = true;
    if (!group->split)
        fill_box(view, item, &group->boxes[0], item_side(item, SIDE_NEW));
    for (Side side = SIDE_OLD; group->split && side <= SIDE_NEW; side++)
        if (item_side(item, side) == side)
            fill_box(view, item, &group->boxes[side], side);
    add_labels(view, layout, false);
    add_remarks(view, layout);
}

SyntaxStart code_rows_syntax(const View *view, const Item *item) {
    Colouring *colouring = &view->caches->colouring;
    KeptText *kept = view_kept_text(view, item->file);
    const FileText *text = kept ? kept->text : NULL;
    SyntaxStart start = {.language = colouring_language(colouring, item->file, text)};
    for (Side side = SIDE_OLD; start.language && side <= SIDE_NEW; side++) {
        if (item->has_rivals && item->lines[side] != NONE)
            start.states[side] =
                colouring_in_hunk(colouring, start.language, view_file(view, item->file),
                                  item->lines[side], SIDE_NEW);
        else if (text && item->numbers[side] && (side == SIDE_NEW || text->has_old))
            start.states[side] = colouring_in_text(start.language, &text->sides[side],
                                                   &kept->states[side], item->numbers[side]);
        else if (item->lines[side] != NONE)
            start.states[side] = colouring_in_hunk(
                colouring, start.language, view_file(view, item->file), item->lines[side], side);
    }
    return start;
}

static void colour(TextBox *box, SyntaxStart start, const TextBox *twin) {
    if (box->passage.base.fg_role != FG_TEXT)
        return;
    if (!twin)
        lexer_run(start.language, start.states[box->side], box->passage.text, &box->tokens);
    box->passage.tokens = (twin ? twin : box)->tokens.at;
    box->passage.token_count = (twin ? twin : box)->tokens.len;
}

void code_rows_colour(ItemLayout *layout, SyntaxStart start) {
    TextBox *left = layout_content(layout, SIDE_OLD);
    TextBox *right = layout_content(layout, SIDE_NEW);
    if (!start.language || !left || !right)
        return;
    bool alike =
        item_is_one_line(&layout->item) && start.states[SIDE_OLD] == start.states[SIDE_NEW];
    colour(left, start, NULL);
    if (right != left)
        colour(right, start, alike ? left : NULL);
}
