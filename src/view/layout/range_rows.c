#include "view/layout/range_rows.h"

#include "view/model/code_item.h"
#include "view/model/range_diff.h"
#include "view/model/state.h"
#include "words/tokens.h"

static void add_role(TextBox *box, size_t start, size_t end, FgRole role) {
    box->text.failed |=
        start < end && !vec_push(&box->styled, ((Styled){{start, end}, style_of(BG_NONE, role)}));
}

static FgRole inner_role(Slice inner) {
    return slice_starts(inner, "+")      ? FG_ADD
           : slice_starts(inner, "-")    ? FG_DEL
           : slice_starts(inner, "@@")   ? FG_HUNK
           : slice_starts(inner, " ## ") ? FG_TITLE
                                         : FG_TEXT;
}

static void add_mark(TextBox *box, Span span) {
    box->text.failed |=
        !vec_push(&box->marks, ((Span){RANGE_PREFIX + span.start, RANGE_PREFIX + span.end}));
    box->passage.marks = (SpanList){box->marks.at, box->marks.len};
}

static bool is_one_word(Slice text) {
    for (size_t i = 0; i < text.len; i++)
        if (!is_word_byte(text.ptr[i]))
            return false;
    return text.len > 0;
}

/* An inner marker is too short to match two lines by, but before one word it is half the line. */
static bool changes_only_word(const View *view, Slice inner, size_t partner) {
    if (partner == NONE || !is_one_word(slice_from(inner, 1)))
        return false;
    Slice other = slice_from(reader_content(&view->caches->spare_reader, partner), RANGE_PREFIX);
    return is_one_word(slice_from(other, 1)) && other.ptr[0] == inner.ptr[0] &&
           view->options.highlight != HIGHLIGHT_NONE;
}

static void mark_change(const View *view, TextBox *box, Slice inner, Side side) {
    const Arrangement *arranged = code_range_arrangement(view, box->line);
    Changes changes =
        arranged ? arrangement_changes(arranged, box->line, side) : (Changes){.partner = NONE};
    for (size_t i = 0; i < changes.spans.len; i++)
        add_mark(box, changes.spans.at[i]);
    if (!changes.matched && changes_only_word(view, inner, changes.partner))
        add_mark(box, (Span){1, inner.len});
    bool is_kept = changes.matched || box->marks.len > 0;
    box->passage.base.bg_role =
        side == SIDE_OLD ? (is_kept ? BG_DEL_KEPT : BG_DEL) : (is_kept ? BG_ADD_KEPT : BG_ADD);
    box->passage.mark_role = side == SIDE_OLD ? BG_DEL_WORD : BG_ADD_WORD;
}

bool range_rows_style(const View *view, TextBox *box) {
    TwKind kind = range_diff_kind(view->reader, box->line);
    if (kind == TW_META)
        return false;
    Slice text = box->passage.text;
    if (kind == TW_HUNK) {
        add_role(box, 0, text.len, FG_HUNK);
        return true;
    }
    Slice inner = slice_from(text, RANGE_PREFIX);
    if (kind != TW_CONTEXT) {
        add_role(box, RANGE_PREFIX - 1, RANGE_PREFIX, kind == TW_DEL ? FG_DEL : FG_ADD);
        mark_change(view, box, inner, kind == TW_DEL ? SIDE_OLD : SIDE_NEW);
    }
    add_role(box, RANGE_PREFIX, text.len, inner_role(inner));
    return true;
}
