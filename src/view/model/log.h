/* The input's commits, each named by its first line: those of the outline or, in a log that has
 * only a line for each, those lines. */
#pragma once

#include "view/view.h"

/* Whether the input is of a kind that has commits, or may yet turn out to be. */
bool log_is_possible(const View *view);

/* The first commit that starts in `lines`, or NONE. */
size_t log_first_in(const View *view, Span lines);
/* The commit that `line` belongs to, or NONE. */
size_t log_commit_at(const View *view, size_t line);

/* Zeroed at first, and reused. What the input does not tell is left empty. */
typedef struct {
    Buffer id, subject, author, date;
    size_t files, added, deleted;
    bool is_whole; /* no more of it is to come */
} CommitSummary;

void log_summarise(const View *view, size_t first, CommitSummary *summary);
/* Takes the size from " 3 files changed, 10 insertions(+), 2 deletions(-)", if that is the line. */
bool log_take_statistics(Slice line, CommitSummary *summary);
void commit_summary_free(CommitSummary *summary);

/* Adds the id of the commit that `line` belongs to or, in a blame, is from. False if it has none.
 */
bool log_add_id(const View *view, size_t line, Buffer *id);
