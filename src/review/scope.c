#include "review/scope.h"

enum { MOST_HEADINGS = 16, FURTHEST_HEADING = 2000 };

/* The ever less indented lines above one, innermost first. */
typedef struct {
    size_t at[MOST_HEADINGS];
    size_t len;
} Headings;

static size_t indent_of(const PageLine *line) {
    return slice_span(line->text, " \t");
}

/* Labels, comments and the preprocessor stand out to the left, but head nothing. */
static bool may_head(const PageLine *line) {
    Slice text = slice_trim(line->text);
    bool is_label = slice_chop(&text, ":") && text.len == line->weight;
    return line->weight > 0 && !is_label && !strchr("#/*", text.ptr[0]);
}

static Headings headings_of(const Page *page, size_t line) {
    Headings headings = {0};
    size_t indent = indent_of(&page->lines.at[line]);
    for (size_t i = line;
         i-- > sub_size(line, FURTHEST_HEADING) && indent > 0 && headings.len < MOST_HEADINGS;) {
        const PageLine *above = &page->lines.at[i];
        if (indent_of(above) < indent && may_head(above)) {
            headings.at[headings.len++] = i;
            indent = indent_of(above);
        }
    }
    return headings;
}

/* The first of `ours` that is not among `theirs`, yet is one certain line of their page. Sets
 * `*there` to that line. */
static size_t find_stray(const Page *page, const Headings *ours, const Page *other,
                         const Headings *theirs, size_t *there) {
    for (size_t i = 0; i < ours->len; i++) {
        uint64_t key = page->lines.at[ours->at[i]].key;
        bool is_shared = false;
        for (size_t k = 0; k < theirs->len; k++)
            is_shared |= other->lines.at[theirs->at[k]].key == key;
        if (!is_shared && (*there = page_only_line(other, key)) != NONE)
            return ours->at[i];
    }
    return NONE;
}

size_t scope_correct(const Page *old, size_t line, const Page *new, size_t found) {
    Headings before = headings_of(old, line);
    Headings after = headings_of(new, found);
    size_t moved = NONE;
    size_t heading = find_stray(old, &before, new, &after, &moved);
    uint64_t key = old->lines.at[line].key;
    if (heading == NONE || find_stray(new, &after, old, &before, &(size_t){0}) == NONE ||
        (page_only_line(old, key) == line && page_only_line(new, key) == found))
        return found;
    for (size_t i = 0; i <= line - heading; i++)
        if (moved + i >= new->lines.len ||
            old->lines.at[heading + i].key != new->lines.at[moved + i].key)
            return NONE;
    return moved + line - heading;
}
