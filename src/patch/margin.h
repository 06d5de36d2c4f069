/* What stands to the left of every line: a log's graph, git's --line-prefix, or a reply's "> ".
 * A margin is a prefix that never changes, and then columns that may hold any of a graph's edges.
 */
#pragma once

#include "patch/graph.h"

/* Zeroed for none. Only a hash of the prefix is kept, so that the parser's state stays small. */
typedef struct {
    uint16_t width;  /* in characters, with the prefix */
    uint16_t prefix; /* in characters */
    uint16_t prefix_hash;
    bool is_quote : 1; /* lines without it are a reply, and the diff goes on after them */
    bool is_graph : 1; /* it has nodes, so its width changes from commit to commit */
} Margin;

/* Far wider than any screen. */
enum { MARGIN_MOST_COLUMNS = 8192 };

/* The margin that the first `width` characters of `line` would be. */
Margin margin_learn(Slice line, size_t width);

/* Passes the margin's prefix. False if `line` lacks it. */
bool margin_pass_prefix(const Margin *margin, Slice line, Reach *reach);

/* The bytes that the margin takes, colours included, or NONE if `line` does not start with it. A
 * line that ends early is all margin, since trailing blanks are often stripped. */
size_t margin_length(const Margin *margin, Slice line);
