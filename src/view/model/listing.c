#include "view/model/listing.h"

#include "base/limits.h"
#include "view/model/state.h"

enum {
    JUDGED_LINES = 16,
    LINES_PER_STATE = 64,
    /* After a jump too far to lex up to, a guess from this far back has long been corrected. */
    LOOKBACK_LINES = 256,
    SAMPLED_LINES = 64,
};

static bool is_blame(const View *view, size_t count) {
    BlameLine blame = {0};
    for (size_t index = 0, number = 0; index < count; index++, number = blame.number)
        if (!blame_line_read(reader_content(view->reader, index), &blame) || blame.number <= number)
            return false;
    return count > 1 || blame.date.len > 0;
}

/* A time of day has the same shape, but no letter just before it. */
static bool is_grep(const View *view, size_t count) {
    bool has_match = false;
    for (size_t index = 0; index < count; index++) {
        Slice line = reader_content(view->reader, index);
        bool is_hit = slice_is(line, "--") || slice_starts(line, "Binary file ");
        for (Hit hit = {0}; hit_read_next(line, &hit) && !(is_hit && has_match);) {
            bool is_path = !is_digit(hit.place.ptr[hit.place.len - 1]) &&
                           slice_find_byte(hit.place, ' ') == NONE;
            has_match |= is_path && !hit.is_context;
            is_hit = true;
        }
        if (!is_hit)
            return false;
    }
    return has_match;
}

static ListingKind judge(const View *view, size_t count) {
    ListingState *listing = &view->caches->listing;
    Languages *languages = view->caches->colouring.languages;
    if (count == 0)
        return LISTING_NONE;
    if (is_blame(view, count))
        return LISTING_BLAME;
    bool opens_diff = outline_file_before(view->outline, 0) != NONE ||
                      outline_commit_before(view->outline, 0) != NONE;
    if (listing->name.len > 0 && !opens_diff &&
        languages_find(languages ? languages : view->caches->own_languages,
                       buffer_slice(&listing->name), reader_content(view->reader, 0)))
        return LISTING_SOURCE;
    if (oneline_id(reader_content(view->reader, 0)).len > 0)
        return LISTING_LOG;
    return is_grep(view, count) ? LISTING_GREP : LISTING_NONE;
}

ListingKind listing_kind(const View *view) {
    ListingState *listing = &view->caches->listing;
    size_t count = min_size(view->document->line_count, JUDGED_LINES);
    if (!view->options.knows_listings || view->outline->files.len > 0)
        return LISTING_NONE;
    if (listing->judged_lines != count) {
        listing->kind = judge(view, count);
        listing->judged_lines = count;
    }
    return listing->kind == LISTING_SOURCE || view->outline->commits.len == 0 ? listing->kind
                                                                              : LISTING_NONE;
}

void listing_name(View *view, Slice path) {
    ListingState *listing = &view->caches->listing;
    buffer_clear(&listing->name);
    buffer_add(&listing->name, path);
    view->caches->ran_out |= listing->name.failed;
    listing->is_named = true;
    listing->has_sought_language = false;
    listing->judged_lines = listing->states.len = listing->next_line = 0;
    view->epoch++;
}

bool listing_lacks_name(const View *view) {
    return !view->caches->listing.is_named && view->caches->colouring.languages &&
           listing_kind(view) == LISTING_BLAME;
}

bool listing_blame(const View *view, const Line *line, BlameLine *blame) {
    return listing_kind(view) == LISTING_BLAME && blame_line_read(line_content(line), blame);
}

Slice listing_text(const View *view, const Line *line) {
    BlameLine blame;
    return listing_blame(view, line, &blame) ? blame.code : line_content(line);
}

const Language *listing_language(const View *view) {
    ListingState *listing = &view->caches->listing;
    Languages *languages = view->caches->colouring.languages;
    ListingKind kind = listing_kind(view);
    if (!languages || listing->name.len == 0 || (kind != LISTING_BLAME && kind != LISTING_SOURCE))
        return NULL;
    if (!listing->has_sought_language)
        listing->language = languages_find(languages, buffer_slice(&listing->name),
                                           listing_text(view, reader_line(view->reader, 0)));
    listing->has_sought_language = true;
    return listing->language;
}

LexState listing_state(const View *view, size_t index) {
    ListingState *listing = &view->caches->listing;
    const Language *language = listing_language(view);
    size_t known = min_size(index / LINES_PER_STATE, listing->states.len);
    size_t from = known * LINES_PER_STATE;
    LexState state = known ? listing->states.at[known - 1] : 0;
    if (listing->next_line > from && listing->next_line <= index) {
        from = listing->next_line;
        state = listing->next_state;
    }
    if (index - from > LOOKBACK_LINES &&
        document_bytes_between(view->document, from, index) > LIMIT_SYNTAX_SOURCE_BYTES) {
        from = index - LOOKBACK_LINES;
        state = 0;
    }
    while (from < index) {
        state =
            lexer_run(language, state, listing_text(view, reader_line(view->reader, from)), NULL);
        if (++from == (listing->states.len + 1) * LINES_PER_STATE)
            view->caches->ran_out |= !vec_push(&listing->states, state);
    }
    listing->next_line = index;
    return listing->next_state = state;
}

void listing_sample(const View *view, size_t index, BlameSample *sample) {
    size_t first = sub_size(index, SAMPLED_LINES / 2);
    size_t end = min_size(first + SAMPLED_LINES, view->document->line_count);
    BlameLine blame;
    for (size_t at = first; at < end; at++)
        if (listing_blame(view, reader_line(view->reader, at), &blame))
            blame_sample_add(sample, &blame);
}
