#include "view/layout/code_marks.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "view/model/code_item.h"
#include "view/model/state.h"
#include "words/split.h"
#include "words/tokens.h"

const MovedLine *code_marks_move(const View *view, const Item *item, Side side) {
    const Moves *moves = item_is_change(item) && item->lines[side] != NONE
                             ? view_moves(view, item->lines[side])
                             : NULL;
    return moves_find(moves, item->lines[side]);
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

void code_marks_add(const View *view, const Item *item, TextBox *box) {
    Side side = box->side;
    Passage *passage = &box->passage;
    Mechanical kind = code_mechanical(view, item->file, box->line);
    const MovedLine *moved = code_marks_move(view, item, side);
    Changes changes = {.partner = moved ? moved->partner : NONE};
    const Arrangement *arranged = moved ? NULL : code_arrangement(view, item->file, box->line);
    if (arranged)
        changes = arrangement_changes(arranged, box->line, side);
    else if (!moved)
        changes = pairing_changes(view_pairing(view, box->line), box->line);
    Slice partner =
        changes.partner == NONE ? SLICE("") : reader_content(view->reader, changes.partner);
    Slice text = reader_content(view->reader, box->line);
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

void code_marks_add_conflict(const View *view, const Item *item, TextBox *box, Parsed is) {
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
    Slice text = reader_content(view->reader, box->line);
    Span all = {line_content_start(text), line_content_end(text)};
    keep_marks(box, changes.matched ? changes.spans : (SpanList){&all, all.start < all.end});
}
