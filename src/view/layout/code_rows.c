#include "view/layout/code_rows.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "view/layout/mechanical_rows.h"
#include "view/model/code_item.h"
#include "view/model/state.h"
#include "words/split.h"
#include "words/tokens.h"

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

static const MovedLine *moved_line(const View *view, const Item *item, Side side) {
    const Moves *moves = item_is_change(item) && item->lines[side] != NONE
                             ? view_moves(view, item->lines[side])
                             : NULL;
    return moves ? moves_find(moves, item->lines[side]) : NULL;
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

/* Where indentation has a meaning, a change of it is as loud as any other. */
static bool indentation_matters(const View *view, size_t file) {
    Slice path = outline_path(view->outline, view_file(view, file));
    const Language *language = languages_find(view->caches->moved.languages, path, SLICE(""));
    return language && !lexer_grammar(language).indents_freely;
}

/* The words' marks leave out the indentation of a line that was also edited or re-wrapped. */
static void mark_indentation(TextBox *box, Slice own, Slice other) {
    Span changed = {shared_head(own, other), own.len};
    if (changed.start == changed.end || (box->marks.len > 0 && box->marks.at[0].start < own.len))
        return;
    if (!vec_push(&box->marks, changed)) {
        box->text.failed = true;
        return;
    }
    memmove(box->marks.at + 1, box->marks.at, (box->marks.len - 1) * sizeof(Span));
    box->marks.at[0] = changed;
    box->passage.marks = (SpanList){box->marks.at, box->marks.len};
}

/* Inside brackets, no language minds how a line is indented. */
static bool continues_line_above(const View *view, size_t line) {
    TwKind kind = reader_line(view->reader, line)->is.kind;
    for (size_t above = line - 1; above + LIMIT_RUN_LINES >= line; above--) {
        const Line *found = reader_line(view->reader, above);
        if (!kind_is_code(found->is.kind))
            break;
        if (found->is.kind != kind && found->is.kind != TW_CONTEXT)
            continue;
        Slice text = slice_trim(line_content(found));
        return text.len > 0 && slice_span(slice_from(text, text.len - 1), ",([{") == 1;
    }
    return false;
}

static void quieten(const View *view, const Item *item, TextBox *box, Mechanical kind,
                    size_t indent) {
    Passage *passage = &box->passage;
    BgRole quiet = box->side == SIDE_OLD ? BG_DEL_QUIET : BG_ADD_QUIET;
    if (kind != MECHANICAL_NOT) {
        passage->base.fg_role = FG_MECHANICAL;
        passage->mark_role = quiet;
        box->tag = kind == MECHANICAL_MOVED ? NULL : mechanical_name(kind);
    } else if (box->marks.len > 0 && box->marks.at[0].end <= indent &&
               (!indentation_matters(view, item->file) || continues_line_above(view, box->line))) {
        passage->indent = indent;
        passage->indent_role = quiet;
    }
}

static void mark_changes(const View *view, const Item *item, TextBox *box) {
    Side side = box->side;
    Passage *passage = &box->passage;
    Mechanical kind = code_mechanical(view, item->file, box->line);
    const MovedLine *moved = moved_line(view, item, side);
    Changes changes = {.partner = moved ? moved->partner : NONE};
    const Arrangement *arranged = moved ? NULL : code_arrangement(view, item->file, box->line);
    if (arranged)
        changes = arrangement_changes(arranged, box->line, side);
    else if (!moved)
        changes = pairing_changes(view_pairing(view, box->line), box->line);
    Slice partner = changes.partner == NONE
                        ? SLICE("")
                        : line_content(reader_line(view->reader, changes.partner));
    Slice text = line_content(reader_line(view->reader, box->line));
    if (moved && moved->edited && !moved->strays && view->options.highlight != HIGHLIGHT_NONE)
        changes = pairings_compare(&view->caches->pairings, side == SIDE_OLD ? text : partner,
                                   side == SIDE_OLD ? partner : text, side);
    if (moved && (changes.matched || !moved->edited)) {
        passage->base.bg_role = side == SIDE_OLD ? BG_MOVED_DEL : BG_MOVED_ADD;
        box->sign_role = box->number_role = FG_MOVED;
    } else if (changes.matched) {
        passage->base.bg_role = side == SIDE_OLD ? BG_DEL_KEPT : BG_ADD_KEPT;
    }
    keep_marks(box, changes.spans);
    if (box->marks.len > 0)
        passage->exact = (Span){box->marks.at[0].start, vec_last(&box->marks)->end};
    if (changes.partner != NONE && !moved && view->options.space == SPACE_EXACT) {
        contrast_with(passage, text, partner, changes.matched);
        if (changes.matched)
            mark_indentation(box, indentation(text), indentation(partner));
    }
    quieten(view, item, box, kind, indentation(text).len);
}

static void show_trailing_blanks(Passage *passage) {
    Slice text = passage->text;
    slice_chop(&text, "\r");
    size_t end = text.len;
    while (end > 0 && is_blank(text.ptr[end - 1]))
        end--;
    passage->shown_tail = passage->text.len - end;
}

/* A line that shares nothing with the one it is compared to is marked from end to end. */
static void mark_conflict(const View *view, const Item *item, TextBox *box, Parsed is) {
    static const BgRole roles[][2] = {[CONFLICT_OURS] = {BG_OURS, BG_OURS_WORD},
                                      [CONFLICT_BASE] = {BG_BASE, BG_BASE},
                                      [CONFLICT_THEIRS] = {BG_THEIRS, BG_THEIRS_WORD}};
    Passage *passage = &box->passage;
    passage->base.bg_role = (uint8_t)roles[is.conflict][0];
    passage->mark_role = roles[is.conflict][1];
    box->sign_role = FG_ADD;
    if (is.is_conflict_marker) {
        passage->base.fg_role = FG_WARNING;
        passage->base.attrs = ATTR_BOLD;
        return;
    }
    const Arrangement *arranged = code_arrangement(view, item->file, box->line);
    if (!arranged || is.conflict == CONFLICT_BASE || view->options.highlight == HIGHLIGHT_NONE)
        return;
    Changes changes = arrangement_changes(arranged, box->line, SIDE_NEW);
    Slice text = line_content(reader_line(view->reader, box->line));
    Span all = {line_content_start(text), line_content_end(text)};
    keep_marks(box, changes.matched ? changes.spans : (SpanList){&all, all.start < all.end});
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
        mark_conflict(view, item, box, is);
    } else if (changed) {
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
