#include "patch/commit.h"

#include "patch/parser.h"

#define HEX "0123456789abcdef"
enum { SHORTEST_ID = 4, SHORT_ID = 7 };

static bool is_git_commit(Slice line) {
    if (!slice_skip(&line, "commit "))
        return false;
    if (slice_span(line, "<>=+-") == 1)
        line = slice_from(line, 2); /* --left-right, --boundary and --cherry-mark */
    size_t digits = slice_span(line, HEX);
    line = slice_from(line, digits);
    return digits >= SHORTEST_ID &&
           (line.len == 0 || slice_starts(line, " (") || slice_starts(line, "\t"));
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

CommitStyle commit_opened_by(Slice line) {
    if (is_git_commit(line) || slice_starts(line, "changeset:   ") ||
        slice_starts(line, "Commit ID: ") || is_svn_revision(line))
        return COMMIT_LOG;
    if (is_mbox_separator(line) || slice_is(line, "# HG changeset patch"))
        return COMMIT_MAIL;
    return COMMIT_NONE;
}

bool commit_is_oneline(Slice line) {
    size_t digits = slice_span(line, HEX);
    return digits >= SHORT_ID && (digits == line.len || line.ptr[digits] == ' ');
}

bool commit_may_start_at(Slice line) {
    static const char *const notices[] = {
        "Submodule ", "Unmerged path ", "* Unmerged path ", "Only in ", "File ", "-", "+", ":",
        "\\",
    };
    if (line.len == 0 || is_blank(line.ptr[0]) || is_diagnostic(line) ||
        slice_starts(slice_from(line, slice_span(line, "0123456789")), "\t"))
        return false;
    for (size_t i = 0; i < COUNT_OF(notices); i++)
        if (slice_starts(line, notices[i]))
            return false;
    return true;
}

Slice commit_id(Slice line) {
    if (is_svn_revision(line))
        return slice_cut(&line, ' ');
    for (size_t at = 0; at < line.len; at++) {
        Slice rest = slice_from(line, at);
        if ((at == 0 || line.ptr[at - 1] == ' ' || line.ptr[at - 1] == ':') &&
            slice_span(slice_head(rest, SHORT_ID), HEX) == SHORT_ID)
            return slice_head(rest, SHORT_ID);
    }
    return SLICE("");
}

/* "Name: value", as in a mail's or a log's header. */
static bool is_field(Slice line) {
    size_t colon = slice_find_byte(line, ':');
    return colon != NONE && (slice_find_byte(line, ' ') > colon ||
                             slice_starts(line, "Change ID") || slice_starts(line, "Author  "));
}

Slice commit_subject(CommitStyle style, size_t position, Slice line) {
    if (slice_skip(&line, "Subject: ") || slice_skip(&line, "summary: "))
        return slice_trim(line);
    if (style == COMMIT_CUSTOM && position == 0 && !slice_starts(line, "From: ")) {
        if (commit_is_oneline(line))
            slice_cut(&line, ' ');
        return slice_trim(line);
    }
    bool in_header =
        position == 0 || slice_starts(line, "# ") || (is_field(line) && !slice_starts(line, " "));
    return in_header ? SLICE("") : slice_trim(line);
}
