#include "patch/row_colours.h"

#include "patch/colour.h"
#include "patch/jj_colours.h"

#define RESET(literal)                                                                             \
    { literal, sizeof(literal) - 1 }
static const Slice resets[PAINTER_COUNT] = {
    [PAINTER_GIT] = RESET("\033[m"),          [PAINTER_DIFF] = RESET("\033[0m"),
    [PAINTER_COLORDIFF] = RESET("\033[0;0m"), [PAINTER_JJ] = RESET("\033[39m"),
    [PAINTER_HG] = RESET("\033[0m"),          [PAINTER_XTERM] = RESET("\033(B\033[m"),
    [PAINTER_SCREEN] = RESET("\033[m\017"),   [PAINTER_LINUX] = RESET("\033[0m\017"),
    [PAINTER_RXVT] = RESET("\033[m\033(B"),   [PAINTER_ANSI] = RESET("\033[0;10m"),
};

static inline bool starts_with(Slice text, Slice start) {
    for (size_t i = 0; i < start.len; i++) /* too short to be worth a call to memcmp */
        if (i >= text.len || text.ptr[i] != start.ptr[i])
            return false;
    return true;
}

static inline bool ends_with(Slice text, Slice end) {
    return text.len >= end.len && starts_with(slice_from(text, text.len - end.len), end);
}

/* The painter of a line that starts with a colour, by its reset. */
static Painter painter_of_line(Slice line) {
    if (slice_ends(line, "\033[m"))
        return slice_ends(line, "\033(B\033[m") ? PAINTER_XTERM : PAINTER_GIT;
    if (slice_ends(line, "\033[0m"))
        return slice_starts(line, "\033[0;") ? PAINTER_HG : PAINTER_DIFF;
    if (slice_ends(line, "\033[49m"))
        return PAINTER_JJ;
    for (Painter painter = 0; painter < PAINTER_COUNT; painter++)
        if (painter != PAINTER_NONE && ends_with(line, resets[painter]))
            return painter;
    return PAINTER_NONE;
}

Painter painter_of_hunk(Slice header) {
    if (!slice_starts(header, "\033"))
        return slice_ends(header, "\033[m") ? PAINTER_GIT : PAINTER_NONE;
    Painter painter = painter_of_line(header);
    if (painter != PAINTER_NONE && painter != PAINTER_DIFF)
        return painter;
    /* A heading may follow the colour. jj too ends bold with the usual reset. */
    size_t opening = sgr_skip(header, 0);
    size_t reset = slice_find_byte(slice_from(header, opening), ESC);
    if (slice_find(slice_head(header, opening), SLICE("m\033[38;5;")) != NONE)
        return PAINTER_JJ;
    return reset == NONE ? painter
                         : painter_of_line(slice_head(header, sgr_skip(header, opening + reset)));
}

/* Whether only white space, perhaps in one more coloured piece, follows. */
static bool only_blanks_follow(Slice rest, Slice reset) {
    rest = slice_from(rest, slice_span(rest, " \t\r"));
    if (rest.len == 0)
        return true;
    rest = slice_from(rest, sgr_length(rest, 0));
    size_t blanks = slice_span(rest, " \t\r\f\v");
    Slice after = slice_from(rest, blanks + reset.len);
    return blanks > 0 && starts_with(slice_from(rest, blanks), reset) &&
           (after.len == 0 || slice_is(after, "\r"));
}

/* git writes pieces of "colour, text, reset", split only after the marker, in the indentation and
 * before trailing blanks. */
static void add_git_row(Slice text, size_t at, Slice reset, size_t markers, Buffer *out) {
    size_t start = out->len;
    bool inside_piece = true;
    bool indentation = true;
    while (at < text.len) {
        Slice plain = slice_from(text, at);
        plain = slice_head(plain, slice_find_byte(plain, ESC));
        if (indentation || !inside_piece) {
            Slice body = slice_from(plain, sub_size(markers, out->len - start));
            if (slice_span(body, " \t") < body.len) {
                indentation = false;
                inside_piece = true;
            }
        }
        buffer_add(out, plain);
        at += plain.len;
        if (at == text.len)
            break;
        size_t len = sgr_length(text, at);
        Slice rest = slice_from(text, at + len);
        if (starts_with(slice_from(text, at), reset) &&
            (indentation || !inside_piece || only_blanks_follow(rest, reset))) {
            inside_piece = false;
        } else if (len > 0 && !inside_piece) {
            inside_piece = true;
        } else {
            len = 1;
            indentation = false;
            buffer_add_byte(out, ESC);
        }
        at += len;
    }
}

