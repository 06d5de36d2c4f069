#include "view/move/locate.h"

#include "view/model/file_texts.h"
#include "view/model/gap.h"
#include "view/model/state.h"

enum { CONTEXT_AROUND = 3 };

static size_t next_number(const View *view, size_t index, Side side) {
    const Line *line = reader_line(view->reader, index);
    return line_next_number(line, side);
}

ItemId locate_line(const View *view, size_t file, Side side, size_t number) {
    const File *record = view_file(view, file);
    size_t low = record->body;
    for (size_t high = record->end; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (next_number(view, middle, side) <= number)
            low = middle + 1;
        else
            high = middle;
    }
    if (low < record->end && reader_line(view->reader, low)->is.kind != TW_HUNK)
        return (ItemId){low, SLOT_OWN};
    size_t gap_start = low > record->body ? next_number(view, low - 1, side) : 1;
    return (ItemId){low, SLOT_GAP + sub_size(number, gap_start)};
}

/* Opens the gap from its nearer end. */
static bool expand_to(View *view, size_t file, ItemId id) {
    size_t offset = id.slot - SLOT_GAP;
    gap_expand(view, file, id.line, 0, 0); /* the gap after the last hunk exists only then */
    Gap gap;
    if (!file_texts_find(view, file) || !gap_before(view, id.line, &gap) || offset >= gap.size)
        return false;
    if (offset < gap.below || offset >= gap.size - gap.above)
        return true;
    size_t from_below = offset - gap.below + 1;
    size_t from_above = gap.size - gap.above - offset;
    bool downwards = gap.trailing || (from_below <= from_above && gap.new_first > 1);
    return gap_expand(view, file, id.line, downwards ? from_below + CONTEXT_AROUND : 0,
                      downwards ? 0 : from_above + CONTEXT_AROUND);
}

void locate_reveal(Viewport *viewport, size_t file, Side side, size_t number, size_t offset) {
    View *view = viewport->view;
    const File *record = view_file(view, file);
    ItemId id = locate_line(view, file, side, number);
    if (id.slot != SLOT_OWN && !expand_to(view, file, id))
        id = (ItemId){min_size(id.line, record->end - 1), SLOT_OWN};
    viewport_reveal(viewport, (BytePos){id, offset});
}

size_t locate_new_number(const View *view, const Item *item) {
    if (item->numbers[SIDE_NEW])
        return item->numbers[SIDE_NEW];
    const File *record = view_file(view, item->file);
    size_t index = item->lines[SIDE_OLD] != NONE ? item->lines[SIDE_OLD] : item->id.line;
    if (record->body == record->end)
        return 1;
    index = min_size(max_size(index, record->body), record->end - 1);
    return max_size(next_number(view, index, SIDE_NEW), 1);
}

size_t locate_forerunner(const View *view, size_t line) {
    const Moves *moves = view_moves(view, line);
    const MovedLine *moved = moves_find(moves, line);
    size_t partner = moved ? moved->partner : NONE;
    if (partner == NONE)
        partner = item_changes(view, line).partner;
    if (partner != NONE)
        return partner;
    Run run = reader_run(view->reader, line);
    return run.dels > 0 ? run.first + min_size(line - run.add_first, run.dels - 1) : NONE;
}

size_t locate_added_text(const View *view, Span lines, Slice text) {
    for (size_t index = lines.start; index < lines.end; index++) {
        const Line *line = reader_line(view->reader, index);
        if (line->is.kind == TW_ADD &&
            slice_equal(comparable_line(line_content(line)), comparable_line(text)))
            return index;
    }
    return NONE;
}
