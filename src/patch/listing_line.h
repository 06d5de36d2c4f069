/* The lines of git's listings that are no diffs: a blame, a grep, a log of one line to a commit.
 * Lines come without colours, and every slice here points into them. */
#pragma once

#include "base/slice.h"

typedef struct {
    Slice id;           /* all zeros for a line that is not committed */
    Slice path;         /* empty unless the file had other names */
    Slice author, date; /* a date in a format that we do not know is left with the author */
    size_t number;
    Slice code;
    bool is_boundary;
} BlameLine;

bool blame_line_read(Slice line, BlameLine *blame);

/* "PLACE:NUMBER:TEXT", or "PLACE-NUMBER-TEXT" for context. The place is "PATH" or "REVISION:PATH".
 */
typedef struct {
    Slice place, text;
    size_t number;
    bool is_context;
} Hit;

/* A path may itself hold "-1-", so a line may be read in several ways. `hit` is zeroed for the
 * first. False when there are no more. */
bool hit_read_next(Slice line, Hit *hit);

/* The id in a commit's line of `git log --oneline` or the like, with or without a graph; or empty.
 */
Slice oneline_id(Slice line);

/* Takes from `rest` the next word that may name a commit: an id, or an entry of a reflog. Empty if
 * there is none. */
Slice commit_name_take(Slice *rest);

enum { DATE_BYTES = 10 };

/* Such as "2024-03-05" or "2024/03/05". */
bool starts_with_date(Slice text);
