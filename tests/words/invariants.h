/* What must hold of any marks and any moves. Shared by the property tests and the fuzzer; each
 * check returns the broken rule, or NULL. */
#pragma once

#include "base/utf8.h"
#include "words/marks.h"
#include "words/moves.h"
#include "words/tokens.h"

enum { MOST_TEST_LINES = 4000 };

typedef struct {
    Slice at[MOST_TEST_LINES];
    size_t len;
} TestLines;

static inline void test_lines_split(TestLines *lines, Slice text) {
    for (lines->len = 0; text.len > 0 && lines->len < MOST_TEST_LINES;)
        lines->at[lines->len++] = slice_cut(&text, '\n');
}

/* Adds all but blanks and CRs. */
static inline void add_ink(Buffer *out, Slice text) {
    for (size_t i = 0; i < text.len; i++)
        if (!is_blank(text.ptr[i]) && text.ptr[i] != '\r')
            buffer_add_byte(out, text.ptr[i]);
}

static inline const char *check_spans(const RunMarks *marks, size_t number, Slice text,
                                      Buffer *kept) {
    const LineMarks *line = &marks->lines.at[number];
    if (!line->matched)
        return line->span_count ? "spans on a line that is not matched" : NULL;
    size_t at = 0;
    for (size_t i = 0; i < line->span_count; i++) {
        Span span = marks->spans.at[line->first_span + i];
        if (span.start < at || span.start >= span.end || span.end > text.len)
            return "a span is empty, out of order or out of its line";
        if (cluster_start(text, span.start) != span.start ||
            cluster_start(text, span.end) != span.end)
            return "a span cuts a cluster";
        add_ink(kept, slice_range(text, at, span.start));
        at = span.end;
    }
    add_ink(kept, slice_from(text, at));
    return NULL;
}

static inline const char *check_partners(const RunText *run, const RunMarks *marks) {
    size_t least = 0;
    for (size_t i = 0; i < marks->lines.len; i++) {
        bool added = i >= run->old_count;
        size_t partner = marks->lines.at[i].partner;
        least = i == run->old_count ? 0 : least;
        if (partner == NONE)
            continue;
        if (partner < least || partner >= (added ? run->old_count : run->new_count))
            return "partners do not increase";
        least = partner + 1;
        if (marks->lines.at[added ? partner : run->old_count + partner].partner !=
            (added ? i - run->old_count : i))
            return "partners are not mutual";
    }
    return NULL;
}

static inline const char *check_marks(const RunText *run, const RunMarks *marks) {
    if (marks->lines.len != run->old_count + run->new_count)
        return "not one record for each line";
    Buffer kept[2] = {{0}, {0}};
    const char *broken = check_partners(run, marks);
    for (size_t i = 0; i < marks->lines.len && !broken; i++)
        broken = check_spans(marks, i, run_text_line(run, i), &kept[i >= run->old_count]);
    if (!broken && !slice_equal(buffer_slice(&kept[0]), buffer_slice(&kept[1])))
        broken = "the text left unmarked differs between the sides";
    if (!broken && run->old_count == 1 && run->new_count == 1 && marks->lines.at[0].matched &&
        marks->spans.len == 0 && !slice_equal(run->old_lines[0], run->new_lines[0]))
        broken = "a change is invisible";
    buffer_free(&kept[0]);
    buffer_free(&kept[1]);
    return broken;
}

/* Finds the moves in lines that start with - or +; any other line ends a run. */
static inline bool find_moves(MoveFinder *finder, const Slice *lines, size_t count, Moves *moves) {
    move_finder_reset(finder);
    size_t run = 0;
    for (size_t i = 0; i < count; i++) {
        bool added = slice_starts(lines[i], "+");
        if (!added && !slice_starts(lines[i], "-"))
            run++;
        else if (!move_finder_add(finder, i, run, added, slice_from(lines[i], 1)))
            return false;
    }
    return move_finder_finish(finder, moves);
}

static inline const char *check_moves(const Slice *lines, const Moves *moves) {
    for (size_t i = 0; i < moves->len; i++) {
        const MovedLine *moved = &moves->at[i];
        const MovedLine *partner = moves_find(moves, moved->partner);
        if (i > 0 && moves->at[i - 1].line >= moved->line)
            return "moves are out of order";
        if (!partner || partner->partner != moved->line ||
            partner->starts_block != moved->starts_block)
            return "the ends of a move disagree";
        Slice a = lines[moved->line];
        Slice b = lines[moved->partner];
        if (a.ptr[0] == b.ptr[0])
            return "both ends are on one side";
        if (moved->edited ==
            slice_equal(slice_trim(slice_from(a, 1)), slice_trim(slice_from(b, 1))))
            return "an edit is misreported";
    }
    return NULL;
}
