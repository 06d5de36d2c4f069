#include "patch/margin_search.h"

#include "patch/commit.h"

enum {
    /* git indents a message by four, and a lane-limited graph can be one narrower than its node. */
    MESSAGE_INDENT = 3,
    /* How far into a line a prefix is looked for. */
    LONGEST_PREFIX = 512,
    ID_LINE_BYTES = 80,
};

static Slice text_at(Slice line, size_t bytes) {
    return slice_from(line, sgr_skip(line, bytes));
}

static MarginFit fit_at(Margin margin, Slice line, size_t bytes) {
    return (MarginFit){margin, bytes, landmark_of(slice_from(line, bytes)), false};
}

static bool starts_with_id(Slice text) {
    char plain[ID_LINE_BYTES];
    return commit_is_oneline(colour_strip_head(text, plain, sizeof plain));
}

/* Bullets, quotes and code look like nodes too. */
static bool is_commit_node(const Margin *margin, const Setting *setting, Slice line,
                           const GraphNode *node, Landmark landmark) {
    bool in_reach = margin->width > 0 ? node->column < (size_t)margin->width + MESSAGE_INDENT
                                      : node->column == 0;
    if (landmark_opens_commit(landmark) && setting_in_mail(setting) && margin->width == 0)
        return in_reach && slice_is(node->mark, "*");
    if (landmark_opens_commit(landmark))
        return in_reach || (margin->width == 0 && line.ptr[0] == '|');
    if (!in_reach || margin->is_quote || setting_in_message(setting) ||
        (setting_in_mail(setting) && !margin->is_graph))
        return false;
    if (margin->is_graph || slice_span(node->mark, "*o<=") > 0)
        return true;
    return (node->is_wide && !slice_is(node->mark, ">")) ||
           starts_with_id(slice_from(line, node->text.bytes));
}

static bool follow_node(const Margin *margin, const Setting *setting, Slice line, Reach from,
                        MarginFit *fit) {
    GraphNode node;
    if (!graph_find_node(line, from, &node) || node.text.columns > MARGIN_MOST_COLUMNS)
        return false;
    MarginFit found = fit_at(*margin, line, node.text.bytes);
    if (!is_commit_node(margin, setting, line, &node, found.landmark))
        return false;
    found.margin.width = (uint16_t)node.text.columns;
    found.margin.is_graph = true;
    found.margin.is_quote = false;
    /* No commit starts within a header, so this is a prefix that looks like a node. */
    if (found.landmark == LANDMARK_HUNK || found.landmark == LANDMARK_DETAIL)
        found.margin = margin_learn(line, node.text.columns);
    *fit = found;
    return true;
}

/* A commit's own line does not always show the graph's width: its text may start with blanks, and
 * with an empty format git draws the graph twice before the first header. Landmarks settle it. */
static bool follow_edges(const Margin *margin, Slice line, Reach reach, MarginFit *fit) {
    while (reach.columns <= MARGIN_MOST_COLUMNS) {
        Slice text = text_at(line, reach.bytes);
        Landmark landmark = landmark_of(text);
        bool in_message = reach.columns >= (size_t)margin->width + MESSAGE_INDENT &&
                          slice_ends(slice_head(line, reach.bytes), "    ");
        bool may_widen = margin->is_graph && !in_message &&
                         (slice_starts(text, "diff -") || landmark_opens_commit(landmark));
        if (landmark != LANDMARK_NONE && (reach.columns < margin->width || may_widen)) {
            *fit = (MarginFit){reach.columns > 0 ? *margin : (Margin){0}, reach.bytes, landmark,
                               false};
            fit->margin.width = (uint16_t)reach.columns;
            return true;
        }
        Slice next = reach_peek(line, reach);
        if (!graph_is_edge(next))
            break;
        reach = reach_pass(line, reach, next);
    }
    return false;
}

/* The margin that `line` has if it is `width` characters long, whatever they are. */
static MarginFit fit_width(Slice line, size_t width) {
    Margin margin = margin_learn(line, width);
    size_t bytes = margin_length(&margin, line);
    return bytes == NONE ? fit_at((Margin){0}, line, 0) : fit_at(margin, line, bytes);
}

static bool starts_with_field(Slice text) {
    return slice_starts(text, "Author") || slice_starts(text, "Merge: ") ||
           slice_starts(text, "Reflog") || slice_starts(text, "tree ") ||
           slice_starts(text, "From: ");
}

