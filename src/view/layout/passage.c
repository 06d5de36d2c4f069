#include "view/layout/passage.h"

#include "base/glyph.h"
#include "base/utf8.h"

/* A longer change of blanks alone is plain to see without symbols. */
enum { LONGEST_SHOWN_BLANKS = 256 };
enum { MILESTONE_BYTES = 16384 };

static void read_glyph(const Passage *passage, size_t at, size_t column, Glyph *glyph) {
    if (passage->text.ptr[at] == '\t') {
        glyph->len = 1;
        glyph->shown_len = 0;
        glyph->stand_in = false;
        glyph->width = passage->tab_width - column % passage->tab_width;
        return;
    }
    glyph_read(passage->text, at, false, glyph);
    if (at < passage->exact.end && at + glyph->len > passage->exact.start)
        glyph_read(passage->text, at, true, glyph);
}

/* The plain bytes from `at` on, up to `most`. One more is looked at, in case it is a mark. */
static size_t plain_run(Slice text, size_t at, size_t most) {
    Slice rest = slice_from(text, at);
    return min_size(glyph_plain_span(most < rest.len ? slice_head(rest, most + 1) : rest), most);
}

/* Goes on from `place` until `end`, or until the next glyph would pass column `width`. */
static Milestone advance(const Passage *passage, Milestone place, size_t end, size_t width) {
    while (place.offset < end && place.column < width) {
        Glyph glyph;
        glyph.len = glyph.width = plain_run(passage->text, place.offset,
                                            min_size(width - place.column, end - place.offset));
        if (glyph.len == 0 && passage->multiline && passage->text.ptr[place.offset] == '\n')
            break;
        if (glyph.len == 0)
            read_glyph(passage, place.offset, place.column, &glyph);
        if (glyph.width > width - place.column)
            break;
        place.offset += glyph.len;
        place.column += glyph.width;
    }
    return place;
}

/* The same from the start of the line, by way of its milestones. */
static Milestone travel(const Passage *passage, size_t end, size_t width) {
    Milestones *known = passage->milestones;
    Milestone place = {0, 0};
    for (size_t i = 0; known && place.offset + MILESTONE_BYTES < passage->text.len; i++) {
        if (i == known->len &&
            !vec_push(known, advance(passage, place, place.offset + MILESTONE_BYTES, SIZE_MAX)))
            break;
        if (known->at[i].offset > end || known->at[i].column > width)
            break;
        place = known->at[i];
    }
    return advance(passage, place, end, width);
}

static bool may_be_in_word(char c) {
    return (unsigned char)c >= 0x80 || is_word_point((unsigned char)c);
}

/* CJK and emoji break anywhere. */
static bool starts_wide(Slice text, size_t at) {
    int32_t point = 0;
    if ((unsigned char)text.ptr[at] >= 0xE3)
        utf8_decode(text, at, &point);
    return point >= 0x3040 && cluster_start(text, at) == at;
}

static size_t best_break(Slice text, size_t start, size_t end) {
    size_t first = start + slice_span(slice_range(text, start, end), " \t");
    size_t generous = start + (end - start) / 3;
    size_t at_punctuation = 0;
    for (size_t at = end; at > first; at--) {
        char before = text.ptr[at - 1];
        bool separable = (unsigned char)text.ptr[at] < 0x80 || cluster_start(text, at) == at;
        if ((is_blank(before) && separable) || starts_wide(text, at))
            return at < generous && at_punctuation ? at_punctuation : at;
        if (!at_punctuation && separable && !may_be_in_word(before))
            at_punctuation = at;
    }
    return at_punctuation >= generous && at_punctuation > start ? at_punctuation : end;
}

size_t passage_row_end(const Passage *passage, size_t start, size_t width) {
    Slice text = passage->text;
    size_t end = advance(passage, (Milestone){start, 0}, text.len, width).offset;
    if (end == text.len)
        return end;
    if (passage->multiline && text.ptr[end] == '\n')
        return end + 1;
    if (end > start)
        return best_break(text, start, end);
    Glyph too_wide;
    read_glyph(passage, start, 0, &too_wide);
    return start + too_wide.len;
}

size_t passage_column(const Passage *passage, size_t offset) {
    return travel(passage, min_size(offset, passage->text.len), SIZE_MAX).column;
}

size_t passage_offset(const Passage *passage, size_t column, size_t *found_column) {
    Milestone place = travel(passage, passage->text.len, column);
    if (place.column < column && place.offset < passage->text.len)
        place = advance(passage, place, place.offset + 1, SIZE_MAX);
    *found_column = place.column;
    return place.offset;
}

/* A stretch of the text that has one style. */
typedef struct {
    Style style;
    size_t end;
    bool shows_blanks;
} Stretch;

/* The next item of each layer that could matter. */
typedef struct {
    size_t token, styled, mark, noted, match;
} Layers;

/* Whether `span` holds `at`; either way the stretch ends where that changes. */
static inline bool covers(Span span, size_t at, Stretch *stretch) {
    if (at >= span.end)
        return false;
    stretch->end = min_size(stretch->end, at < span.start ? span.start : span.end);
    return at >= span.start;
}

/* Among `count` items, `size` bytes apart, that each start with a Span. */
static size_t first_ending_after(const void *items, size_t count, size_t size, size_t at) {
    size_t low = 0;
    while (low < count) {
        size_t middle = low + (count - low) / 2;
        if (((const Span *)((const char *)items + middle * size))->end <= at)
            low = middle + 1;
        else
            count = middle;
    }
    return low;
}

