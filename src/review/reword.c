/* A word diff of a whole block would match a common word across unrelated lines. So the line's
 * successor is chosen first, by likeness, and only then do the words of the two give edits. */
#include "review/reword.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "diff/diff.h"

enum {
    WORD_WEIGHT = 2,          /* against 1 for a sign */
    SEARCH_LINES = 200,       /* tried on each side of where the line is expected */
    SEARCH_BYTES = 8 << 20,   /* compared for one note; past this it is outdated */
    MOST_WRAPPED = 16,        /* lines that one line may be split into, or joined with */
    FIRST_IDEOGRAPH = 0x2E80, /* from here on, scripts put no spaces between words */
    FULL = 1000,              /* the likeness of equal lines */
};

/* Words and signs; white space is what lies between them. */
typedef struct {
    Slice text;
    VEC(Span) spans;
    VEC(uint32_t) ids;
    size_t weight;
} Tokens;

/* Some old lines set against some new ones. */
typedef struct {
    Span old, new;
    size_t likeness;
} Match;

/* The tokens and edits are those of the last match compared. */
typedef struct {
    PageLines old, new;
    Tokens from, to;
    Edits edits;
    size_t shared, spent;
    bool failed;
} Search;

static bool joins_word(int32_t point) {
    return point < FIRST_IDEOGRAPH && is_word_point(point);
}

static size_t token_weight(const Tokens *tokens, size_t index) {
    int32_t point;
    utf8_decode(tokens->text, tokens->spans.at[index].start, &point);
    return is_word_point(point) ? WORD_WEIGHT : 1;
}

static bool tokenise(Tokens *tokens, PageLines stretch, Span lines) {
    Slice text = page_lines_text(&stretch.at[lines.start], &stretch.at[lines.end - 1]);
    tokens->text = text;
    tokens->spans.len = tokens->ids.len = tokens->weight = 0;
    for (size_t at = 0; at < text.len;) {
        size_t start = at;
        int32_t point;
        at += utf8_decode(text, at, &point);
        if (point == ' ' || point == '\t' || point == '\n')
            continue;
        while (joins_word(point) && at < text.len) {
            size_t len = utf8_decode(text, at, &point);
            at += joins_word(point) ? len : 0;
        }
        if (!vec_push(&tokens->spans, (Span){start, at}) ||
            !vec_push(&tokens->ids, (uint32_t)hash_bytes(slice_range(text, start, at))))
            return false;
        tokens->weight += token_weight(tokens, tokens->spans.len - 1);
    }
    return true;
}

static void tokens_free(Tokens *tokens) {
    vec_free(&tokens->spans);
    vec_free(&tokens->ids);
}

static bool gave_up(const Search *search) {
    return search->failed || search->spent > SEARCH_BYTES;
}

static Match compare(Search *search, Span old, Span new) {
    Tokens *from = &search->from;
    Tokens *to = &search->to;
    vec_free(&search->edits);
    if (gave_up(search))
        return (Match){old, new, 0};
    search->failed =
        !tokenise(from, search->old, old) || !tokenise(to, search->new, new) ||
        diff_ids(from->ids.at, from->ids.len, to->ids.at, to->ids.len, &search->edits) != TW_OK;
    search->spent += from->text.len + to->text.len;
    search->shared = from->weight;
    for (size_t e = 0; e < search->edits.len; e++)
        for (size_t i = 0; i < search->edits.at[e].old_len; i++)
            search->shared -= token_weight(from, search->edits.at[e].old_start + i);
    size_t total = from->weight + to->weight;
    return (Match){old, new, total ? 2 * search->shared *FULL / total : FULL};
}

static Span one_line(size_t line) {
    return (Span){line, line + 1};
}

static Span lines_around(size_t line, PageLines stretch) {
    return (Span){sub_size(line, SEARCH_LINES), min_size(line + SEARCH_LINES, stretch.len)};
}

/* Lines that are equally alike can be told apart only if the block kept its shape. */
static bool is_in_step(const Search *search, size_t old, size_t new) {
    return search->old.len == search->new.len &&old == new;
}

/* The new line most like `line`. Its likeness is 0 if there is no single one. */
static Match most_alike(Search *search, size_t line) {
    Span lines = lines_around(line * search->new.len / search->old.len, search->new);
    Match best = {one_line(line), one_line(lines.start), 0};
    bool tied = false;
    for (size_t i = lines.start; i < lines.end; i++) {
        Match match = compare(search, one_line(line), one_line(i));
        if (match.likeness < best.likeness)
            continue;
        tied = match.likeness == best.likeness;
        if (!tied || is_in_step(search, line, i))
            best = match;
    }
    if (tied && !is_in_step(search, line, best.new.start))
        best.likeness = 0;
    return best;
}

/* Takes in neighbours while that makes the sides more alike: a line was wrapped, or joined. */
static Match widen(Search *search, Match best) {
    for (size_t round = 0; round < MOST_WRAPPED && best.likeness < FULL; round++) {
        Span old = best.old;
        Span new = best.new;
        const Span wider[][2] = {{old, {new.start, new.end + 1}},
                                 {old, {new.start - 1, new.end}},
                                 {{old.start, old.end + 1}, new},
                                 {{old.start - 1, old.end}, new}};
        size_t before = best.likeness;
        for (size_t i = 0; i < COUNT_OF(wider); i++) {
            Span from = wider[i][0];
            Span to = wider[i][1];
            bool one_to_many = from.end - from.start == 1 || to.end - to.start == 1;
            if (!one_to_many || from.start == NONE || from.end > search->old.len ||
                to.start == NONE || to.end > search->new.len)
                continue;
            Match match = compare(search, from, to);
            best = match.likeness > best.likeness ? match : best;
        }
        if (best.likeness == before)
            break;
    }
    return best;
}

