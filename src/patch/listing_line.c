#include "patch/listing_line.h"

#include "base/git_objects.h"

#define DIGITS "0123456789"
#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum { LONGEST_HEAD = 1024 };

static bool is_id(Slice word) {
    return word.len >= GIT_SHORT_ID && word.len <= GIT_LONGEST_ID &&
           slice_span(word, HEX_DIGITS) == word.len;
}

bool starts_with_date(Slice text) {
    for (size_t i = 0; i < DATE_BYTES; i++)
        if (i >= text.len ||
            (i == 4 || i == 7 ? text.ptr[i] != '-' && text.ptr[i] != '/' : !is_digit(text.ptr[i])))
            return false;
    return true;
}

static void split_author_and_date(Slice text, BlameLine *blame) {
    blame->author = text = slice_trim(text);
    for (size_t at = 1; at < text.len; at++) {
        Slice rest = slice_from(text, at);
        bool is_relative = slice_ends(rest, " ago") && is_digit(rest.ptr[0]);
        if (text.ptr[at - 1] != ' ' || !(is_relative || starts_with_date(rest)))
            continue;
        blame->author = slice_trim(slice_head(text, at));
        blame->date = is_relative ? slice_cut(&rest, ',') : slice_head(rest, DATE_BYTES);
        slice_chop(&blame->date, " ago");
        return;
    }
}

/* Finds the " 12) " that ends a blame's margin, and returns where its blank is; or NONE. */
static size_t take_number_and_code(Slice text, BlameLine *blame) {
    for (size_t at = 0; at < min_size(text.len, LONGEST_HEAD); at++) {
        Slice rest = slice_from(text, at + 1);
        if (text.ptr[at] == ' ' && slice_take_number(&rest, UINT32_MAX, &blame->number) &&
            slice_skip(&rest, ")") && (rest.len == 0 || slice_skip(&rest, " "))) {
            blame->code = rest;
            return at;
        }
    }
    return NONE;
}

bool blame_line_read(Slice line, BlameLine *blame) {
    *blame = (BlameLine){.is_boundary = slice_starts(line, "^")};
    size_t marks = slice_span(slice_head(line, 3), "^*?");
    line = slice_from(line, marks);
    blame->id = slice_head(line, slice_span(slice_head(line, GIT_LONGEST_ID), HEX_DIGITS));
    line = slice_from(line, blame->id.len);
    if (blame->id.len + marks < GIT_SHORT_ID || !slice_starts(line, " "))
        return false;
    size_t end = take_number_and_code(line, blame);
    Slice head = slice_head(line, end);
    size_t open = slice_find(head, SLICE(" ("));
    blame->path = slice_trim(slice_head(head, open));
    if (open != NONE)
        split_author_and_date(slice_from(head, open + 2), blame);
    /* Under -s, which leaves out the author, a subject with a "2)" in it would pass for a path. */
    return end != NONE && blame->number > 0 &&
           (open != NONE ? blame->author.len > 0 : slice_find_byte(blame->path, ' ') == NONE);
}

bool hit_read_next(Slice line, Hit *hit) {
    for (size_t at = hit->place.len + 1; at < min_size(line.len, LONGEST_HEAD); at++) {
        char separator = line.ptr[at];
        Slice rest = slice_from(line, at + 1);
        size_t number;
        if ((separator == ':' || separator == '-' || separator == '=') &&
            slice_take_number(&rest, UINT32_MAX, &number) && number > 0 && rest.len > 0 &&
            rest.ptr[0] == separator) {
            *hit = (Hit){slice_head(line, at), slice_from(rest, 1), number, separator != ':'};
            return true;
        }
    }
    return false;
}

Slice oneline_id(Slice line) {
    line = slice_head(line, LONGEST_HEAD);
    Slice graph = slice_head(line, slice_span(line, " |/\\_.-*<>=+o"));
    Slice rest = slice_from(line, graph.len);
    if (slice_find_byte(graph, '*') != NONE && slice_ends(graph, " "))
        return commit_name_take(&rest);
    bool has_mark = slice_span(graph, " |/\\_.") < graph.len && !slice_starts(graph, " ");
    Slice id = slice_head(rest, slice_span(rest, HEX_DIGITS));
    rest = slice_from(rest, id.len);
    return (graph.len == 0 || has_mark) && is_id(id) &&
                   (rest.len == 0 || slice_span(slice_head(rest, 1), " \t:|,") > 0)
               ? id
               : SLICE("");
}

/* The length of "stash@{2}" or "origin/main@{1}" at the start of `text`, or 0. */
static size_t reflog_entry_length(Slice text) {
    Slice rest = slice_from(text, slice_span(slice_head(text, 256), LETTERS DIGITS "_/.-"));
    size_t number;
    return slice_skip(&rest, "@{") && slice_take_number(&rest, UINT32_MAX, &number) &&
                   slice_skip(&rest, "}")
               ? text.len - rest.len
               : 0;
}

Slice commit_name_take(Slice *rest) {
    for (bool follows_dash = false; rest->len > 0;) {
        Slice word = slice_head(*rest, slice_span(*rest, LETTERS DIGITS "_"));
        size_t entry = word.len > 0 ? reflog_entry_length(*rest) : 0;
        word = entry ? slice_head(*rest, entry) : word;
        if (follows_dash && !entry)
            slice_skip(&word, "g"); /* as `git describe` writes it */
        follows_dash = slice_starts(*rest, "-");
        *rest = slice_from(*rest, max_size((size_t)(word.ptr - rest->ptr) + word.len, 1));
        if (entry || (is_id(word) && slice_span(word, "0") < word.len))
            return word;
    }
    return SLICE("");
}
