#include "words/marks.h"

#include "base/limits.h"
#include "words/align.h"
#include "words/links.h"
#include "words/pieces.h"
#include "words/spacing.h"
#include "words/split.h"

enum {
    /* Lines that share few words, but this much at their ends, changed inside a long word. */
    CLOSE_PERCENT = 70,
    CLOSE_BYTES = 16,
};

struct Aligner {
    RunTokens tokens;
    Chain chain;
    Links links;
    size_t budget;
    RunMarks piece;      /* of a very long pair of lines */
    RunMarks added_line; /* that pair's added spans, until the removed ones are complete */
};

void run_marks_free(RunMarks *marks) {
    vec_free(&marks->lines);
    vec_free(&marks->spans);
}

bool marks_next_row(MarksWalk *walk, size_t *old_line, size_t *new_line) {
    const LineMarks *lines = walk->marks->lines.at;
    size_t new_at = walk->old_count + walk->news_done;
    bool has_old = walk->olds_done < walk->old_count;
    bool has_new = new_at < walk->marks->lines.len;
    bool free_old = has_old && lines[walk->olds_done].partner == NONE;
    bool free_new = has_new && lines[new_at].partner == NONE;
    bool paired = has_old && !free_old && !free_new;
    *old_line = free_old || paired ? walk->olds_done++ : NONE;
    *new_line = free_new || paired ? walk->news_done++ : NONE;
    return has_old || has_new;
}

Aligner *aligner_new(void) {
    return calloc(1, sizeof(Aligner));
}

void aligner_free(Aligner *aligner) {
    if (!aligner)
        return;
    vec_free(&aligner->tokens);
    chain_free(&aligner->chain);
    links_free(&aligner->links);
    run_marks_free(&aligner->piece);
    run_marks_free(&aligner->added_line);
    free(aligner);
}

static void clear(RunMarks *marks) {
    marks->lines.len = marks->spans.len = 0;
}

static bool begin_line(RunMarks *out, size_t partner, bool matched) {
    return vec_push(&out->lines, (LineMarks){partner, matched, out->spans.len, 0});
}

/* Adds to the last line. An empty span is dropped, and one that touches the previous joins it. */
static bool add_span(RunMarks *out, Span span) {
    LineMarks *line = vec_last(&out->lines);
    if (span.start == span.end)
        return true;
    if (line->span_count > 0 && vec_last(&out->spans)->end == span.start) {
        vec_last(&out->spans)->end = span.end;
        return true;
    }
    line->span_count++;
    return vec_push(&out->spans, span);
}

static bool add_middle(RunMarks *out, Slice line, Slice other) {
    return add_span(out, shared_middle_at(line, other, 0));
}

static bool mark_side_by_position(RunMarks *out, const Slice *lines, size_t count,
                                  const Slice *others, size_t other_count, bool middles) {
    for (size_t i = 0; i < count; i++) {
        bool matched = middles && i < other_count;
        if (!begin_line(out, i < other_count ? i : NONE, matched) ||
            (matched && !add_middle(out, lines[i], others[i])))
            return false;
    }
    return true;
}

static bool mark_by_position(const RunText *run, bool middles, RunMarks *out) {
    return mark_side_by_position(out, run->old_lines, run->old_count, run->new_lines,
                                 run->new_count, middles) &&
           mark_side_by_position(out, run->new_lines, run->new_count, run->old_lines,
                                 run->old_count, middles);
}

static bool add_spacing(RunMarks *out, Slice line, Slice other) {
    SpacingWalk walk = {.a = line, .b = other};
    for (Span span; spacing_next(&walk, &span);)
        if (!add_span(out, span))
            return false;
    return true;
}

/* Marks the tokens without mates among those of `line`, which start at `token`. */
static bool add_words(RunMarks *out, const RunToken *token, size_t line) {
    for (; token->line == line; token++) {
        if (token->mate)
            continue;
        size_t start = token->start;
        while (token[1].line == line && !token[1].mate)
            token++;
        if (!add_span(out, (Span){start, token->end}))
            return false;
    }
    return true;
}

static Slice content_of(Slice line) {
    return slice_head(line, line_content_end(line));
}

static bool are_close(Slice a, Slice b) {
    a = slice_trim(a);
    b = slice_trim(b);
    size_t head = shared_head(a, b);
    size_t shared = head + shared_tail(slice_from(a, head), slice_from(b, head));
    return shared >= CLOSE_BYTES && shared * 100 >= max_size(a.len, b.len) * CLOSE_PERCENT;
}

/* Marks the middle of a line's text, leaving its indentation alone. */
static bool add_text_middle(RunMarks *out, Slice line, Slice other) {
    size_t indent = line_content_start(line);
    Slice text = slice_from(content_of(line), indent);
    Slice other_text = slice_from(content_of(other), line_content_start(other));
    return add_span(out, shared_middle_at(text, other_text, indent));
}