/* Whether another old line has as good a claim to the new line of `match`. */
static bool has_rival(Search *search, Match match, Span own) {
    Span lines = lines_around(match.old.start, search->old);
    size_t to_beat = match.likeness + is_in_step(search, match.old.start, match.new.start);
    for (size_t i = lines.start; i < lines.end; i++)
        if ((i < own.start || i >= own.end) &&
            compare(search, one_line(i), match.new).likeness >= to_beat)
            return true;
    return false;
}

static bool shares_other_word(const Search *search, Span span) {
    const Edit *edits = search->edits.at;
    for (size_t i = 0, e = 0; i < search->from.spans.len; i++) {
        while (e < search->edits.len && edits[e].old_start + edits[e].old_len <= i)
            e++;
        Span token = search->from.spans.at[i];
        if ((e == search->edits.len || i < edits[e].old_start) &&
            (token.end <= span.start || token.start >= span.end) &&
            token_weight(&search->from, i) == WORD_WEIGHT)
            return true;
    }
    return false;
}

/* Whether the lines just compared are one line, edited, rather than two that share a word. One
 * line replaced by one has its position to vouch for it, so it needs less. */
static bool is_edited_line(const Search *search, size_t likeness, Span span) {
    bool one_edit = search->edits.len <= 1;
    bool mostly_held = 4 * search->shared >= 3 * min_size(search->from.weight, search->to.weight);
    if (search->old.len == 1 && search->new.len == 1)
        return one_edit || mostly_held || likeness >= FULL / 3;
    if (shares_other_word(search, span))
        return mostly_held || likeness >= FULL / 2;
    return one_edit && likeness >= FULL / 2;
}

/* What lies between the tokens before `first` and the token at `end`. */
static Span gap(const Tokens *tokens, size_t first, size_t end) {
    return (Span){first ? tokens->spans.at[first - 1].end : 0,
                  end < tokens->spans.len ? tokens->spans.at[end].start : tokens->text.len};
}

/* Applies the rule for one gap, less the white space that its two sides share. */
static bool remap_gap(const Search *search, Edit edit, Span *span) {
    Span old = gap(&search->from, edit.old_start, edit.old_start + edit.old_len);
    Span new = gap(&search->to, edit.new_start, edit.new_start + edit.new_len);
    const char *from = search->from.text.ptr;
    const char *to = search->to.text.ptr;
    for (; old.start < old.end && new.start < new.end &&is_blank(from[old.start]) &&
           from[old.start] == to[new.start];
         new.start++)
        old.start++;
    for (; old.start < old.end && new.start < new.end &&is_blank(from[old.end - 1]) &&
           from[old.end - 1] == to[new.end - 1];
         new.end--)
        old.end--;
    ptrdiff_t delta = (ptrdiff_t)(new.end - new.start) - (ptrdiff_t)(old.end - old.start);
    return (old.start == old.end && delta == 0) ||
           tw_remap_spans(span, 1, old.start, old.end, delta) == 1;
}

/* Takes the gaps from last to first, so that each edit's offsets still hold when it is applied. */
static bool remap(const Search *search, Span *span) {
    size_t old = search->from.spans.len;
    size_t new = search->to.spans.len;
    for (size_t e = search->edits.len;; old--, new --) {
        Edit edit = {old, 0, new, 0};
        if (e > 0 && search->edits.at[e - 1].old_start + search->edits.at[e - 1].old_len == old)
            edit = search->edits.at[--e];
        if (!remap_gap(search, edit, span))
            return false;
        old = edit.old_start;
        new = edit.new_start;
        if (old == 0)
            return true;
    }
}

/* An insertion that falls inside the span could as well lie beside it, if the quote is whole at
 * either of its ends. So each end follows the rule on its own. */
static bool follow_span(const Search *search, Span *span) {
    Slice quote = slice_range(search->from.text, span->start, span->end);
    Span first = {span->start, span->start + 1};
    Span last = {span->end - 1, span->end};
    if (!remap(search, &first) || !remap(search, &last))
        return false;
    const size_t starts[] = {first.start, sub_size(last.end, quote.len)};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        *span = (Span){starts[i], starts[i] + quote.len};
        if (slice_equal(slice_range(search->to.text, span->start, span->end), quote))
            return true;
    }
    return false;
}

static size_t find_successor(Search *search, size_t line, Span *span) {
    Match single = most_alike(search, line);
    Match match = widen(search, single);
    if (single.likeness == 0 || has_rival(search, single, match.old))
        return NONE;
    compare(search, match.old, match.new);
    if (gave_up(search))
        return NONE;
    size_t offset = (size_t)(search->old.at[line].text.ptr - search->from.text.ptr);
    *span = (Span){span->start + offset, span->end + offset};
    if (!is_edited_line(search, match.likeness, *span) || !follow_span(search, span))
        return NONE;
    for (line = match.new.start; span->start > search->new.at[line].text.len; line++) {
        offset = search->new.at[line].text.len + 1;
        *span = (Span){span->start - offset, span->end - offset};
    }
    return line;
}

bool reword_span(PageLines old, PageLines new, size_t *line, Span *span) {
    if (old.len == 1 && new.len == 1 && slice_equal(old.at->text, new.at->text))
        return true;
    Search search = {.old = old, .new = new};
    *line = new.len ? find_successor(&search, *line, span) : NONE;
    tokens_free(&search.from);
    tokens_free(&search.to);
    vec_free(&search.edits);
    return !search.failed;
}
