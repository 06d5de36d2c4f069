#include "patch/margin.h"

#include "patch/colour.h"

/* git indents a commit message by this much, so a diff quoted in one starts further right. */
enum { MESSAGE_INDENT = 4 };

static bool is_edge(int c) {
    return c == ' ' || c == '|' || c == '/' || c == '\\' || c == '_';
}

/* A commit: ordinary, boundary, left, right or cherry-picked. */
static bool is_node(int c) {
    return c == '*' || c == 'o' || c == '<' || c == '>' || c == '=';
}

typedef struct {
    size_t bytes, columns;
} Reach;

static int next_char(Slice line, Reach reach) {
    size_t at = sgr_skip(line, reach.bytes);
    return at < line.len ? (unsigned char)line.ptr[at] : '\n';
}

static Reach advance(Slice line, Reach reach) {
    return (Reach){sgr_skip(line, reach.bytes) + 1, reach.columns + 1};
}

static Reach pass_edges(Slice line, Reach reach, size_t most) {
    while (reach.columns < most && is_edge(next_char(line, reach)))
        reach = advance(line, reach);
    return reach;
}

size_t margin_length(Slice line, size_t width) {
    Reach reach = pass_edges(line, (Reach){0, 0}, width);
    int next = next_char(line, reach);
    return reach.columns == width || next == '\n' || next == '\r' ? reach.bytes : NONE;
}

/* A node stands in an even column. Text that only looks like one has no edge before it. */
static bool pass_node(Slice line, Reach *reach) {
    if (!is_node(next_char(line, *reach)) || reach->columns % 2 != 0)
        return false;
    Reach after = advance(line, *reach);
    while (next_char(line, after) == '-' || next_char(line, after) == '.')
        after = advance(line, after);
    if (next_char(line, after) != ' ')
        return false;
    *reach = pass_edges(line, after, UINT16_MAX);
    reach->bytes -= reach->columns % 2; /* the text itself starts with a slash or the like */
    reach->columns -= reach->columns % 2;
    return true;
}

/* A commit's own line does not always show the graph's width: its text may start with blanks, and
 * with an empty format git draws the graph twice before the first header. Headers settle it. */
static bool is_header_at(Slice line, Reach reach, size_t width) {
    static const char *const openings[] = {"diff --",       "index ",    "new file ",
                                           "deleted file ", "old mode ", "similarity ",
                                           "dissimilarity "};
    Slice text = slice_from(line, sgr_skip(line, reach.bytes));
    bool in_message = reach.columns >= width + MESSAGE_INDENT &&
                      slice_ends(slice_head(line, reach.bytes), "    ");
    for (size_t i = 0; !in_message && i < (reach.columns < width ? COUNT_OF(openings) : 1); i++)
        if (slice_starts(text, openings[i]))
            return true;
    return false;
}

size_t margin_follow(Slice line, uint16_t *width) {
    if (*width == 0 && !is_node(next_char(line, (Reach){0, 0})))
        return 0;
    Reach reach = pass_edges(line, (Reach){0, 0}, UINT16_MAX - 1);
    bool may_be_node = reach.columns == 0 || (reach.columns < *width + 2U && *width > 0 &&
                                              next_char(line, (Reach){0, 0}) != ' ');
    if (may_be_node && pass_node(line, &reach)) {
        *width = (uint16_t)min_size(reach.columns, UINT16_MAX);
        return reach.bytes;
    }
    if (*width == 0)
        return 0;
    if (is_header_at(line, reach, *width))
        *width = (uint16_t)reach.columns;
    size_t bytes = margin_length(line, *width);
    if (bytes == NONE)
        *width = 0;
    return bytes == NONE ? 0 : bytes;
}
