#include "patch/combined.h"

#include "patch/colour.h"

static void follow_conflict(Parser *parser, Slice content, Parsed *parsed) {
    content = slice_from(content, sgr_skip(content, 0));
    bool open = parser->conflict != CONFLICT_NONE;
    bool closes = open && slice_starts(content, ">>>>>>>");
    parsed->is_conflict_marker = true;
    if (slice_starts(content, "<<<<<<<"))
        parser->conflict = CONFLICT_OURS;
    else if (parser->conflict == CONFLICT_OURS && slice_starts(content, "|||||||"))
        parser->conflict = CONFLICT_BASE;
    else if (open && parser->conflict != CONFLICT_THEIRS && slice_starts(content, "======="))
        parser->conflict = CONFLICT_THEIRS;
    else
        parsed->is_conflict_marker = closes;
    parsed->conflict = parser->conflict;
    if (closes)
        parser->conflict = CONFLICT_NONE;
}

static bool is_stripped(Slice text) {
    return text.len == 0 || text.ptr[0] == '\r' || text.ptr[0] == ESC;
}

static Slice markers_of(const Parser *parser, Slice text) {
    return slice_head(text, slice_span(slice_head(text, parser->parents), "+- "));
}

bool combined_may_be_row(const Parser *parser, Slice text) {
    Slice markers = markers_of(parser, text);
    return markers.len == parser->parents &&
           (slice_find_byte(markers, '-') == NONE || slice_find_byte(markers, '+') == NONE);
}

/* A removed line is in the parents marked '-'. Any other is in the result, and in the parents
 * marked with a space. */
bool combined_take_row(Parser *parser, Slice text, Parsed *parsed) {
    Slice markers = markers_of(parser, text);
    if (markers.len < parser->parents && !is_stripped(slice_from(text, markers.len)))
        return false;
    bool removed = slice_find_byte(markers, '-') != NONE;
    bool added = slice_find_byte(markers, '+') != NONE;
    bool in_parent[2] = {false, false};
    uint32_t parents_with_it = 0;
    for (size_t i = 0; i < parser->parents; i++) {
        bool has_it = (i < markers.len ? markers.ptr[i] : ' ') == (removed ? '-' : ' ');
        parents_with_it += has_it;
        if (i < 2)
            in_parent[i] = has_it;
    }
    if ((removed && added) || (!removed && parser->new_left == 0))
        return false;
    /* git's parent counts are not exact when it drops uninteresting lines, so they only saturate.
     */
    parser->old_left -= parents_with_it < parser->old_left ? parents_with_it : parser->old_left;
    parser->new_left -= !removed;
    parsed->kind = removed ? TW_DEL : added ? TW_ADD : TW_CONTEXT;
    parsed->markers = (uint8_t)markers.len;
    parsed->old_no = in_parent[0] ? parser->old_next++ : 0;
    parsed->second_no = in_parent[1] ? parser->second_next++ : 0;
    parsed->new_no = removed ? 0 : parser->new_next++;
    if (!removed)
        follow_conflict(parser, slice_from(text, markers.len), parsed);
    return true;
}

void combined_take_surplus_row(Parser *parser, Slice text, Parsed *parsed) {
    parser->new_left = 1;
    combined_take_row(parser, text, parsed);
    parser->new_left = 0;
    parser->fault = FAULT_LONG;
}