/* With an empty format, git writes a --line-prefix, and any graph, twice or more before a
 * commit's first header. The header's next line shows how much of that was the margin. */
static bool find_narrower(const Margin *margin, Slice line, MarginFit *fit) {
    Reach reach = {0, 0};
    for (Slice next; (next = reach_peek(line, reach)).len > 0;) {
        reach = reach_pass(line, reach, next);
        if (2 * reach.columns > margin->width + 1U)
            break;
        if (landmark_of(slice_from(line, reach.bytes)) == LANDMARK_DETAIL) {
            *fit = fit_width(line, reach.columns);
            return fit->bytes > 0;
        }
    }
    return false;
}

/* Only the line under a commit's first shows which part of the margin was a node. */
static bool correct_margin(const Margin *margin, const Setting *setting, Slice line, size_t bytes,
                           MarginFit *fit) {
    if (setting->zone == ZONE_HEADER && !margin->is_graph && find_narrower(margin, line, fit))
        return true;
    if (bytes != NONE || (setting->zone != ZONE_COMMIT && !setting_in_mail(setting)))
        return false;
    *fit = fit_width(line, margin->width);
    fit->margin.is_graph = !fit->margin.is_quote;
    return fit->bytes > 0 && starts_with_field(text_at(line, fit->bytes));
}

static MarginFit follow_change(const Margin *margin, const Setting *setting, Slice line,
                               size_t bytes) {
    MarginFit fit;
    Reach from;
    if (correct_margin(margin, setting, line, bytes, &fit))
        return fit;
    /* The signs of its rows look like nodes, but git's only node is a star. */
    if (bytes != NONE && setting_in_other_diff(setting) && !slice_starts(text_at(line, bytes), "*"))
        return (MarginFit){.margin = *margin, .bytes = bytes};
    bool has_prefix = margin_pass_prefix(margin, line, &from);
    if (has_prefix &&
        (follow_node(margin, setting, line, from, &fit) || follow_edges(margin, line, from, &fit)))
        return fit;
    if (bytes != NONE)
        return (MarginFit){.margin = *margin, .bytes = bytes};
    fit = fit_at((Margin){0}, line, 0);
    fit.is_reply =
        margin->is_quote && (fit.landmark == LANDMARK_NONE || fit.landmark == LANDMARK_DETAIL);
    /* A graph's width is only a guess until a header shows it. */
    bool goes_on = has_prefix && (margin->prefix > 0 ||
                                  (margin->is_graph && graph_is_edge(reach_peek(line, from))));
    if (fit.is_reply || (goes_on && fit.landmark == LANDMARK_NONE))
        return (MarginFit){.margin = *margin, .is_reply = fit.is_reply};
    follow_node(&(Margin){0}, setting, line, (Reach){0, 0}, &fit);
    return fit;
}

/* Most text does, and so needs no search for a graph or a quote. */
static bool starts_with_word(Slice line) {
    int first = line.len > 1 && line.ptr[1] != ' ' ? line.ptr[0] : ' ';
    return (first >= '0' && first <= '9') || (first >= 'a' && first <= 'z') ||
           (first >= 'A' && first <= 'Z');
}

MarginFit margin_follow(const Margin *margin, const Setting *setting, Slice line) {
    size_t bytes = margin->width > 0 ? margin_length(margin, line) : 0;
    MarginFit fit = bytes == NONE ? (MarginFit){0} : fit_at(*margin, line, bytes);
    if (fit.landmark != LANDMARK_NONE)
        return fit;
    if (margin->width > 0)
        return follow_change(margin, setting, line, bytes);
    if (line.len > 1 && line.ptr[0] != ' ' && !starts_with_word(line) &&
        !setting_in_other_diff(setting))
        follow_node(margin, setting, line, (Reach){0, 0}, &fit);
    return fit;
}

/* Dashes that have a header or a commit after them, rather than a name. */
static bool is_dashed_prefix(Slice text) {
    return slice_skip(&text, "--- ") && landmark_of(text) != LANDMARK_NONE;
}

