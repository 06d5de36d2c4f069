#include "view/layout/code_rows.h"

#include "base/glyph.h"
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
    box->numbers[box->number_count++] = item->numbers[SIDE_OLD];
    if (file->flags & FILE_COMBINED)
        box->numbers[box->number_count++] = line ? line->is.second_no : 0;
    box->numbers[box->number_count++] = item->numbers[SIDE_NEW];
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
    RowGroup *group = layout_add_group(layout, view_splits(view, layout->item.file));
    return group ? start_aside(view, layout, group, side, base) : NULL;
}

static const MovedLine *moved_line(const View *view, const Item *item, Side side) {
    const Moves *moves = item_is_change(item) && item->lines[side] != NONE
                             ? view_moves(view, item->lines[side])
                             : NULL;
    return moves ? moves_find(moves, item->lines[side]) : NULL;
}

static void label_move(const View *view, const Item *item, TextBox *box, size_t partner) {
    const Line *other = reader_line(view->reader, partner);
    size_t file = outline_file_at(view->outline, partner);
    box_printf(box, FG_MOVED, "moved %s ", box->side == SIDE_OLD ? "to" : "from");
    bool elsewhere = file != item->file && file != NONE;
    if (elsewhere)
        box_add(box, FG_MOVED, outline_path(view->outline, view_file(view, file)));
    box_printf(box, FG_MOVED, "%s%u", elsewhere ? ":" : "line ",
               box->side == SIDE_OLD ? other->is.new_no : other->is.old_no);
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
        const MovedLine *moved = above ? moved_line(view, item, side) : NULL;
        if (above ? !moved || !moved->starts_block : !lacks_newline(view, item, side))
            continue;
        if (!group && !(group = layout_add_group(layout, view_splits(view, item->file))))
            return;
        TextBox *box = start_aside(view, layout, group, side, style_of(BG_NONE, FG_DIM));
        if (moved)
            label_move(view, item, box, moved->partner);
        else
            box_printf(box, item_is_change(item) ? FG_WARNING : FG_DIM,
                       "\\ No newline at end of file");
    }
}

static void keep_marks(TextBox *box, SpanList marks) {
    box->text.failed |= !vec_reserve(&box->marks, marks.len);
    if (marks.len > 0 && !box->text.failed) {
        memcpy(box->marks.at, marks.at, marks.len * sizeof(Span));
        box->marks.len = marks.len;
    }
    box->passage.marks = (SpanList){box->marks.at, box->marks.len};
}

static Slice indentation(Slice text) {
    size_t len = 0;
    while (len < text.len && is_blank(text.ptr[len]))
        len++;
    return slice_head(text, len);
}

/* Whatever the highlighting, tabs against spaces and look-alike characters must show. */
static void contrast_with(Passage *passage, Slice text, Slice partner, bool has_marks) {
    Slice own = indentation(text);
    Slice other = indentation(partner);
    if (!slice_equal(slice_head(own, other.len), slice_head(other, own.len)))
        passage->shown_indent = own.len;
    if (has_marks || glyph_plain_span(text) == text.len)
        return;
    TwWordSplit split = tw_word_split(text, partner);
    passage->exact = (Span){split.prefix.len, text.len - split.suffix.len};
}

static void mark_changes(const View *view, const Item *item, TextBox *box) {
    Side side = box->side;
    Passage *passage = &box->passage;
    const MovedLine *moved = moved_line(view, item, side);
    Changes changes = {.partner = moved ? moved->partner : NONE};
    if (!moved)
        changes = pairing_changes(view_pairing(view, box->line), box->line);
    Slice partner = changes.partner == NONE
                        ? SLICE("")
                        : line_content(reader_line(view->reader, changes.partner));
    Slice text = line_content(reader_line(view->reader, box->line));
    if (moved && moved->edited && view->options.highlight != HIGHLIGHT_NONE)
        changes = pairings_compare(&view->caches->pairings, side == SIDE_OLD ? text : partner,
                                   side == SIDE_OLD ? partner : text, side);
    if (moved && (changes.matched || !moved->edited)) {
        passage->base.bg_role = side == SIDE_OLD ? BG_MOVED_DEL : BG_MOVED_ADD;
        box->sign_role = box->number_role = FG_MOVED;
    } else if (changes.matched) {
        passage->base.bg_role = side == SIDE_OLD ? BG_DEL_KEPT : BG_ADD_KEPT;
    }
    passage->indent = indentation(text).len;
    passage->indent_role = side == SIDE_OLD ? BG_DEL_QUIET : BG_ADD_QUIET;
    keep_marks(box, changes.spans);
    if (box->marks.len > 0)
        passage->exact = (Span){box->marks.at[0].start, vec_last(&box->marks)->end};
    if (changes.partner != NONE && !moved)
        contrast_with(passage, text, partner, changes.matched);
}

