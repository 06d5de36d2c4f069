#include "view/model/arrangement.h"

#include "base/require.h"

void arrangement_free(Arrangement *arrangement) {
    vec_free(&arrangement->rows);
    vec_free(&arrangement->row_of);
    run_marks_free(&arrangement->marks);
}

void arranger_free(Arranger *arranger) {
    aligner_free(arranger->aligner);
    run_marks_free(&arranger->marks);
    vec_free(&arranger->texts);
}

void copies_free(Copies *copies) {
    buffer_free(&copies->text);
    vec_free(&copies->lines);
    vec_free(&copies->ends);
}

static LineMarks *marks_of(const Arrangement *arrangement, size_t line, Side side) {
    return &arrangement->marks.lines.at[(line - arrangement->lines.start) * SIDE_COUNT + side];
}

Changes arrangement_changes(const Arrangement *arrangement, size_t line, Side side) {
    return marks_changes(&arrangement->marks, marks_of(arrangement, line, side));
}

bool copies_add(Copies *copies, Reader *reader, size_t line) {
    buffer_add(&copies->text, slice_from(reader_content(reader, line), copies->skipped));
    buffer_add_byte(&copies->text, '\n');
    return !copies->text.failed && vec_push(&copies->lines, (uint32_t)line) &&
           vec_push(&copies->ends, (uint32_t)copies->text.len);
}

static Slice copies_text(const Copies *copies, size_t index) {
    return slice_range(buffer_slice(&copies->text), index ? copies->ends.at[index - 1] : 0,
                       copies->ends.at[index] - 1);
}

bool arrangement_open(Arrangement *arrangement) {
    size_t count = arrangement->lines.end - arrangement->lines.start;
    if (!vec_reserve(&arrangement->rows, count) || !vec_reserve(&arrangement->row_of, count) ||
        !vec_reserve(&arrangement->marks.lines, count * SIDE_COUNT))
        return false;
    while (arrangement->row_of.len < count)
        arrangement->row_of.at[arrangement->row_of.len++] = 0;
    while (arrangement->marks.lines.len < count * SIDE_COUNT)
        arrangement->marks.lines.at[arrangement->marks.lines.len++] = (LineMarks){.partner = NONE};
    return true;
}

void arrangement_add_row(Arrangement *arrangement, size_t old_line, size_t new_line, RowKind kind) {
    ArrangedRow row = {{(uint32_t)old_line, (uint32_t)new_line}, kind};
    REQUIRE(arrangement->rows.len < arrangement->row_of.len);
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        if (row.lines[side] != NO_LINE)
            arrangement->row_of.at[row.lines[side] - arrangement->lines.start] =
                (uint32_t)arrangement->rows.len;
    arrangement->rows.at[arrangement->rows.len++] = row;
}

static size_t length(Part part) {
    return part.part.end - part.part.start;
}

static size_t line_in(Part part, size_t index) {
    return index == NONE ? NONE : part.all->lines.at[part.part.start + index];
}

/* A moved line is compared with its other end, so here it stands as a blank. */
bool arranger_compare(Arranger *arranger, const Part sides[SIDE_COUNT]) {
    size_t olds = length(sides[SIDE_OLD]);
    size_t news = length(sides[SIDE_NEW]);
    arranger->texts.len = 0;
    if (!vec_reserve(&arranger->texts, olds + news + 1) ||
        !(arranger->aligner || (arranger->aligner = aligner_new())))
        return false;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        for (size_t i = sides[side].part.start; i < sides[side].part.end; i++) {
            bool has_moved = moves_find(arranger->moves, sides[side].all->lines.at[i]);
            arranger->texts.at[arranger->texts.len++] =
                has_moved ? SLICE("") : copies_text(sides[side].all, i);
        }
    return marks_compute(arranger->aligner, arranger->highlight, arranger->texts.at, olds,
                         arranger->texts.at + olds, news, &arranger->marks);
}

bool arranger_keep_marks(const Arranger *arranger, const Part sides[SIDE_COUNT], Side side,
                         Arrangement *out) {
    const LineMarks *found = arranger->marks.lines.at;
    size_t first = side == SIDE_OLD ? 0 : length(sides[SIDE_OLD]);
    for (size_t i = 0; i < length(sides[side]); i++) {
        LineMarks line = found[first + i];
        *marks_of(out, line_in(sides[side], i), side) =
            (LineMarks){line_in(sides[other_side(side)], line.partner), line.matched,
                        out->marks.spans.len, line.span_count};
        for (size_t span = 0; span < line.span_count; span++)
            if (!vec_push(&out->marks.spans, arranger->marks.spans.at[line.first_span + span]))
                return false;
    }
    return true;
}

void arranger_add_rows(const Arranger *arranger, const Part sides[SIDE_COUNT], RowKind kind,
                       Arrangement *out) {
    MarksWalk walk = {&arranger->marks, length(sides[SIDE_OLD]), 0, 0};
    for (size_t old, new; marks_next_row(&walk, &old, &new);)
        arrangement_add_row(out, line_in(sides[SIDE_OLD], old), line_in(sides[SIDE_NEW], new),
                            kind);
}
