#include "view/move/selection.h"

#include "base/limits.h"
#include "base/utf8.h"

bool selection_next(const Viewport *viewport, bool first, Item *item) {
    Item current;
    if (!viewport_item(viewport, &current))
        return false;
    const Selection *selection = &viewport->selection;
    ItemId other = selection->kind == SELECTED_LINES ? selection->anchor : current.id;
    bool downwards = item_id_compare(other, current.id) <= 0;
    const View *view = viewport->view;
    Item last = current;
    if ((!downwards && !item_near(view, other, &last)) ||
        !item_from_unfolded(view,
                            !first      ? item_end(view, item)
                            : downwards ? other
                                        : current.id,
                            item))
        return false;
    item_choose_rival(view, item, viewport->side);
    return item_id_compare(item->id, item_end(view, &last)) < 0;
}

static bool has_code_on(const Viewport *viewport, Side side) {
    Item item;
    for (bool first = true; selection_next(viewport, first, &item); first = false)
        if (item.kind != ITEM_TEXT && item_has_side(&item, side))
            return true;
    return false;
}

Side selection_side(const Viewport *viewport) {
    Side side = viewport->side;
    return has_code_on(viewport, side)               ? side
           : has_code_on(viewport, other_side(side)) ? other_side(side)
                                                     : SIDE_NEW;
}

static void copy_line(const Viewport *viewport, const Item *item, Side side, Copied *out) {
    const Selection *selection = &viewport->selection;
    Slice text = item_text(viewport->view, item, side);
    slice_chop(&text, "\r");
    if (selection->kind == SELECTED_WORDS)
        text = slice_range(text, selection->words.start, selection->words.end);
    if (selection->both_sides && item->kind != ITEM_TEXT)
        buffer_add_text(&out->text, !item_is_change(item) ? " " : side == SIDE_OLD ? "-" : "+");
    out->is_too_long |= out->text.len + text.len > LIMIT_COPY_BYTES;
    buffer_add(&out->text, out->is_too_long ? SLICE("") : text);
    buffer_add_text(&out->text, selection->kind == SELECTED_WORDS ? "" : "\n");
    out->lines++;
}

static void move_copied(Copied *from, Copied *to) {
    to->is_too_long |= from->is_too_long || to->text.len + from->text.len > LIMIT_COPY_BYTES;
    to->text.failed |= from->text.failed;
    buffer_add(&to->text, to->is_too_long ? SLICE("") : buffer_slice(&from->text));
    to->lines += from->lines;
    from->text.len = from->lines = 0;
}

bool selection_copy(const Viewport *viewport, Copied *out, Error *error) {
    Side side = selection_side(viewport);
    bool has_code = has_code_on(viewport, side);
    Copied added = {0}; /* side by side, a run's added lines wait for the last removed one */
    Item item;
    for (bool first = true; !out->is_too_long && selection_next(viewport, first, &item);
         first = false) {
        bool takes_both = viewport->selection.both_sides && item_is_change(&item);
        if (!takes_both || item.file == NONE || !view_splits(viewport->view, item.file))
            move_copied(&added, out);
        if ((item.kind != ITEM_TEXT) != has_code)
            continue;
        Side own = viewport->selection.both_sides ? item_side(&item, side) : side;
        for (Side each = SIDE_OLD; each <= SIDE_NEW; each++)
            if ((takes_both || each == own) && item_has_side(&item, each))
                copy_line(viewport, &item, each, takes_both && each == SIDE_NEW ? &added : out);
    }
    move_copied(&added, out);
    buffer_free(&added.text);
    if (out->is_too_long)
        return fail_with(error, "the selection is over the limit of %zu MiB",
                         LIMIT_COPY_BYTES / MIB);
    return !out->text.failed || fail_memory(error);
}

/* The first word or sign that starts at or after `at`; empty if there is none. */
static Span word_from(Slice text, size_t at) {
    at += slice_span(slice_from(text, at), " \t\r");
    if (at >= text.len)
        return (Span){0, 0};
    size_t end = cluster_end(text, at);
    while (word_continues_at(text, at) && end < text.len && word_continues_at(text, end))
        end = cluster_end(text, end);
    return (Span){at, end};
}

/* The last that ends at or before `at`. */
static Span word_before(Slice text, size_t at) {
    at = min_size(at, text.len);
    while (at > 0 && (is_blank(text.ptr[at - 1]) || text.ptr[at - 1] == '\r'))
        at--;
    if (at == 0)
        return (Span){0, 0};
    size_t start = cluster_start(text, at - 1);
    while (start > 0 && word_continues_at(text, start) &&
           word_continues_at(text, cluster_start(text, start - 1)))
        start = cluster_start(text, start - 1);
    return (Span){start, at};
}

static void select_words(Viewport *viewport, const Item *item, Span words, size_t shown) {
    Side side = item_side(item, viewport->side);
    ItemId id = item->kind == ITEM_CODE ? (ItemId){item->lines[side], SLOT_OWN} : item->id;
    viewport_reveal(viewport, (BytePos){id, shown});
    viewport->selection = (Selection){.kind = SELECTED_WORDS, .words = words};
}

bool selection_start_words(Viewport *viewport) {
    View *view = viewport->view;
    Item item;
    if (!viewport_item(viewport, &item) || item.kind == ITEM_FILE || item.kind == ITEM_GAP)
        return false;
    Side side = item_side(&item, viewport->side);
    ItemLayout *layout = layout_item(view, &item);
    const TextBox *box = layout_content(layout, side);
    size_t start = layout_row_span(view, layout, side, viewport->cursor.row).start;
    for (size_t i = 0; box && i < box->marks.len; i++)
        if (box->marks.at[i].start >= start) {
            start = box->marks.at[i].start;
            break;
        }
    if (viewport->has_match && viewport->match.item.line == item.lines[side])
        start = viewport->match.offset;
    Slice text = item_text(view, &item, side);
    Span word = word_from(text, start);
    if (word.end == 0)
        word = word_before(text, text.len);
    if (word.end > 0)
        select_words(viewport, &item, word, word.start);
    return word.end > 0;
}

void selection_move_words(Viewport *viewport, bool forward, bool stretch) {
    Item item;
    if (!viewport_item(viewport, &item))
        return;
    Slice text = item_text(viewport->view, &item, item_side(&item, viewport->side));
    Span words = viewport->selection.words;
    Span next = forward   ? word_from(text, words.end)
                : stretch ? word_before(text, word_before(text, words.end).start)
                          : word_before(text, words.start);
    if (next.end > (stretch ? words.start : 0))
        select_words(viewport, &item, (Span){stretch ? words.start : next.start, next.end},
                     next.start);
}