static bool mark_line(const Links *links, const RunText *run, size_t number, const RunToken *first,
                      RunMarks *out) {
    const LinkedLine *line = &links->lines.at[number];
    size_t partner = line->partner;
    bool linked = line->kept > 0;
    if (partner == NONE)
        return begin_line(out, NONE, linked) && (!linked || add_words(out, first, number));
    size_t index = partner < run->old_count ? partner : partner - run->old_count;
    Slice text = run_text_line(run, number);
    Slice other = run_text_line(run, partner);
    bool alone = links_are_private(line, &links->lines.at[partner]);
    if (alone && spacing_is_only_change(text, other))
        return begin_line(out, index, true) && add_spacing(out, text, other);
    if (!linked && !(alone && are_close(text, other)))
        return begin_line(out, index, false);
    return begin_line(out, index, true) &&
           (linked ? add_words(out, first, number) : add_text_middle(out, text, other)) &&
           add_span(out, spacing_trailing_change(text, other));
}

static bool mark_words(Aligner *aligner, const RunText *run, RunMarks *out) {
    Region whole;
    if (!tokens_read(&aligner->tokens, run, &whole))
        return false;
    RunToken *tokens = aligner->tokens.at;
    AlignStatus status = align_tokens(&aligner->chain, tokens, whole, &aligner->budget);
    if (status != ALIGN_DONE)
        return status == ALIGN_TOO_COSTLY && mark_by_position(run, true, out);
    if (!links_make(&aligner->links, run, tokens, whole))
        return false;
    const RunToken *token = tokens;
    for (size_t line = 0; line < run->old_count + run->new_count; line++) {
        if (line == 0 || line == run->old_count)
            token++; /* a fence */
        if (!mark_line(&aligner->links, run, line, token, out))
            return false;
        while (token->line == line)
            token++;
    }
    return true;
}

/* Adds the marks of one side of a piece, or the whole piece when it has none. */
static bool add_piece(RunMarks *out, const RunMarks *marks, size_t side, Span piece) {
    if (marks->lines.len == 0 || !marks->lines.at[side].matched)
        return add_span(out, piece);
    const LineMarks *line = &marks->lines.at[side];
    for (size_t i = 0; i < line->span_count; i++) {
        Span span = marks->spans.at[line->first_span + i];
        if (!add_span(out, (Span){piece.start + span.start, piece.start + span.end}))
            return false;
    }
    return true;
}

static bool mark_long_pair(Aligner *aligner, Slice old_line, Slice new_line, RunMarks *out) {
    RunMarks *added = &aligner->added_line;
    clear(added);
    if (!begin_line(out, 0, true) || !begin_line(added, 0, true))
        return false;
    PieceWalk walk = {.old_line = old_line, .new_line = new_line};
    for (Span old, new; pieces_next(&walk, &old, &new);) {
        Slice old_text = slice_range(old_line, old.start, old.end);
        Slice new_text = slice_range(new_line, new.start, new.end);
        RunText piece = {&old_text, &new_text, 1, 1};
        bool fits = aligner->budget > 0 && old_text.len + new_text.len <= LIMIT_RUN_BYTES;
        clear(&aligner->piece);
        if ((fits && !mark_words(aligner, &piece, &aligner->piece)) ||
            !add_piece(out, &aligner->piece, 0, old) || !add_piece(added, &aligner->piece, 1, new))
            return false;
    }
    return begin_line(out, 0, true) && add_piece(out, added, 0, (Span){0, new_line.len});
}

static bool is_within_limits(const RunText *run) {
    size_t count = run->old_count + run->new_count;
    size_t bytes = 0;
    for (size_t line = 0; line < count; line++)
        bytes += run_text_line(run, line).len;
    return max_size(run->old_count, run->new_count) <= LIMIT_RUN_LINES && bytes <= LIMIT_RUN_BYTES;
}

bool marks_compute(Aligner *aligner, Highlight mode, const Slice *old_lines, size_t old_count,
                   const Slice *new_lines, size_t new_count, RunMarks *out) {
    RunText run = {old_lines, new_lines, old_count, new_count};
    clear(out);
    aligner->budget = RUN_BUDGET;
    if (mode == HIGHLIGHT_WORDS && old_count > 0 && new_count > 0) {
        if (is_within_limits(&run))
            return mark_words(aligner, &run, out);
        if (old_count == 1 && new_count == 1)
            return mark_long_pair(aligner, old_lines[0], new_lines[0], out);
    }
    return mark_by_position(&run, mode != HIGHLIGHT_NONE, out);
}