static void show_trailing_blanks(Passage *passage) {
    Slice text = passage->text;
    slice_chop(&text, "\r");
    size_t end = text.len;
    while (end > 0 && is_blank(text.ptr[end - 1]))
        end--;
    passage->shown_tail = passage->text.len - end;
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
    if (changed) {
        box->number_role = side == SIDE_OLD ? FG_DEL_NUMBER : FG_ADD_NUMBER;
        mark_changes(view, item, box);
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
    if (!line)
        return;
    box->sign = slice_head(line->text, line->is.markers);
    static const uint8_t conflict_roles[] = {
        [CONFLICT_OURS] = BG_OURS, [CONFLICT_BASE] = BG_BASE, [CONFLICT_THEIRS] = BG_THEIRS};
    if (line->is.conflict != CONFLICT_NONE)
        passage->base.bg_role = conflict_roles[line->is.conflict];
    if (line->is.is_conflict_marker) {
        passage->base.fg_role = FG_WARNING;
        passage->base.attrs = ATTR_BOLD;
    }
}

void code_rows_add(const View *view, ItemLayout *layout) {
    const Item *item = &layout->item;
    add_labels(view, layout, true);
    RowGroup *group = layout_add_group(layout, view_splits(view, item->file));
    if (!group)
        return;
    group->is_content = true;
    if (!group->split)
        fill_box(view, item, &group->boxes[0], item_side(item, SIDE_NEW));
    for (Side side = SIDE_OLD; group->split && side <= SIDE_NEW; side++)
        if (item_side(item, side) == side)
            fill_box(view, item, &group->boxes[side], side);
    add_labels(view, layout, false);
}

SyntaxStart code_rows_syntax(const View *view, const Item *item) {
    Colouring *colouring = &view->caches->colouring;
    KeptText *kept = view_kept_text(view, item->file);
    const FileText *text = kept ? kept->text : NULL;
    SyntaxStart start = {.language = colouring_language(colouring, item->file, text)};
    for (Side side = SIDE_OLD; start.language && side <= SIDE_NEW; side++) {
        if (text && item->numbers[side] && (side == SIDE_NEW || text->has_old))
            start.states[side] = colouring_in_text(start.language, &text->sides[side],
                                                   &kept->states[side], item->numbers[side]);
        else if (item->lines[side] != NONE)
            start.states[side] = colouring_in_hunk(
                colouring, start.language, view_file(view, item->file), item->lines[side], side);
    }
    return start;
}

static void use_tokens(TextBox *box, const Tokens *tokens) {
    if (box->passage.base.fg_role != FG_TEXT)
        return;
    box->passage.tokens = tokens->at;
    box->passage.token_count = tokens->len;
}

void code_rows_colour(ItemLayout *layout, SyntaxStart start) {
    TextBox *left = layout_content(layout, SIDE_OLD);
    TextBox *right = layout_content(layout, SIDE_NEW);
    if (!start.language || !left || !right)
        return;
    lexer_run(start.language, start.states[left->side], left->passage.text, &left->tokens);
    use_tokens(left, &left->tokens);
    if (right == left)
        return;
    bool alike = !item_is_change(&layout->item) && start.states[SIDE_OLD] == start.states[SIDE_NEW];
    if (!alike)
        lexer_run(start.language, start.states[SIDE_NEW], right->passage.text, &right->tokens);
    use_tokens(right, alike ? &left->tokens : &right->tokens);
}
