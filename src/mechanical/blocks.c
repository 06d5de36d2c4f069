#include "mechanical/blocks.h"

#include "base/hash.h"

/* A line's weight is its letters and digits. */
enum {
    LEAST_LINE_WEIGHT = 8,
    LEAST_STRETCH_WEIGHT = 60,
    FEWEST_STRETCH_LINES = 3,
    MOST_STRETCH_LINES = 8,
};

enum { SEED_LINE = 1, SEED_STRETCH = 3 };

typedef struct {
    const Blanks *blanks;
    bool is_studied;
    Repeats *repeats;
} Blocks;

static size_t weigh(Slice text) {
    return count_letters(text, LEAST_STRETCH_WEIGHT);
}

static Slice text_of(const Blocks *blocks, size_t line) {
    return blocks->blanks->texts.at[line];
}

static bool is_empty(const Blocks *blocks, size_t line) {
    return line_content_end(text_of(blocks, line)) == 0;
}

static bool is_spare(const Blocks *blocks, size_t line) {
    return blocks->is_studied && is_empty(blocks, line) &&
           blanks_allow_blank_line(blocks->blanks, line);
}

static Span in_input(const Blocks *blocks, Span lines) {
    const LineFacts *facts = blocks->blanks->lines.at;
    return lines.start < lines.end ? (Span){facts[lines.start].line, facts[lines.end - 1].line + 1}
                                   : (Span){0, 0};
}

static uint64_t hash_lines(const Blocks *blocks, Span lines, Side side) {
    const Blanks *blanks = blocks->blanks;
    bool is_short = blocks->is_studied && lines.end - lines.start <= LONGEST_STUDIED_BLOCK;
    uint64_t hash = 0;
    for (size_t line = lines.start; line < lines.end; line++) {
        if (is_spare(blocks, line))
            continue;
        Slice text = text_of(blocks, line);
        /* Whatever the language, it is all one how far a line was indented that is now gone. */
        bool is_loose =
            is_short && !blanks->lines.at[line].starts_in_literal &&
            (blanks->grammar.indents_freely || (side == SIDE_OLD && lines.end - lines.start == 1));
        hash = hash_more(hash + SEED_LINE + side,
                         slice_from(text, is_loose ? line_content_start(text) : 0));
    }
    return hash;
}

static void quote_lines(const Blocks *blocks, Span lines, Side side, TextEdit *edit) {
    for (size_t line = lines.start; line < lines.end && !edit->is_cut[side]; line++) {
        if (is_empty(blocks, line))
            continue;
        edit->is_cut[side] = edit->texts[side].len > 0;
        if (edit->is_cut[side])
            return;
        edit->texts[side] = slice_trim(text_of(blocks, line));
        edit->line = blocks->blanks->lines.at[line].line;
    }
}

static void add_part(const Blocks *blocks, Span lines, Side side, uint64_t key) {
    TextEdit edit = {.key = key};
    Unit unit = {.must_be_read = blocks->blanks->lines.at[lines.end - 1].is_last, .is_part = true};
    unit.lines[side] = in_input(blocks, lines);
    quote_lines(blocks, lines, side, &edit);
    repeats_add_edit(blocks->repeats, &edit);
    repeats_add_unit(blocks->repeats, unit);
}

/* From each line, the shortest stretch that is too long to recur by chance. */
static void add_stretches(const Blocks *blocks, Span lines, Side side) {
    struct {
        uint64_t hash;
        size_t weight;
    } seen[MOST_STRETCH_LINES];
    for (size_t start = lines.start, read = start; start + FEWEST_STRETCH_LINES <= lines.end;
         start++) {
        uint64_t key = SEED_STRETCH + side;
        size_t weight = 0;
        size_t worded = 0;
        for (size_t line = start; line < min_size(lines.end, start + MOST_STRETCH_LINES); line++) {
            size_t slot = line % MOST_STRETCH_LINES;
            if (line == read) {
                seen[slot].hash = hash_bytes(text_of(blocks, read));
                seen[slot].weight = weigh(text_of(blocks, read++));
            }
            key = key * 0x9E3779B97F4A7C15U + seen[slot].hash;
            weight += seen[slot].weight;
            worded += seen[slot].weight > 0;
            if (weight >= LEAST_STRETCH_WEIGHT && worded >= FEWEST_STRETCH_LINES) {
                add_part(blocks, (Span){start, line + 1}, side, key);
                break;
            }
        }
    }
}

/* Several lines, none of which is under another. */
static bool is_short_list(const Blocks *blocks, Span lines) {
    size_t indent = NONE;
    size_t count = 0;
    if (!blocks->is_studied || lines.end - lines.start > LONGEST_STUDIED_BLOCK)
        return false;
    for (size_t line = lines.start; line < lines.end; line++) {
        if (is_empty(blocks, line))
            continue;
        if (count++ > 0 && line_content_start(text_of(blocks, line)) != indent)
            return false;
        indent = line_content_start(text_of(blocks, line));
    }
    return count > 1;
}

static void add_lines(const Blocks *blocks, Span lines, Side side) {
    for (Span one = {lines.start, lines.start + 1}; one.start < lines.end; one.start = one.end++)
        if (weigh(text_of(blocks, one.start)) >= LEAST_LINE_WEIGHT)
            add_part(blocks, one, side, hash_lines(blocks, one, side));
}

static void add_block(const Blocks *blocks, const Span lines[SIDE_COUNT]) {
    TextEdit edit = {0};
    Unit unit = {0};
    uint64_t hashes[SIDE_COUNT];
    bool has_words = false;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        hashes[side] = hash_lines(blocks, lines[side], side);
        unit.lines[side] = in_input(blocks, lines[side]);
        quote_lines(blocks, lines[side], side, &edit);
        for (size_t line = lines[side].start; line < lines[side].end; line++) {
            has_words = has_words || weigh(text_of(blocks, line)) > 0;
            unit.must_be_read |= blocks->blanks->lines.at[line].is_last;
        }
    }
    edit.key = hashes[SIDE_OLD] + hashes[SIDE_NEW];
    edit.site = hashes[SIDE_OLD];
    if (has_words)
        repeats_add_edit(blocks->repeats, &edit);
    if (has_words || edit.key == 0)
        repeats_add_unit(blocks->repeats, unit);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
        if (hashes[other_side(side)] == 0 && is_short_list(blocks, lines[side]))
            add_lines(blocks, lines[side], side);
        else
            add_stretches(blocks, lines[side], side);
    }
}

/* The lines from the start of `rest` to the first that a moved line parts from them. */
static Span take_neighbours(const Blanks *blanks, Span *rest) {
    Span taken = {rest->start, min_size(rest->start + 1, rest->end)};
    while (taken.end < rest->end &&
           blanks->lines.at[taken.end].line == blanks->lines.at[taken.end - 1].line + 1)
        taken.end++;
    rest->start = taken.end;
    return taken;
}

void blocks_add(const Blanks *blanks, bool is_studied, const Span lines[SIDE_COUNT],
                Repeats *repeats) {
    Blocks blocks = {blanks, is_studied, repeats};
    for (Span old = lines[SIDE_OLD], new = lines[SIDE_NEW];
         old.start < old.end || new.start < new.end;)
        add_block(&blocks, (Span[]){take_neighbours(blanks, &old), take_neighbours(blanks, &new)});
}