/* The colour that starts one of hg's pieces, or nothing. Each begins by resetting. */
static Slice hg_piece_colour(Slice rest, Painter painter, Slice row_colour) {
    if (painter == PAINTER_HG)
        return slice_head(rest, slice_starts(rest, "\033[0;") ? sgr_length(rest, 0) : 0);
    if (!starts_with(rest, resets[painter]))
        return SLICE("");
    if (!starts_with(rest, row_colour))
        return slice_head(rest, sgr_skip(rest, 0));
    Slice after = slice_from(rest, row_colour.len);
    slice_skip(&after, "\033[1m\033[4m"); /* a changed word */
    return slice_head(rest, rest.len - after.len);
}

/* hg's pieces end at tabs, at trailing blanks and, with word-diff, after the marker and at words.
 * It also starts the same colour again after a reset that is in the file. */
static void add_hg_row(Slice text, size_t at, Painter painter, Buffer *out) {
    Slice reset = resets[painter];
    Slice row_colour = slice_head(text, at);
    Slice colour = row_colour;
    bool may_split_words = starts_with(slice_from(text, at + 1), reset);
    bool has_escapes = false;
    for (Slice rest = slice_from(text, at); rest.len > 0;) {
        Slice plain = slice_head(rest, slice_find_byte(rest, ESC));
        buffer_add(out, plain);
        rest = slice_from(rest, plain.len);
        Slice after = slice_from(rest, reset.len);
        Slice tabs = slice_head(after, slice_span(after, "\t\r"));
        Slice next = hg_piece_colour(slice_from(after, tabs.len), painter, row_colour);
        if (!starts_with(rest, reset) || (next.len == 0 && tabs.len < after.len)) {
            buffer_add(out, slice_head(rest, 1));
            rest = slice_from(rest, 1);
            has_escapes = true;
            continue;
        }
        if (painter == PAINTER_HG && tabs.len == 0 && slice_equal(next, colour) &&
            (has_escapes || !may_split_words))
            buffer_add(out, reset);
        buffer_add(out, tabs);
        colour = next;
        rest = slice_from(after, tabs.len + next.len);
    }
}

/* git resets even after a row that it did not colour. Others leave such a row alone. */
static bool is_uncoloured(Slice text, Painter painter) {
    if (painter == PAINTER_GIT || slice_starts(text, "\033"))
        return false;
    return painter != PAINTER_DIFF ||
           slice_find_byte(text, ESC) + resets[PAINTER_DIFF].len != text.len;
}

/* Most of git's rows are one piece, or a marker and then one. False for any other. */
static bool strip_plain_git_row(Slice *text, Buffer *out) {
    Slice rest = slice_from(*text, sgr_length(*text, 0));
    if (!slice_chop(&rest, "\033[m"))
        return false;
    bool has_two_pieces = slice_skip(&rest, "+\033[m");
    Slice indent = slice_head(rest, has_two_pieces ? slice_span(rest, "\t") : 0);
    if (has_two_pieces)
        rest = slice_from(rest, indent.len + sgr_length(rest, indent.len));
    if (slice_find_byte(rest, ESC) != NONE)
        return false;
    *text = rest;
    if (has_two_pieces) {
        size_t start = out->len;
        buffer_add_byte(out, '+');
        buffer_add(out, indent);
        buffer_add(out, rest);
        *text = slice_from(buffer_slice(out), start);
    }
    return true;
}

Slice row_colours_strip(Slice text, Painter painter, size_t markers, Buffer *out) {
    if (painter == PAINTER_GIT && strip_plain_git_row(&text, out))
        return text;
    if (is_uncoloured(text, painter))
        return text;
    if (painter == PAINTER_NONE) {
        Slice row = text;
        slice_chop(&row, "\r");
        painter = painter_of_line(row);
    }
    size_t at = sgr_skip(text, 0);
    if (painter == PAINTER_NONE)
        return slice_from(text, at);
    Slice reset = resets[painter];
    Slice inside = slice_range(text, at, sub_size(text.len, reset.len));
    if (ends_with(slice_from(text, at), reset) && slice_find_byte(inside, ESC) == NONE)
        return inside;
    size_t start = out->len;
    if (painter == PAINTER_JJ)
        jj_colours_add_row(slice_head(text, at), slice_from(text, at), out);
    else if (painter_colours_words(painter))
        add_hg_row(text, at, painter, out);
    else
        add_git_row(text, at, reset, markers, out);
    return slice_from(buffer_slice(out), start);
}

bool row_colours_end_with_cr(Slice row) {
    size_t end = row.len;
    for (size_t at = end; at-- > 0 && row.ptr[at] != '\r';) {
        if (row.ptr[at] == ESC && at + colour_length(row, at) == end)
            end = at;
        else if (slice_span(slice_range(row, at, at + 1), "m[0123456789;(B\017") == 0)
            return false;
    }
    return end > 0 && row.ptr[end - 1] == '\r';
}
