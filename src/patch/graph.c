#include "patch/graph.h"

static bool is_one_of(Slice character, const char *set) {
    return character.len == 1 && slice_span(character, set) == 1;
}

/* jj's nodes can be configured, so any symbol outside ASCII may be one. */
static bool may_be_node(Slice character) {
    return character.len > 1 ? !graph_is_edge(character) : is_one_of(character, "*o<>=@x%+_#");
}

/* Passes the edges right of a node, up to the last blank among them: the text itself may start with
 * a slash or the like. */
static bool pass_after_node(Slice line, Reach reach, GraphNode *node) {
    Slice next = reach_peek(line, reach);
    for (; slice_is(node->mark, "*") && is_one_of(next, "-.~"); next = reach_peek(line, reach))
        reach = reach_pass(line, reach, next); /* the arms of an octopus merge */
    if (!slice_is(next, " "))
        return false;
    for (size_t blanks = 0; graph_is_edge(next) && !is_one_of(next, "-+.'\t");
         next = reach_peek(line, reach)) {
        reach = reach_pass(line, reach, next);
        blanks = slice_is(next, " ") ? blanks + 1 : 0;
        if (blanks > 0) {
            node->text = reach;
            node->is_wide = blanks > 1;
        }
    }
    return true;
}

bool graph_find_node(Slice line, Reach from, GraphNode *node) {
    bool found = false;
    bool is_apart = true;
    for (Slice next; (next = reach_peek(line, from)).len > 0;) {
        GraphNode here = {.mark = next, .column = from.columns};
        from = reach_pass(line, from, next);
        /* A few nodes look like edges. They count if they stand apart, and no other follows. */
        bool is_edge = graph_is_edge(next);
        if ((is_apart || !is_edge) && may_be_node(next) && pass_after_node(line, from, &here)) {
            *node = here;
            found = true;
        }
        if (!is_edge)
            break;
        is_apart = next.len > 1 || is_one_of(next, " -");
    }
    return found;
}
