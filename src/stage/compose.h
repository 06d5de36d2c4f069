/* One side of a file, with the picked rows made as the other side has them. No patch is applied:
 * lines are copied by their numbers, so nothing can land in a similar place. */
#pragma once

#include "stage/pick.h"

/* Borrows everything. */
typedef struct {
    const FilePick *file;
    Span rows; /* those of the file's that fall among the `lines` */
    Side from;
    const Lines *lines;
    size_t first;       /* how many lines of that side come before them */
    const Lines *other; /* all of the other side; with NULL, the rows' own texts serve */
    bool adds_cr;       /* to the other side's lines, which lack the CRs of a checkout */
} Composition;

void compose(Composition composition, Buffer *out);
/* Adds a line. The one before it gets a newline, if it had none. */
void compose_add_line(Buffer *out, Slice line, bool adds_cr);
