#include "diff/slide.h"

#include "diff/indent.h"

/* Unchanged lines pair off in order, so each block faces one, perhaps empty, on the other side. */
typedef struct {
    Sequence side, other;
    const Lines *keys;
    Span block, facing;
} Slider;

static size_t change_start(Sequence side, size_t from) {
    while (from > 0 && side.changed[from - 1])
        from--;
    return from;
}

static bool same_line(const Slider *slider, size_t a, size_t b) {
    return slice_equal(lines_at(slider->keys, a), lines_at(slider->keys, b));
}

static bool faces_change(const Slider *slider) {
    return slider->facing.end > slider->facing.start;
}

/* Each moves the block by one line, if it can, and absorbs a block that it then touches. */

static bool slide_up(Slider *slider) {
    Span *block = &slider->block;
    if (block->start == 0 || !same_line(slider, block->start - 1, block->end - 1))
        return false;
    slider->side.changed[--block->start] = true;
    slider->side.changed[--block->end] = false;
    block->start = change_start(slider->side, block->start);
    size_t end = slider->facing.start - 1;
    slider->facing = (Span){change_start(slider->other, end), end};
    return true;
}

static bool slide_down(Slider *slider) {
    Span *block = &slider->block;
    if (block->end == slider->side.count || !same_line(slider, block->start, block->end))
        return false;
    slider->side.changed[block->start++] = false;
    slider->side.changed[block->end++] = true;
    block->end = sequence_change_end(slider->side, block->end);
    size_t start = slider->facing.end + 1;
    slider->facing = (Span){start, sequence_change_end(slider->other, start)};
    return true;
}

static void settle_block(Slider *slider, const Lines *lines) {
    Span *block = &slider->block;
    size_t size;
    size_t highest;
    size_t lowest_facing;
    do {
        size = block->end - block->start;
        while (slide_up(slider))
            continue;
        highest = block->end;
        lowest_facing = NONE;
        do {
            if (faces_change(slider))
                lowest_facing = block->end;
        } while (slide_down(slider));
    } while (size != block->end - block->start);
    if (highest == block->end)
        return;
    size_t end =
        lowest_facing != NONE ? lowest_facing : indent_best_end(lines, size, highest, block->end);
    while (block->end > end && slide_up(slider))
        continue;
}

/* The position just after the next `count` unchanged lines. */
static size_t skip_unchanged(Sequence side, size_t at, size_t count) {
    while (count > 0) {
        at = sequence_change_end(side, at);
        size_t run =
            sequence_next_change((Sequence){.changed = side.changed, .count = at + count}, at) - at;
        at += run;
        count -= run;
    }
    return at;
}

void slide_blocks(Sequence side, Sequence other, const Lines *keys, const Lines *lines) {
    Slider slider = {.side = side, .other = other, .keys = keys};
    for (size_t start; (start = sequence_next_change(side, slider.block.end)) < side.count;) {
        size_t facing = skip_unchanged(other, slider.facing.end, start - slider.block.end);
        slider.block = (Span){start, sequence_change_end(side, start)};
        slider.facing = (Span){facing, sequence_change_end(other, facing)};
        settle_block(&slider, lines);
    }
}
