#include "view/code_band.h"

#include "base/glyph.h"

enum { FEWEST_DIGITS = 3 };

static size_t gutter_digits(View *view, size_t file) {
    size_t largest = view_file(view, file)->largest_no;
    const Source *source = sources_peek(&view->sources, file);
    if (source && source->pinned)
        largest = max_size(source->sides[SIDE_OLD].starts.len, source->sides[SIDE_NEW].starts.len);
    return max_size(digit_count(largest), FEWEST_DIGITS);
}

/* `line` is NULL for expanded context and for cells that show no numbers. */
static void set_gutter(View *view, const Item *item, Cell *cell, const Line *line) {
    const File *file = view_file(view, item->file);
    cell->digits = gutter_digits(view, item->file);
    cell->sign_width =
        file->flags & FILE_COMBINED ? reader_line(&view->reader, file->body)->parents : 1;
    if (view_splits(view, item->file) ||
        (file->flags & (FILE_ONE_SIDED | FILE_COMBINED)) == FILE_ONE_SIDED) {
        cell->numbers[cell->number_count++] = item->numbers[cell->side];
        return;
    }
    cell->numbers[cell->number_count++] = item->numbers[SIDE_OLD];
    if (file->flags & FILE_COMBINED)
        cell->numbers[cell->number_count++] = line ? line->is.second_no : 0;
    cell->numbers[cell->number_count++] = item->numbers[SIDE_NEW];
}

static Cell *start_aside(View *view, Sheet *sheet, Band *band, Side side, Style base) {
    Cell *cell = &band->cells[band->split ? side : 0];
    cell_start(cell, base);
    cell->side = side;
    set_gutter(view, &sheet->item, cell, NULL);
    memset(cell->numbers, 0, sizeof cell->numbers);
    return cell;
}

Cell *code_band_add_aside(View *view, Sheet *sheet, Side side, Style base) {
    Band *band = sheet_add_band(sheet, view_splits(view, sheet->item.file));
    return band ? start_aside(view, sheet, band, side, base) : NULL;
}

static const MovedLine *moved_line(View *view, const Item *item, Side side) {
    const Moves *moves = item_is_change(item) && item->lines[side] != NONE
                             ? view_moves(view, item->lines[side])
                             : NULL;
    return moves ? moves_find(moves, item->lines[side]) : NULL;
}

static void label_move(View *view, const Item *item, Cell *cell, size_t partner) {
    const Line *other = reader_line(&view->reader, partner);
    size_t file = outline_file_at(view->outline, partner);
    cell_printf(cell, INK_MOVED, "moved %s ", cell->side == SIDE_OLD ? "to" : "from");
    bool elsewhere = file != item->file && file != NONE;
    if (elsewhere)
        cell_add(cell, INK_MOVED, outline_path(view->outline, view_file(view, file)));
    cell_printf(cell, INK_MOVED, "%s%u", elsewhere ? ":" : "line ",
                cell->side == SIDE_OLD ? other->is.new_no : other->is.old_no);
}

static bool lacks_newline(View *view, const Item *item, Side side) {
    return item->lines[side] != NONE &&
           reader_line(&view->reader, item->lines[side] + 1)->is.kind == TW_NO_NEWLINE;
}

/* The labels above the code say where it moved; those below, that a newline is missing. */
static void add_labels(View *view, Sheet *sheet, bool above) {
    const Item *item = &sheet->item;
    Band *band = NULL;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        const MovedLine *moved = above ? moved_line(view, item, side) : NULL;
        if (above ? !moved || !moved->starts_block : !lacks_newline(view, item, side))
            continue;
        if (!band && !(band = sheet_add_band(sheet, view_splits(view, item->file))))
            return;
        Cell *cell = start_aside(view, sheet, band, side, style_of(TINT_NONE, INK_DIM));
        if (moved)
            label_move(view, item, cell, moved->partner);
        else
            cell_printf(cell, item_is_change(item) ? INK_WARNING : INK_DIM,
                        "\\ No newline at end of file");
    }
}

