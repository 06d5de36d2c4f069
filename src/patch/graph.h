/* The characters that git, jj and hg draw their graphs with, and a way to walk along them. */
#pragma once

#include "patch/colour.h"

/* How far a walk has come. Each character is a column, and colours are none. */
typedef struct {
    size_t bytes, columns;
} Reach;

/* The character after `reach`; empty at the end of the line. */
static inline Slice reach_peek(Slice line, Reach reach) {
    Slice rest = slice_from(line, sgr_skip(line, reach.bytes));
    size_t len = rest.len > 0 && !slice_is(rest, "\r");
    while (len > 0 && len < min_size(rest.len, 4) && (rest.ptr[len] & 0xC0) == 0x80)
        len++;
    return slice_head(rest, len);
}

/* Passes the `character` that reach_peek gave. */
static inline Reach reach_pass(Slice line, Reach reach, Slice character) {
    return (Reach){(size_t)(character.ptr - line.ptr) + character.len, reach.columns + 1};
}

/* Whether a character can be part of the lines between commits. Blanks can. */
static inline bool graph_is_edge(Slice character) {
    if (character.len == 3) /* the box-drawing block, U+2500 to U+257F */
        return slice_starts(character, "\xE2\x94") || slice_starts(character, "\xE2\x95");
    static const bool edges[128] = {
        [' '] = true, ['|'] = true, ['/'] = true, ['\\'] = true, ['_'] = true,  ['~'] = true,
        [':'] = true, ['-'] = true, ['+'] = true, ['.'] = true,  ['\''] = true, ['\t'] = true};
    return character.len == 1 && (uint8_t)character.ptr[0] < COUNT_OF(edges) &&
           edges[(uint8_t)character.ptr[0]];
}

/* A commit's mark in a graph. */
typedef struct {
    Slice mark;
    size_t column;
    Reach text;   /* where the graph ends */
    bool is_wide; /* two blanks follow the graph, as in jj's and hg's */
} GraphNode;

/* Finds a node that has only edges between `from` and itself. */
bool graph_find_node(Slice line, Reach from, GraphNode *node);
