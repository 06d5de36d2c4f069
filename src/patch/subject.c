#include "patch/subject.h"

#include "patch/transfer.h"

/* What follows the id and one separator, in a line that starts with its id. */
static Slice after_id(Slice line) {
    size_t digits = slice_span(line, HEX_DIGITS);
    return digits > 0 && commit_id(line).ptr == line.ptr ? slice_from(line, digits + 1) : line;
}

/* jj's one-line format has the subject after the id and any labels; its usual one has none. */
static Slice after_jj_id(Slice line) {
    Slice id = commit_id(line);
    line = slice_trim(slice_from(line, (size_t)(id.ptr - line.ptr) + id.len));
    while (slice_skip(&line, "(conflict)") || slice_skip(&line, "(hidden)") ||
           slice_skip(&line, "(divergent)") || slice_skip(&line, "conflict"))
        line = slice_trim(line);
    return line;
}

static Slice subject_in(SubjectSearch *search, Slice line, bool is_first) {
    Slice id;
    Slice subject;
    if (search->style == COMMIT_SECTION)
        return slice_from(line, strlen(SECTION_MARK));
    if (search->style == COMMIT_RANGE)
        return commit_is_range_pair(line, &id, &subject) ? subject : SLICE("");
    if (is_first && search->style == COMMIT_CUSTOM && !slice_starts(line, "From: "))
        return after_id(line);
    if (is_first && search->style == COMMIT_JJ && !slice_starts(line, "Commit ID: ")) {
        search->in_message = true;
        return after_jj_id(line);
    }
    bool is_subject = (search->in_export && !slice_starts(line, "#")) || search->in_message ||
                      slice_skip(&line, "summary: ");
    search->in_export |= slice_is(line, "# HG changeset patch");
    search->in_message |= line.len == 0 || slice_is(line, "description:");
    return is_subject ? line : SLICE("");
}

/* The blanks at a fold are dropped only between two encoded words. */
static void take_field_line(SubjectSearch *search, Slice line, Buffer *subject) {
    size_t blanks = search->ends_encoded || subject->len == 0 ? 0 : slice_span(line, " \t");
    buffer_add(subject, slice_head(line, blanks));
    transfer_add_words(slice_from(line, blanks), subject);
    search->ends_encoded = slice_ends(slice_trim(line), "?=");
}

bool subject_take(SubjectSearch *search, Slice line, Buffer *subject) {
    bool is_first = search->lines++ == 0;
    if (search->in_field) {
        bool continues = slice_span(line, " \t") > 0;
        if (continues)
            take_field_line(search, line, subject);
        return !continues;
    }
    if (slice_skip(&line, "Subject: ")) {
        take_field_line(search, line, subject);
        search->in_field = true;
        return false;
    }
    buffer_add(subject, slice_trim(subject_in(search, line, is_first)));
    return subject->len > 0;
}
