/* The sections of the uncommitted changes, which the outline keeps as it keeps commits. */
#pragma once

#include "stage/section.h"
#include "view/view.h"

/* The one that holds a line of the input; NO_SECTION in any other diff. */
Section sections_at(const View *view, size_t line);
/* The files of the commit or section that holds a line, as a range of indexes. */
Span sections_files(const View *view, size_t line);
/* What the heading of the section at `line` says. The lines are counted once it is whole. */
typedef struct {
    size_t files, added, deleted;
    bool is_whole;
} SectionSize;

SectionSize sections_size(const View *view, size_t line);
/* The line of its heading, or NONE. */
size_t sections_find(const View *view, Section section);
