/* The lines that introduce a commit. Lines come without colours, margin or line ending. */
#pragma once

#include "base/slice.h"

typedef enum {
    COMMIT_NONE,
    COMMIT_LOG,     /* git's "commit ID", and the like from hg, svn and Perforce */
    COMMIT_JJ,      /* jj's, from its log or from `jj show` */
    COMMIT_MAIL,    /* a format-patch mail, or hg's export: its message is not indented */
    COMMIT_RANGE,   /* a pair in `git range-diff`, over the diff of their two diffs */
    COMMIT_CUSTOM,  /* any other format, known only by the diff that follows */
    COMMIT_SECTION, /* no commit, but a part of the uncommitted changes */
} CommitStyle;

/* What starts a section's heading, in text that twain itself wrote. */
#define SECTION_MARK "## "
/* As long, for a section that makes one change with the one before. */
#define JOINED_SECTION_MARK "#& "

/* A quick test of a line's first byte. */
static inline bool commit_may_open_with(char first) {
    return (first >= 'k' && first <= 'z') || first == 'c' || first == 'C' || first == 'F' ||
           first == '#' || first == '\0';
}

/* The style of commit that `line` certainly opens; never COMMIT_CUSTOM or COMMIT_RANGE. */
CommitStyle commit_opened_by(Slice line);
/* Whether `line` names a pair in a range-diff; if so, gives its newer id and its subject. */
bool commit_is_range_pair(Slice line, Slice *id, Slice *subject);

/* Whether `line` starts with an id and a space, as in `git log --oneline`. */
bool commit_is_oneline(Slice line);
/* Whether `line` could open a commit, rather than being a statistic or a notice between files. */
bool commit_may_start_at(Slice line);

/* The id in a commit's first line, as long as it is written there, or an empty slice. */
Slice commit_id(Slice line);
