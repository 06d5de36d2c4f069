#include "patch/landmark.h"

#include "patch/colour.h"
#include "patch/commit.h"

/* Enough of a line to tell whether it opens a commit. */
enum { COMMIT_LINE_BYTES = 400 };

bool is_diagnostic(Slice line) {
    line = slice_from(line, sgr_skip(line, 0));
    return slice_starts(line, "warning: ") || slice_starts(line, "error: ") ||
           slice_starts(line, "fatal: ") || slice_starts(line, "hint: ");
}

__attribute__((noinline)) static Landmark commit_landmark(Slice line) {
    char plain[COMMIT_LINE_BYTES];
    slice_chop(&line, "\r");
    CommitStyle style = commit_opened_by(colour_strip_head(line, plain, sizeof plain));
    return style == COMMIT_NONE   ? LANDMARK_NONE
           : style == COMMIT_MAIL ? LANDMARK_MAIL
                                  : LANDMARK_COMMIT;
}

bool is_header_detail(Slice line) {
    switch (line.ptr[0]) {
    case '+':
        return is_name_line(line, "+++");
    case '=':
        return slice_starts(line, "====================");
    case 'B':
        return slice_starts(line, "Binary file");
    case 'c':
        return slice_starts(line, "copy from ") || slice_starts(line, "copy to ");
    case 'd':
        return slice_starts(line, "deleted file mode ") ||
               slice_starts(line, "dissimilarity index ");
    case 'i':
        return slice_starts(line, "index ");
    case 'n':
        return slice_starts(line, "new file mode ") || slice_starts(line, "new mode ");
    case 'r':
        return slice_starts(line, "rename from ") || slice_starts(line, "rename to ");
    default:
        return slice_starts(line, "old mode ") || slice_starts(line, "similarity index ");
    }
}

static bool opens_file(Slice line) {
    switch (line.ptr[0]) {
    case '-':
        return slice_starts(line, "--- ");
    case '=':
        return slice_starts(line, "==== //") || slice_starts(line, "==== <none> ");
    case 'I':
        return slice_starts(line, "Index: ");
    default:
        return slice_starts(line, "diff -");
    }
}

Landmark landmark_of(Slice line) {
    line = slice_from(line, sgr_skip(line, 0));
    if (line.len < 2 || line.ptr[0] == ' ')
        return LANDMARK_NONE;
    if (slice_starts(line, "@@"))
        return LANDMARK_HUNK;
    if (opens_file(line))
        return LANDMARK_FILE;
    if (is_header_detail(line))
        return LANDMARK_DETAIL;
    return commit_may_open_with(line.ptr[0]) ? commit_landmark(line) : LANDMARK_NONE;
}