/* The first landmark that has only quotes and edges before it, or NONE. */
static size_t find_behind_quotes(Slice line) {
    for (Reach reach = {0, 0};;) {
        Slice next = reach_peek(line, reach);
        if (!slice_is(next, ">") && !graph_is_edge(next))
            return NONE;
        reach = reach_pass(line, reach, next);
        Landmark landmark = landmark_of(slice_from(line, reach.bytes));
        if (landmark != LANDMARK_NONE && landmark != LANDMARK_DETAIL &&
            !is_dashed_prefix(slice_from(line, reach.bytes)))
            return reach.bytes;
    }
}

/* The first "diff -" or "--- " past the start, or NONE. Dashes are rare enough to search for. */
static size_t find_header(Slice line) {
    for (size_t at = 1, skipped; (skipped = slice_find_byte(slice_from(line, at), '-')) != NONE;
         at++) {
        at += skipped;
        if (at > strlen("diff ") && slice_ends(slice_head(line, at), "diff "))
            return at - strlen("diff ");
        if (slice_starts(slice_from(line, at), "--- ") && !is_dashed_prefix(slice_from(line, at)))
            return at;
    }
    return NONE;
}

/* The first commit's line or id, or NONE. This is slow, and is for the input's first line alone. */
static size_t find_commit(Slice line) {
    for (Reach reach = {0, 0};;) {
        Slice next = reach_peek(line, reach);
        Slice rest = slice_from(line, reach.bytes);
        if (next.len == 0)
            return NONE;
        if (landmark_opens_commit(landmark_of(rest)) || starts_with_id(rest))
            return reach.bytes;
        reach = reach_pass(line, reach, next);
    }
}

static size_t columns_before(Slice line, size_t bytes) {
    Reach reach = {0, 0};
    line = slice_head(line, bytes);
    for (Slice next; (next = reach_peek(line, reach)).len > 0;)
        reach = reach_pass(line, reach, next);
    return reach.columns;
}

bool margin_propose(const Margin *margin, const Setting *setting, Slice line, MarginFit *proposal) {
    if (setting->medium == MEDIUM_EXPORT || setting_in_message(setting))
        return false;
    Slice head = slice_head(line, LONGEST_PREFIX);
    size_t bytes = starts_with_word(head) ? NONE : find_behind_quotes(head);
    if (bytes == NONE && setting->medium == MEDIUM_EMPTY)
        bytes = find_commit(head);
    if (bytes == NONE || bytes == 0)
        bytes = find_header(head);
    if (bytes == NONE)
        return false;
    *proposal = fit_width(line, columns_before(line, bytes));
    const Margin *found = &proposal->margin;
    bool has_same_prefix =
        found->prefix == margin->prefix && found->prefix_hash == margin->prefix_hash;
    bool is_indented = slice_span(line, " \t") >= proposal->bytes;
    bool is_repeated = !margin->is_graph && found->width > margin->width && margin->width > 0 &&
                       found->width % margin->width == 0;
    if (found->width == 0 || (margin->width > 0 && has_same_prefix && !is_repeated) ||
        (is_indented && setting->has_flush_line))
        return false;
    return found->is_quote || (!setting_in_mail(setting) && proposal->landmark != LANDMARK_HUNK);
}

bool margin_is_borne_out(const MarginFit *proposal, Slice line, Slice next) {
    if (proposal->landmark == LANDMARK_HUNK)
        return margin_length(&proposal->margin, next) != NONE;
    if (proposal->landmark != LANDMARK_FILE) {
        /* A commit's line may hold a node, so only the width and the start have to agree. */
        MarginFit fit = fit_width(next, proposal->margin.width);
        return fit.bytes > 0 && next.ptr[0] == line.ptr[0] &&
               (slice_starts(text_at(next, fit.bytes), "diff -") ||
                starts_with_field(text_at(next, fit.bytes)));
    }
    MarginFit narrower;
    if (find_narrower(&proposal->margin, next, &narrower) &&
        slice_find(slice_range(line, 1, proposal->bytes), slice_head(next, narrower.bytes)) != NONE)
        return true;
    size_t bytes = margin_length(&proposal->margin, next);
    if (bytes == NONE)
        return false;
    Slice text = text_at(next, bytes);
    if (slice_starts(text_at(line, proposal->bytes), "--- "))
        return is_name_line(text, "+++");
    Landmark landmark = landmark_of(text);
    return landmark == LANDMARK_DETAIL || landmark == LANDMARK_HUNK || slice_starts(text, "--- ") ||
           (text.len == 0 && slice_starts(text_at(line, proposal->bytes), "==== "));
}
