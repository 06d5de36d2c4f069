/* The unchanged lines that a diff leaves out before a hunk, or after a file's last one, and how
 * many of them have been expanded. A gap is named by the line of the input that follows it. */
#pragma once

#include "view/view.h"

typedef struct {
    size_t file;
    size_t old_first, new_first; /* numbers of its first line; the old is 0 if unknown */
    size_t size;
    size_t below, above; /* expanded after the hunk before it, and before the hunk after it */
    bool trailing;
} Gap;

/* False if no gap precedes `line`. A trailing gap exists only once it has been expanded. */
bool gap_before(const View *view, size_t line, Gap *gap);

static inline size_t gap_hidden(const Gap *gap) {
    return gap->size - gap->below - gap->above;
}

/* The numbers of those lines. */
static inline Span gap_hidden_numbers(const Gap *gap, Side side) {
    size_t first = side == SIDE_OLD ? gap->old_first : gap->new_first;
    return first ? (Span){first + gap->below, first + gap->size - gap->above} : (Span){0};
}

/* These two do nothing unless the file's text is at hand. */

/* Shows more of the gap before `line`, which is a hunk header of `file` or its end. False if there
 * was no more to show. */
bool gap_expand(View *view, size_t file, size_t line, size_t below, size_t above);
/* Shows the whole file, or only its hunks again. */
void gap_show_whole(View *view, size_t file, bool whole);
bool gap_shows_whole(const View *view, size_t file);
