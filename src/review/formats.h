/* How each export writes one note, with its replies. */
#pragma once

#include "review/commands.h"
#include "review/placement.h"

typedef struct {
    const Note *note;
    const char *path;
    bool outdated;
    Fate fate;
    bool is_in_review;
    Slice commit; /* that the place is in, if it is not in the whole change; else empty */
    size_t line, column, end_line, end_column; /* code points, from 1, inclusive */
    Slice surrounding; /* the line that a note on words is in, if it is short; else empty */
    bool has_now;
    Slice now; /* the lines that replaced those of an outdated note */
} NoteListing;

/* `folder` is the way from the top of the work tree to the current folder, or "". */
void format_note(Buffer *out, NotesFormat format, const NoteListing *listing, const char *folder);

/* Adds untrusted text to Markdown, as code within a line. */
void format_code_span(Buffer *out, Slice text);
