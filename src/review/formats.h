/* How each export writes one note. */
#pragma once

#include "review/commands.h"

typedef struct {
    const Note *note;
    const char *path;
    bool outdated;
    size_t line, column, end_line, end_column; /* code points, from 1, inclusive */
    Slice surrounding; /* the line that a note on words is in, if it is short; else empty */
} Listing;

/* `folder` is the way from the top of the work tree to the current folder, or "". */
void format_note(Buffer *out, NotesFormat format, const Listing *listing, const char *folder);