static inline bool list_covers(SpanList list, size_t *next, size_t at, Stretch *stretch) {
    while (*next < list.len && list.at[*next].end <= at)
        ++*next;
    return *next < list.len && covers(list.at[*next], at, stretch);
}

static void apply_foregrounds(const Passage *passage, Layers *next, size_t at, Stretch *stretch) {
    while (next->token < passage->token_count && passage->tokens[next->token].end <= at)
        next->token++;
    if (next->token < passage->token_count) {
        const Token *token = &passage->tokens[next->token];
        if (covers((Span){token->start, token->end}, at, stretch))
            stretch->style.fg_role = (uint8_t)token->kind;
    }
    while (next->styled < passage->styled_count && passage->styled[next->styled].span.end <= at)
        next->styled++;
    if (next->styled < passage->styled_count &&
        covers(passage->styled[next->styled].span, at, stretch)) {
        stretch->style = passage->styled[next->styled].style;
        stretch->style.bg_role = passage->base.bg_role;
    }
}

static Stretch stretch_at(const Passage *passage, Layers *next, size_t at, size_t end) {
    Stretch stretch = {passage->base, end, false};
    apply_foregrounds(passage, next, at, &stretch);
    if (list_covers(passage->marks, &next->mark, at, &stretch)) {
        Span mark = passage->marks.at[next->mark];
        Slice marked = slice_range(passage->text, mark.start, mark.end);
        bool is_indent = passage->indent_role != BG_NONE && mark.end <= passage->indent;
        stretch.style.bg_role = (uint8_t)(is_indent ? passage->indent_role : passage->mark_role);
        stretch.shows_blanks =
            marked.len <= LONGEST_SHOWN_BLANKS && slice_span(marked, " \t\r") == marked.len;
    }
    Span tail = {passage->text.len - passage->shown_tail, passage->text.len};
    stretch.shows_blanks |= covers((Span){0, passage->shown_indent}, at, &stretch);
    stretch.shows_blanks |= covers(tail, at, &stretch);
    if (list_covers(passage->noted, &next->noted, at, &stretch))
        stretch.style.attrs |= ATTR_UNDERLINE;
    if (list_covers(passage->matches, &next->match, at, &stretch)) {
        bool current = passage->matches.at[next->match].start + 1 == passage->current_match;
        stretch.style = (Style){.bg_role = current ? BG_CURRENT_MATCH : BG_MATCH,
                                .attrs = stretch.style.attrs & ATTR_UNDERLINE};
    }
    if (covers(passage->selected, at, &stretch)) {
        stretch.style.bg_role = BG_SELECTION;
        stretch.style.bg = 0;
    }
    return stretch;
}

static size_t paint_verbatim(Slice text, size_t at, Style style, Row *row) {
    int32_t point;
    Slice bytes = slice_range(text, at, at + utf8_decode(text, at, &point));
    if (glyph_can_drive_terminal(point, bytes.ptr[0]))
        row_add_text(row, bytes, style_of(style.bg_role, FG_STAND_IN));
    else
        row_add_measured(row, bytes, 1, style);
    return bytes.len;
}

/* Paints one glyph, and returns its length, or 0 if it does not fit. */
static size_t paint_glyph(const Passage *passage, size_t at, size_t column, Stretch stretch,
                          Row *row) {
    char first = passage->text.ptr[at];
    if (first == '\n' && passage->multiline)
        return 1;
    if (passage->verbatim)
        return paint_verbatim(passage->text, at, stretch.style, row);
    Glyph glyph;
    read_glyph(passage, at, column, &glyph);
    size_t end = row->width + glyph.width;
    if (end > row->limit && first != '\t')
        return 0;
    Style marker = style_of(stretch.style.bg_role, FG_DIM);
    if (is_blank(first) && glyph.len == 1) {
        if (stretch.shows_blanks)
            row_add_symbol(row, first == '\t' ? SYMBOL_TAB : SYMBOL_SPACE, marker);
        row_pad(row, end, stretch.style);
    } else {
        marker.fg_role = FG_STAND_IN;
        row_add_measured(row, (Slice){glyph.shown, glyph.shown_len}, glyph.width,
                         glyph.stand_in ? marker : stretch.style);
    }
    return glyph.len;
}

size_t passage_paint(const Passage *passage, Span span, size_t column, Row *row) {
    Layers next = {
        .styled =
            first_ending_after(passage->styled, passage->styled_count, sizeof(Styled), span.start),
        .mark = first_ending_after(passage->marks.at, passage->marks.len, sizeof(Span), span.start),
        .match = first_ending_after(passage->matches.at, passage->matches.len, sizeof(Span),
                                    span.start)};
    size_t left = row->width;
    size_t at = span.start;
    size_t plain_end = at;
    while (at < span.end && row->width < row->limit) {
        Stretch stretch = stretch_at(passage, &next, at, span.end);
        while (at < stretch.end && row->width < row->limit) {
            if (plain_end <= at)
                plain_end = at + plain_run(passage->text, at,
                                           min_size(span.end - at, row->limit - row->width));
            size_t len = stretch.shows_blanks ? 0 : min_size(plain_end, stretch.end) - at;
            if (len > 0)
                row_add_plain(row, (Slice){passage->text.ptr + at, len}, stretch.style);
            else if ((len = paint_glyph(passage, at, column + row->width - left, stretch, row)) ==
                     0)
                return at;
            at += len;
        }
    }
    return at;
}