static void keep_marks(Cell *cell, SpanList marks) {
    if (marks.len > 0 && vec_reserve(&cell->marks, marks.len)) {
        memcpy(cell->marks.at, marks.at, marks.len * sizeof(Span));
        cell->marks.len = marks.len;
    }
    cell->passage.marks = (SpanList){cell->marks.at, cell->marks.len};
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

static void mark_changes(View *view, const Item *item, Cell *cell) {
    Side side = cell->side;
    Passage *passage = &cell->passage;
    const MovedLine *moved = moved_line(view, item, side);
    Changes changes = {.partner = moved ? moved->partner : NONE};
    if (!moved)
        changes = pairing_changes(view_pairing(view, cell->line), cell->line);
    Slice partner = changes.partner == NONE
                        ? SLICE("")
                        : line_content(reader_line(&view->reader, changes.partner));
    Slice text = line_content(reader_line(&view->reader, cell->line));
    if (moved) {
        passage->base.tint = side == SIDE_OLD ? TINT_MOVED_DEL : TINT_MOVED_ADD;
        cell->sign_ink = INK_MOVED;
        if (moved->edited && view->options.highlight != HIGHLIGHT_NONE)
            changes.spans = pairings_compare(&view->pairings, side == SIDE_OLD ? text : partner,
                                             side == SIDE_OLD ? partner : text, side);
    }
    keep_marks(cell, changes.spans);
    if (cell->marks.len > 0)
        passage->exact = (Span){cell->marks.at[0].start, vec_last(&cell->marks)->end};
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

static void fill_cell(View *view, const Item *item, Cell *cell, Side side) {
    bool changed = item_is_change(item);
    cell_start(cell, style_of(!changed           ? TINT_NONE
                              : side == SIDE_OLD ? TINT_DEL
                                                 : TINT_ADD,
                              INK_TEXT));
    cell->side = side;
    cell->line = item->lines[side];
    cell->scrolls = cell->searched = true;
    cell->sign_ink = side == SIDE_OLD ? INK_DEL : INK_ADD;
    Passage *passage = &cell->passage;
    passage->mark_tint = side == SIDE_OLD ? TINT_DEL_WORD : TINT_ADD_WORD;
    if (changed)
        mark_changes(view, item, cell);
    const Line *line = cell->line == NONE ? NULL : reader_line(&view->reader, cell->line);
    set_gutter(view, item, cell, line);
    passage->text = line ? line_content(line) : item_text(view, item, side);
    unsigned flags = view_file(view, item->file)->flags;
    if (!line || (flags & (FILE_HAS_CRLF | FILE_HAS_LF)) == FILE_HAS_CRLF) {
        bool cr_changed =
            cell->marks.len > 0 && vec_last(&cell->marks)->start + 1 == passage->text.len;
        if (!cr_changed)
            slice_chop(&passage->text, "\r");
    }
    if (changed)
        show_trailing_blanks(passage);
    if (!line)
        return;
    cell->sign = slice_head(line->text, line->is.markers);
    if (line->is.conflict != CONFLICT_NONE)
        passage->base.tint = (uint8_t)(TINT_OURS + line->is.conflict - CONFLICT_OURS);
    if (line->is.is_conflict_marker) {
        passage->base.ink = INK_WARNING;
        passage->base.attrs = ATTR_BOLD;
    }
}

void code_band_add(View *view, Sheet *sheet) {
    const Item *item = &sheet->item;
    add_labels(view, sheet, true);
    Band *band = sheet_add_band(sheet, view_splits(view, item->file));
    if (!band)
        return;
    band->is_content = true;
    if (!band->split)
        fill_cell(view, item, &band->cells[0], item_side(item, SIDE_NEW));
    for (Side side = SIDE_OLD; band->split && side <= SIDE_NEW; side++)
        if (item_side(item, side) == side)
            fill_cell(view, item, &band->cells[side], side);
    add_labels(view, sheet, false);
}

static void ask_for_source(View *view, size_t file, const Language *language) {
    const File *record = view_file(view, file);
    Slice name = slice_basename(outline_path(view->outline, record));
    bool may_have_shebang = slice_find_byte(name, '.') == NONE;
    if (view->wanted_source == NONE && (language || may_have_shebang) &&
        view->colouring.languages && !(view_state(view, file) & STATE_NO_SOURCE) &&
        origin_has_files(view->sources.origin) && document_file_is_whole(view->document, file))
        view->wanted_source = file;
}

SyntaxStart code_band_syntax(View *view, const Item *item) {
    Source *source = sources_peek(&view->sources, item->file);
    SyntaxStart start = {.language = colouring_language(&view->colouring, item->file, source)};
    if (!source)
        ask_for_source(view, item->file, start.language);
    for (Side side = SIDE_OLD; start.language && side <= SIDE_NEW; side++) {
        if (source && item->numbers[side] && (side == SIDE_NEW || source->has_old))
            start.states[side] =
                colouring_in_source(start.language, &source->sides[side], item->numbers[side]);
        else if (item->lines[side] != NONE)
            start.states[side] =
                colouring_in_hunk(&view->colouring, start.language, view_file(view, item->file),
                                  item->lines[side], side);
    }
    return start;
}

static void use_tokens(Cell *cell, const Tokens *tokens) {
    if (cell->passage.base.ink != INK_TEXT)
        return;
    cell->passage.tokens = tokens->at;
    cell->passage.token_count = tokens->len;
}

void code_band_colour(Sheet *sheet, SyntaxStart start) {
    Cell *left = sheet_content(sheet, SIDE_OLD);
    Cell *right = sheet_content(sheet, SIDE_NEW);
    if (!start.language || !left || !right)
        return;
    lexer_run(start.language, start.states[left->side], left->passage.text, &left->tokens);
    use_tokens(left, &left->tokens);
    if (right == left)
        return;
    bool alike = !item_is_change(&sheet->item) && start.states[SIDE_OLD] == start.states[SIDE_NEW];
    if (!alike)
        lexer_run(start.language, start.states[SIDE_NEW], right->passage.text, &right->tokens);
    use_tokens(right, alike ? &left->tokens : &right->tokens);
}
