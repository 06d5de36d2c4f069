/* The lines by which the parser finds its way outside hunks. Lines come without their margin, and
 * may be coloured. */
#pragma once

#include "base/slice.h"

typedef enum {
    LANDMARK_NONE,
    LANDMARK_COMMIT, /* the first line of a commit in a log */
    LANDMARK_MAIL,   /* that of a mail, or of hg's export */
    LANDMARK_FILE,   /* a line that can open a file's header */
    LANDMARK_DETAIL, /* one that can only continue it */
    LANDMARK_HUNK,   /* "@@", with or without numbers */
} Landmark;

Landmark landmark_of(Slice line);

static inline bool landmark_opens_commit(Landmark landmark) {
    return landmark == LANDMARK_COMMIT || landmark == LANDMARK_MAIL;
}

/* Whether a line without colours starts with `signs`, "---" or "+++", as a word. */
static inline bool is_name_line(Slice line, const char *signs) {
    return slice_skip(&line, signs) &&
           (line.len == 0 || is_blank(line.ptr[0]) || line.ptr[0] == '\r');
}

/* Whether a line without colours, which is not empty, is a LANDMARK_DETAIL. */
bool is_header_detail(Slice line);

/* One of git's own messages, which share the pipe with the diff. */
bool is_diagnostic(Slice line);
