#include "stage/words.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "diff/diff.h"

/* A line as words, runs of blanks, and single clusters of anything else. Owns the vectors. */
typedef struct {
    Slice text;
    VEC(uint32_t) ids;
    VEC(size_t) starts; /* of each, and then the end of the text */
} Worded;

static size_t token_end(Slice text, size_t at) {
    if (is_blank(text.ptr[at]))
        return at + slice_span(slice_from(text, at), " \t");
    size_t end = cluster_end(text, at);
    while (word_continues_at(text, at) && end < text.len && word_continues_at(text, end))
        end = cluster_end(text, end);
    return end;
}

static bool split(Slice text, Worded *line) {
    line->text = text;
    for (size_t at = 0, end; at < text.len; at = end) {
        end = token_end(text, at);
        if (!vec_push(&line->starts, at) ||
            !vec_push(&line->ids, (uint32_t)hash_bytes(slice_range(text, at, end))))
            return false;
    }
    return vec_push(&line->starts, text.len);
}

static void add_tokens(const Worded *line, size_t start, size_t end, Buffer *out) {
    buffer_add(out, slice_range(line->text, line->starts.at[start], line->starts.at[end]));
}

static bool is_word(const Worded *line, size_t token) {
    return word_continues_at(line->text, line->starts.at[token]);
}

/* Those of `tokens` that `words` touch. */
static Span touched(const Worded *line, Span tokens, Span words) {
    while (tokens.start < tokens.end && line->starts.at[tokens.start + 1] <= words.start)
        tokens.start++;
    while (tokens.end > tokens.start && line->starts.at[tokens.end - 1] >= words.end)
        tokens.end--;
    return tokens;
}

/* A word out of an inserted "a, b, " brings its comma and blank. */
static Span with_separators(const Worded *line, Span part, Span all) {
    while (!is_word(line, all.start) && part.start > all.start && !is_word(line, part.start - 1))
        part.start--;
    while (!is_word(line, all.end - 1) && part.end < all.end && !is_word(line, part.end))
        part.end++;
    return part;
}

typedef struct {
    Worded own, other;
    Span words;
    bool are_own;
} Blend;

/* Part of an edit is taken where its tokens correspond, or where it only inserts or removes. */
static void add_edit(const Blend *blend, Edit edit, Buffer *out) {
    Span own = {edit.old_start, edit.old_start + edit.old_len};
    Span other = {edit.new_start, edit.new_start + edit.new_len};
    const Worded *chosen = blend->are_own ? &blend->own : &blend->other;
    Span all = blend->are_own ? own : other;
    Span part = touched(chosen, all, blend->words);
    Span dropped = own;
    if (part.start == part.end) {
        dropped.end = dropped.start;
        other.end = other.start;
    } else if (edit.old_len == edit.new_len) {
        dropped = (Span){own.start + part.start - all.start, own.start + part.end - all.start};
        other = (Span){other.start + part.start - all.start, other.start + part.end - all.start};
    } else if (edit.old_len == 0) {
        other = with_separators(chosen, part, all);
    } else if (edit.new_len == 0) {
        dropped = with_separators(chosen, part, all);
    }
    add_tokens(&blend->own, own.start, dropped.start, out);
    add_tokens(&blend->other, other.start, other.end, out);
    add_tokens(&blend->own, dropped.end, own.end, out);
}

static Slice cut_ending(Slice *line) {
    Slice whole = *line;
    if (slice_chop(line, "\n"))
        slice_chop(line, "\r");
    return slice_from(whole, line->len);
}

void words_blend(Slice own, Slice other, Span words, bool are_own, Buffer *out) {
    Slice other_ending = cut_ending(&other);
    Slice ending = own.len > 0 ? cut_ending(&own) : other_ending;
    Blend blend = {.words = words, .are_own = are_own};
    Edits edits = {0};
    if (split(own, &blend.own) && split(other, &blend.other) &&
        diff_ids(blend.own.ids.at, blend.own.ids.len, blend.other.ids.at, blend.other.ids.len,
                 &edits) == TW_OK) {
        size_t next = 0;
        for (size_t i = 0; i < edits.len; next = edits.at[i].old_start + edits.at[i].old_len, i++) {
            add_tokens(&blend.own, next, edits.at[i].old_start, out);
            add_edit(&blend, edits.at[i], out);
        }
        add_tokens(&blend.own, next, blend.own.ids.len, out);
        buffer_add(out, ending);
    } else {
        out->failed = true;
    }
    vec_free(&edits);
    vec_free(&blend.own.ids);
    vec_free(&blend.own.starts);
    vec_free(&blend.other.ids);
    vec_free(&blend.other.starts);
}
