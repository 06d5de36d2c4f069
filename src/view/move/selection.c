#include "view/move/selection.h"

#include "base/limits.h"
#include "base/utf8.h"

static bool is_selected(const Selection *selection, const Item *item) {
    Side side = selection->side;
    return (item->kind == ITEM_TEXT) == selection->is_text &&
           (item->lines[side] != NONE || item->numbers[side] != 0);
}

bool selection_next(View *view, const Selection *selection, bool first, Item *item) {
    for (bool more = first ? item_from(view, selection->first, item)
                           : item_after(view, item->id, item);
         more && item_id_compare(item->id, selection->last) <= 0;
         more = item_after(view, item->id, item))
        if (is_selected(selection, item))
            return true;
    return false;
}

bool selection_get(Viewport *viewport, Selection *selection) {
    Item item;
    if (!viewport_item(viewport, &item))
        return false;
    ItemId other = viewport->selecting ? viewport->selection : item.id;
    bool downwards = item_id_compare(other, item.id) <= 0;
    *selection = (Selection){downwards ? other : item.id, downwards ? item.id : other,
                             viewport->side, false, viewport->words};
    if (!selection_next(viewport->view, selection, true, &item))
        selection->side = other_side(selection->side);
    if (!selection_next(viewport->view, selection, true, &item)) {
        selection->side = SIDE_NEW;
        selection->is_text = true;
    }
    return true;
}

bool selection_copy(View *view, const Selection *selection, Buffer *out, size_t *lines,
                    Error *error) {
    Item item;
    for (*lines = 0; selection_next(view, selection, *lines == 0, &item); ++*lines) {
        Slice text = item_text(view, &item, item_side(&item, selection->side));
        slice_chop(&text, "\r");
        if (selection->words.end > 0)
            text = slice_range(text, selection->words.start, selection->words.end);
        if (out->len + text.len > LIMIT_COPY_BYTES)
            return fail_with(error, "the selection is over the limit of %zu MiB",
                             LIMIT_COPY_BYTES / MIB);
        buffer_add(out, text);
        buffer_add_text(out, selection->words.end > 0 ? "" : "\n");
    }
    return !out->failed || fail_memory(error);
}

/* Text without spaces is stepped through a character at a time. */
static bool joins_word(Slice text, size_t at) {
    int32_t point;
    utf8_decode(text, at, &point);
    return point > 0 && point < 0x2E80 && is_word_point(point);
}

/* The first word or sign that starts at or after `at`; empty if there is none. */
static Span word_from(Slice text, size_t at) {
    at += slice_span(slice_from(text, at), " \t\r");
    if (at >= text.len)
        return (Span){0, 0};
    size_t end = cluster_end(text, at);
    while (joins_word(text, at) && end < text.len && joins_word(text, end))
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
    while (start > 0 && joins_word(text, start) && joins_word(text, cluster_start(text, start - 1)))
        start = cluster_start(text, start - 1);
    return (Span){start, at};
}

static void select_words(Viewport *viewport, const Item *item, Span words, size_t shown) {
    Side side = item_side(item, viewport->side);
    ItemId id = item->kind == ITEM_CODE ? (ItemId){item->lines[side], SLOT_OWN} : item->id;
    viewport_reveal(viewport, (BytePos){id, shown});
    viewport->words = words;
    viewport->selecting = false;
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
    Span words = viewport->words;
    Span next = forward   ? word_from(text, words.end)
                : stretch ? word_before(text, word_before(text, words.end).start)
                          : word_before(text, words.start);
    if (next.end > (stretch ? words.start : 0))
        select_words(viewport, &item, (Span){stretch ? words.start : next.start, next.end},
                     next.start);
}
