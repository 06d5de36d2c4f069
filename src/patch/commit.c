#include "patch/commit.h"

#include "patch/parser.h"

#include <stdlib.h>

enum { SHORTEST_ID = 4, SHORT_ID = 7 };

static bool is_git_commit(Slice line) {
    line = slice_from(line, line.len > 0 && line.ptr[0] == '\0'); /* git log -z */
    if (!slice_skip(&line, "commit "))
        return false;
    if (slice_span(line, "<>=+-") == 1)
        line = slice_from(line, 2); /* --left-right, --boundary and --cherry-mark */
    size_t digits = slice_span(line, HEX_DIGITS);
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
    size_t digits = slice_span(line, HEX_DIGITS);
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
            slice_span(slice_head(rest, SHORT_ID), HEX_DIGITS) == SHORT_ID)
            return slice_head(rest, SHORT_ID);
    }
    return SLICE("");
}

static bool take_hex_byte(Slice *text, char *byte) {
    char digits[3] = "";
    if (slice_span(slice_head(*text, 2), "0123456789ABCDEFabcdef") < 2)
        return false;
    memcpy(digits, text->ptr, 2);
    *byte = (char)strtol(digits, NULL, 16);
    *text = slice_from(*text, 2);
    return true;
}

/* format-patch writes a subject that is not ASCII as "=?UTF-8?q?...?=", over several lines. */
static void add_mail_words(Buffer *out, Slice text) {
    for (size_t at; (at = slice_find(text, SLICE("=?UTF-8?q?"))) != NONE;) {
        Slice before = slice_head(text, at);
        buffer_add(out, slice_trim(before).len ? before : SLICE(""));
        for (text = slice_from(text, at + strlen("=?UTF-8?q?"));
             text.len > 0 && !slice_skip(&text, "?=");) {
            char byte = text.ptr[0];
            text = slice_from(text, 1);
            if (byte == '=')
                take_hex_byte(&text, &byte);
            else if (byte == '_')
                byte = ' ';
            buffer_add_byte(out, byte);
        }
    }
    buffer_add(out, text);
}

bool subject_take(SubjectSearch *search, Slice line, Buffer *subject) {
    bool first = search->lines++ == 0;
    if (search->in_field) {
        bool continues = slice_span(line, " \t") > 0;
        if (continues)
            add_mail_words(subject, line);
        return !continues;
    }
    if (slice_skip(&line, "Subject: ")) {
        add_mail_words(subject, line);
        search->in_field = true;
        return false;
    }
    bool is_custom = first && search->style == COMMIT_CUSTOM && !slice_starts(line, "From: ");
    if (is_custom && slice_span(line, HEX_DIGITS) >= SHORT_ID)
        line = slice_from(line, slice_span(line, HEX_DIGITS) + 1);
    bool is_export_message = search->in_export && !slice_starts(line, "#");
    bool is_subject =
        is_custom || is_export_message || search->in_message || slice_skip(&line, "summary: ");
    search->in_export |= slice_is(line, "# HG changeset patch");
    search->in_message |= line.len == 0 || slice_is(line, "description:");
    buffer_add(subject, is_subject ? slice_trim(line) : SLICE(""));
    return subject->len > 0;
}
