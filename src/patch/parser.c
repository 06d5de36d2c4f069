#include "patch/parser.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "patch/colour.h"
#include "patch/commit.h"
#include "patch/margin.h"

/* Leaves room to count on from it without overflow. */
#define LARGEST_NUMBER (UINT32_MAX / 2)

bool is_diagnostic(Slice line) {
    line = slice_from(line, sgr_skip(line, 0));
    return slice_starts(line, "warning: ") || slice_starts(line, "error: ") ||
           slice_starts(line, "fatal: ") || slice_starts(line, "hint: ");
}

/* Reads "START[,COUNT]". An empty range names the line before it. */
static bool take_range(Slice *text, uint32_t *next, size_t *count) {
    size_t start;
    *count = 1;
    if (!slice_take_number(text, LARGEST_NUMBER, &start) ||
        (slice_skip(text, ",") && !slice_take_number(text, LARGEST_NUMBER, count)))
        return false;
    *next = (uint32_t)(*count == 0 || start == 0 ? start + 1 : start);
    return true;
}

static bool start_hunk(Parser *parser, Slice text, Parsed *parsed) {
    size_t signs = slice_span(text, "@");
    Parser hunk = {
        .hunks = parser->hunks + 1, .graph_width = parser->graph_width, .in_mail = parser->in_mail};
    Slice rest = slice_from(text, signs);
    size_t count;
    size_t old_total = 0;
    for (size_t parent = 0; parent + 1 < signs; parent++) {
        uint32_t other;
        uint32_t *next = parent == 0 ? &hunk.old_next : parent == 1 ? &hunk.second_next : &other;
        if (!slice_skip(&rest, " -") || !take_range(&rest, next, &count))
            return false;
        old_total += count;
    }
    if (signs < 2 || old_total > LARGEST_NUMBER || !slice_skip(&rest, " +") ||
        !take_range(&rest, &hunk.new_next, &count) || !slice_skip(&rest, " @@"))
        return false;
    parsed->too_many_parents = signs - 1 > LIMIT_PARENTS;
    if (parsed->too_many_parents)
        return false;
    rest = slice_from(rest, slice_span(rest, "@"));
    hunk.old_left = (uint32_t)old_total;
    hunk.new_left = (uint32_t)count;
    hunk.parents = (uint8_t)(signs - 1);
    hunk.crlf = slice_chop(&rest, "\r");
    hunk.reset_len = slice_ends(rest, "\033[m") || slice_starts(rest, "\033[m")     ? 3
                     : slice_ends(rest, "\033[0m") || slice_starts(rest, "\033[0m") ? 4
                                                                                    : 0;
    hunk.conflict = parser->conflict;
    *parser = hunk;
    return true;
}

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

/* A removed line is in the parents marked '-'. Any other is in the result, and in the parents
 * marked with a space. */
static bool take_combined(Parser *parser, Slice text, Parsed *parsed) {
    Slice markers = slice_head(text, slice_span(slice_head(text, parser->parents), "+- "));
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

static inline bool take_code(Parser *parser, Slice text, Parsed *parsed) {
    int marker = text.len ? (unsigned char)text.ptr[0] : '\r';
    /* Mail strips the space that marks context when nothing, or a tab, follows it. */
    bool unmarked = marker == '\t' || (marker == '\r' && text.len <= 2);
    bool in_old = marker == '-' || marker == ' ' || unmarked;
    bool in_new = marker == '+' || marker == ' ' || unmarked;
    if ((!in_old && !in_new) || (in_old && parser->old_left == 0) ||
        (in_new && parser->new_left == 0))
        return false;
    parsed->kind = !in_new ? TW_DEL : !in_old ? TW_ADD : TW_CONTEXT;
    parsed->markers = !unmarked;
    parsed->old_no = in_old ? parser->old_next : 0;
    parsed->new_no = in_new ? parser->new_next : 0;
    parser_repeat(parser, parsed->kind, 1);
    return true;
}

/* Takes a line of the open hunk, or the marker after its last line. */
static inline bool continue_hunk(Parser *parser, Slice line, Parsed *parsed) {
    size_t margin = parser->graph_width ? margin_length(line, parser->graph_width) : 0;
    if (margin == NONE)
        return false;
    Slice text = slice_from(line, sgr_skip(line, margin));
    parsed->margin_len = (uint32_t)margin;
    if (parser->after_code && slice_starts(text, "\\ ")) {
        parsed->kind = TW_NO_NEWLINE;
        parser->after_code = false;
        return true;
    }
    if (!parser_in_hunk(parser) || !(parser->parents > 1 ? take_combined(parser, text, parsed)
                                                         : take_code(parser, text, parsed)))
        return false;
    parser->after_code = true;
    return true;
}

static size_t follow_margin(Parser *parser, Slice line) {
    if (slice_starts(line, "From ") && commit_opened_by(line) == COMMIT_MAIL)
        parser->in_mail = true;
    else if (slice_starts(line, "* commit "))
        parser->in_mail = false;
    if (parser->in_mail)
        parser->graph_width = 0;
    return parser->in_mail ? 0 : margin_follow(line, &parser->graph_width);
}

__attribute__((noinline)) static void take_any_line(Parser *parser, Slice line, Parsed *parsed) {
    if ((parser_in_hunk(parser) || parser->after_code) && continue_hunk(parser, line, parsed))
        return;
    parsed->margin_len = 0;
    if (is_diagnostic(line))
        return;
    parsed->follows_cut = parser_is_owed_lines(parser);
    parser->old_left = parser->new_left = 0;
    parser->after_code = false;
    size_t bom = slice_starts(line, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    parsed->margin_len = (uint32_t)(bom + follow_margin(parser, slice_from(line, bom)));
    Slice text = slice_from(line, sgr_skip(line, parsed->margin_len));
    if (slice_starts(text, "@@") && start_hunk(parser, text, parsed))
        parsed->kind = TW_HUNK;
    else
        parser->conflict = CONFLICT_NONE;
}

/* Nine lines in ten are ordinary code, at most after git's red or green, so that comes first. */
void parser_step(Parser *parser, Slice line, Parsed *parsed) {
    *parsed = (Parsed){.kind = TW_META};
    size_t colour =
        line.len > 5 && slice_starts(line, "\033[3") && line.ptr[4] == 'm' && is_digit(line.ptr[3])
            ? 5
            : 0;
    if (parser->parents == 1 && parser->graph_width == 0 &&
        take_code(parser, slice_from(line, colour), parsed))
        parser->after_code = true;
    else
        take_any_line(parser, slice_head(line, PARSER_LINE_HEAD), parsed);
}
