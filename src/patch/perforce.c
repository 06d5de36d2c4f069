#include "patch/perforce.h"

Slice perforce_depot_path(Slice name) {
    /* A "#" in a name is written "%23". */
    return slice_starts(name, "//") ? slice_cut(&name, '#') : SLICE("");
}

static bool has_binary_type(Slice text) {
    for (size_t at; (at = slice_find(text, SLICE(" ("))) != NONE;) {
        text = slice_from(text, at + strlen(" ("));
        Slice type = slice_head(text, min_size(slice_find_byte(text, ')'), strlen("uxbinary")));
        if (slice_find(type, SLICE("binary")) != NONE)
            return true;
    }
    return false;
}

bool perforce_read_header(Slice line, PerforceHeader *header) {
    if (!slice_skip(&line, "==== ") || slice_find(line, SLICE(" ===")) == NONE)
        return false;
    bool is_created = slice_skip(&line, "<none> - ");
    size_t revision = slice_find_byte(line, '#');
    if (revision == NONE || !slice_starts(line, "//"))
        return false;
    Slice first = perforce_depot_path(line);
    Slice rest = slice_from(line, revision);
    size_t dash = slice_find(rest, SLICE(" - "));
    Slice other = dash == NONE ? SLICE("") : slice_from(rest, dash + strlen(" - "));
    bool has_second = slice_starts(other, "//") && slice_find_byte(other, '#') != NONE;
    *header = (PerforceHeader){
        .old_path = is_created ? SLICE("") : first,
        .new_path = slice_starts(other, "<none>") ? SLICE("")
                    : has_second                  ? perforce_depot_path(other)
                                                  : first,
        .is_binary = has_binary_type(rest) && !slice_ends(rest, " identical"),
    };
    return true;
}
