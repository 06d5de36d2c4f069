#include "patch/word_diff.h"

/* Whether `close` follows `open`, two bytes each. Lines are short, and memmem takes long to start.
 */
static inline bool has_brackets(Slice line, const char *open, const char *close) {
    const char *wanted = open;
    for (size_t at; (at = slice_find_byte(line, wanted[0])) != NONE && at + 1 < line.len;) {
        bool matches = line.ptr[at + 1] == wanted[1];
        if (matches && wanted == close)
            return true;
        wanted = matches ? close : wanted;
        line = slice_from(line, at + 1 + matches);
    }
    return false;
}

static bool has_red_or_green(Slice line) {
    bool is_open = false;
    for (size_t at; (at = slice_find_byte(line, '\033')) != NONE;) {
        line = slice_from(line, at + 1);
        if (is_open && slice_starts(line, "[m"))
            return true;
        is_open |= slice_starts(line, "[31m") || slice_starts(line, "[32m");
    }
    return false;
}

bool word_diff_marks(Slice line, bool has_marker) {
    return has_brackets(line, "[-", "-]") || has_brackets(line, "{+", "+}") ||
           slice_is(line, "~") || (!has_marker && has_red_or_green(line));
}
