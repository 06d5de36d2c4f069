#include "patch/word_diff.h"

/* Whether `close` follows `open`. Lines are short, and memmem takes long to start. */
static bool has_pair(Slice line, const char *open, const char *close) {
    const char *wanted = open;
    for (size_t at; (at = slice_find_byte(line, wanted[0])) != NONE;) {
        line = slice_from(line, at);
        if (!slice_skip(&line, wanted))
            line = slice_from(line, 1);
        else if (wanted == close)
            return true;
        else
            wanted = close;
    }
    return false;
}

bool word_diff_marks(Slice line, bool has_marker) {
    return has_pair(line, "[-", "-]") || has_pair(line, "{+", "+}") || slice_is(line, "~") ||
           (!has_marker &&
            (has_pair(line, "\033[31m", "\033[m") || has_pair(line, "\033[32m", "\033[m")));
}
