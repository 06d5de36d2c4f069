#include "patch/margin.h"

static uint16_t hash_on(uint16_t hash, Slice character) {
    for (size_t i = 0; i < character.len; i++)
        hash = (uint16_t)(hash * 251U + (unsigned char)character.ptr[i]);
    return hash;
}

Margin margin_learn(Slice line, size_t width) {
    Margin margin = {.width = (uint16_t)min_size(width, MARGIN_MOST_COLUMNS)};
    uint16_t hash = 0;
    bool only_quotes = true;
    for (Reach reach = {0, 0}; reach.columns < margin.width;) {
        Slice next = reach_peek(line, reach);
        if (next.len == 0)
            break;
        reach = reach_pass(line, reach, next);
        hash = hash_on(hash, next);
        only_quotes &= next.ptr[0] == '>' || is_blank(next.ptr[0]);
        /* No graph has these dashes, and with them each line would pass for a header. */
        if (!graph_is_edge(next) || slice_ends(slice_head(line, reach.bytes), "--- ") ||
            slice_ends(slice_head(line, reach.bytes), "+++ ")) {
            margin.prefix = (uint16_t)reach.columns;
            margin.prefix_hash = hash;
        }
    }
    margin.is_quote = only_quotes && margin.prefix > 0;
    return margin;
}

bool margin_pass_prefix(const Margin *margin, Slice line, Reach *reach) {
    uint16_t hash = 0;
    for (*reach = (Reach){0, 0}; reach->columns < margin->prefix;) {
        Slice next = reach_peek(line, *reach);
        if (next.len == 0)
            return false;
        hash = hash_on(hash, next);
        *reach = reach_pass(line, *reach, next);
    }
    return hash == margin->prefix_hash;
}

size_t margin_length(const Margin *margin, Slice line) {
    Reach reach;
    if (!margin_pass_prefix(margin, line, &reach))
        return NONE;
    while (reach.columns < margin->width) {
        if (reach.bytes < line.len &&
            (line.ptr[reach.bytes] == ' ' || line.ptr[reach.bytes] == '|')) {
            reach = (Reach){reach.bytes + 1, reach.columns + 1}; /* most columns, so done first */
            continue;
        }
        Slice next = reach_peek(line, reach);
        if (next.len == 0)
            break;
        if (!graph_is_edge(next) || margin->is_quote)
            return NONE;
        reach = reach_pass(line, reach, next);
    }
    return reach.bytes;
}
