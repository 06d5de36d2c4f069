#include "patch/commit.h"

#include "base/git_objects.h"

enum { JJ_ID = 8 };

/* No branch could predict whether an id's next character is a digit or a letter. */
static inline bool is_hex_digit(unsigned char c) {
    unsigned matches = (unsigned)(c - '0') < 10;
    matches += (unsigned)(c - 'a') < 6;
    return matches > 0;
}

static size_t hex_span(Slice text) {
    size_t len = 0;
    while (len < text.len && is_hex_digit((unsigned char)text.ptr[len]))
        len++;
    return len;
}

static Slice id_at(Slice text) {
    return slice_head(text, hex_span(slice_head(text, GIT_LONGEST_ID)));
}

static Slice git_commit_id(Slice line) {
    line = slice_from(line, line.len > 0 && line.ptr[0] == '\0'); /* git log -z */
    if (!slice_skip(&line, "commit "))
        return SLICE("");
    if (slice_span(line, "<>=+-") == 1)
        line = slice_from(line, 2); /* --left-right, --boundary and --cherry-mark */
    size_t digits = hex_span(line);
    Slice rest = slice_from(line, digits);
    bool stands_alone = rest.len == 0 || slice_starts(rest, " (") || slice_starts(rest, "\t");
    return digits >= GIT_SHORTEST_ID && stands_alone
               ? slice_head(line, min_size(digits, GIT_LONGEST_ID))
               : SLICE("");
}

static bool is_mbox_separator(Slice line) {
    if (!slice_skip(&line, "From "))
        return false;
    slice_cut(&line, ' ');
    line = slice_trim(line);
    size_t day = slice_find(SLICE("Mon Tue Wed Thu Fri Sat Sun "), slice_head(line, 4));
    return line.len >= strlen("Mon Sep 17 00:00:00 2001") && day != NONE && day % 4 == 0;
}

static bool is_svn_revision(Slice line) {
    size_t revision;
    return slice_skip(&line, "r") && slice_take_number(&line, UINT32_MAX, &revision) &&
           slice_starts(line, " | ") && (slice_ends(line, " line") || slice_ends(line, " lines"));
}

static Slice perforce_change(Slice line) {
    Slice number = slice_skip(&line, "Change ") ? slice_cut(&line, ' ') : SLICE("");
    bool is_change = slice_span(number, "0123456789") == number.len && slice_starts(line, "by ") &&
                     slice_find(line, SLICE(" on ")) != NONE;
    return is_change ? number : SLICE("");
}

/* A line of jj's log starts with a change's id, in the letters k to z. Its commit's comes later. */
static Slice jj_commit_id(Slice line) {
    size_t letters = 0;
    while (letters < line.len && line.ptr[letters] >= 'k' && line.ptr[letters] <= 'z')
        letters++;
    line = slice_from(line, letters);
    if (letters < JJ_ID || slice_span(slice_head(line, 1), " /?") == 0)
        return SLICE("");
    while (line.len > 0) {
        Slice word = slice_cut(&line, ' ');
        if (word.len >= JJ_ID && hex_span(word) == word.len)
            return word;
    }
    return SLICE("");
}

CommitStyle commit_opened_by(Slice line) {
    if (line.len == 0 || !commit_may_open_with(line.ptr[0]))
        return COMMIT_NONE;
    if (git_commit_id(line).len > 0 || slice_starts(line, "changeset:   ") ||
        is_svn_revision(line) || perforce_change(line).len > 0)
        return COMMIT_LOG;
    if (slice_starts(line, "Commit ID: ") || jj_commit_id(line).len > 0)
        return COMMIT_JJ;
    if (is_mbox_separator(line) || slice_is(line, "# HG changeset patch"))
        return COMMIT_MAIL;
    return COMMIT_NONE;
}

/* "3:  f88fdf9 ", or "-:  ------- " where the range lacks the commit, whose id is then empty. */
static bool take_range_side(Slice *line, Slice *id) {
    size_t number;
    *line = slice_from(*line, slice_span(*line, " "));
    bool is_absent = slice_skip(line, "-");
    if (!(is_absent || slice_take_number(line, UINT32_MAX, &number)) || !slice_skip(line, ":  "))
        return false;
    Slice word = slice_cut(line, ' ');
    *id = is_absent ? *id : word;
    return word.len >= GIT_SHORTEST_ID &&
           (is_absent ? slice_span(word, "-") : hex_span(word)) == word.len;
}

bool commit_is_range_pair(Slice line, Slice *id, Slice *subject) {
    *id = SLICE("");
    /* A log's message, which is indented, may quote one. */
    if (slice_starts(line, "    ") || !take_range_side(&line, id) ||
        slice_span(slice_head(line, 1), "=!<>") == 0)
        return false;
    *subject = slice_from(line, 1);
    return take_range_side(subject, id) && id->len > 0;
}

bool commit_is_oneline(Slice line) {
    size_t digits = hex_span(line);
    return digits >= GIT_SHORT_ID && (digits == line.len || line.ptr[digits] == ' ');
}

bool commit_may_start_at(Slice line) {
    static const char *const notices[] = {
        "Submodule ", "Unmerged path ", "* Unmerged path ", "Only in ", "File ", "-", "+", ":",
        "\\",
    };
    if (line.len == 0 || is_blank(line.ptr[0]) ||
        slice_starts(slice_from(line, slice_span(line, "0123456789")), "\t"))
        return false;
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (slice_starts(line, notices[i]))
            return false;
    return true;
}

Slice commit_id(Slice line) {
    Slice id;
    Slice subject;
    if (commit_is_range_pair(line, &id, &subject))
        return id;
    if (git_commit_id(line).len > 0)
        return git_commit_id(line);
    if (is_svn_revision(line))
        return slice_cut(&line, ' ');
    if (perforce_change(line).len > 0)
        return perforce_change(line);
    if (jj_commit_id(line).len > 0)
        return jj_commit_id(line);
    for (size_t at = 0; at < line.len; at++) {
        Slice rest = slice_from(line, at);
        if ((at == 0 || line.ptr[at - 1] == ' ' || line.ptr[at - 1] == ':') &&
            hex_span(slice_head(rest, GIT_SHORT_ID)) == GIT_SHORT_ID)
            return id_at(rest);
    }
    return SLICE("");
}
