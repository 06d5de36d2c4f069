#include "patch/lookahead.h"

#include "base/git_objects.h"
#include "base/utf8.h"
#include "patch/commit.h"
#include "patch/hunk_header.h"
#include "patch/margin_search.h"
#include "patch/row_colours.h"

/* Each doubtful line may look this far, which keeps the whole linear. */
enum { MOST_LINES = 64 };
/* A copy reads on from the same place. */
typedef struct {
    const Parser *parser;
    Lookahead rest;
    size_t lines;
    bool *ran_out; /* set if a line was wanted that may yet come */
} Scout;

static bool next_whole_line(Scout *scout, Slice *line) {
    *line = SLICE("");
    if (scout->lines++ >= MOST_LINES)
        return false;
    if (!scout->rest.is_final && slice_find_byte(scout->rest.bytes, '\n') == NONE) {
        *scout->ran_out = true;
        return false;
    }
    if (scout->rest.bytes.len == 0)
        return false;
    *line = slice_cut(&scout->rest.bytes, '\n');
    return true;
}

static Slice text_after(Slice line, size_t margin) {
    line = slice_from(line, sgr_skip(line, margin));
    slice_chop(&line, "\r");
    slice_chop(&line, "\033[m"); /* gh colours even a mail's signature */
    return line;
}

/* The next line without margin, outer colours or CR. False if there is none behind the margin. */
static bool next_text(Scout *scout, Slice *text) {
    if (!next_whole_line(scout, text))
        return false;
    size_t margin = margin_length(&scout->parser->margin, *text);
    *text = margin == NONE ? SLICE("") : text_after(*text, margin);
    return margin != NONE;
}

static bool is_change(Slice text) {
    return slice_starts(text, "+") || slice_starts(text, "-");
}

static bool has_marker(Slice text) {
    return is_change(text) || slice_starts(text, " ") || slice_starts(text, "\\ ");
}

static bool may_be_row(Slice text) {
    return has_marker(text) || text.len == 0 || text.ptr[0] == '\t';
}

static bool is_signature(Slice text) {
    if (!slice_skip(&text, "--"))
        return false;
    text = slice_from(text, slice_span(text, " "));
    return slice_trim(slice_from(text, sgr_skip(text, 0))).len == 0;
}

static bool is_bullet(Slice text) {
    return slice_skip(&text, "- ") && text.len > 0 && !is_blank(text.ptr[0]);
}

static bool is_part_boundary(Slice text, Slice next) {
    return text.len > strlen("----") && text.ptr[2] != ' ' &&
           (slice_starts(next, "Content-") || (slice_ends(text, "--") && !has_marker(next)));
}

static Slice name_in(Slice name_line) {
    name_line = slice_from(name_line, strlen("--- "));
    return slice_cut(&name_line, '\t');
}

static bool name_one_file(Slice old_line, Slice new_line) {
    Slice old_name = name_in(old_line);
    Slice new_name = name_in(new_line);
    return slice_is(old_name, "/dev/null") || slice_is(new_name, "/dev/null") ||
           (slice_find_byte(old_name, '/') != NONE &&
            slice_equal(slice_basename(old_name), slice_basename(new_name)));
}

/* A hunk that is one line short has room for exactly a header's two, and a valid one may end by
 * changing "-- a" to "++ b". It is valid unless it cannot go on with the hunk that follows. */
static bool is_next_header(const Parser *parser, Slice old_line, Slice new_line, Slice hunk) {
    HunkHeader header;
    if (!hunk_header_read(hunk, &header))
        return hunk_header_is_bare(hunk);
    if (parser->old_left != 1 || parser->new_left != 1 || header.old_first <= parser->old_next)
        return true;
    return !parser->setting.has_index && parser->last_kind != TW_HUNK &&
           name_one_file(old_line, new_line);
}

/* For a line that starts with two dashes, in a hunk that has room for it. */
static bool hunk_has_ended(Scout scout, Slice text) {
    const Parser *parser = scout.parser;
    bool in_mail = setting_in_mail(&parser->setting);
    bool is_last = parser->old_left == 1 && parser->new_left == 0;
    Slice next;
    Slice third;
    if (is_name_line(text, "---"))
        return next_text(&scout, &next) && is_name_line(next, "+++") && next_text(&scout, &third) &&
               is_next_header(parser, text, next, third);
    if (is_signature(text) && is_last)
        return in_mail && next_text(&scout, &next) && next.len > 0 && is_digit(next.ptr[0]);
    if (is_signature(text))
        return next_text(&scout, &next) && !may_be_row(next) && !is_diagnostic(next) &&
               landmark_of(next) == LANDMARK_NONE;
    return in_mail && !is_last && next_text(&scout, &next) && slice_starts(next, "Content-");
}

/* For a line that starts with two dashes, in a hunk that has no room for it. */
static bool dashes_are_a_row(Scout scout, Slice text) {
    bool is_damaged = scout.parser->fault != FAULT_NONE;
    if (is_signature(text) && (!is_damaged || setting_in_mail(&scout.parser->setting)))
        return false;
    Slice next;
    next_text(&scout, &next);
    if (is_name_line(text, "---") && is_name_line(next, "+++"))
        return is_damaged && next_text(&scout, &next) && has_marker(next);
    if (is_signature(text) || slice_span(text, "-") == text.len)
        return is_damaged ? has_marker(next) : is_change(next);
    if (is_name_line(text, "---"))
        return is_damaged || is_change(next);
    return !is_part_boundary(text, next);
}

/* After a blank or unmarked `line`: whether rows follow, rather than a list in someone's prose.
 * Indented lines alone could be statistics. */
static bool rows_resume(Scout scout, Slice line) {
    bool saw_context = false;
    bool saw_bullet = false;
    Slice text;
    while (next_text(&scout, &text) && may_be_row(text)) {
        if (slice_starts(text, "--") && !dashes_are_a_row(scout, text))
            break;
        if (is_change(text) && !is_bullet(text))
            return true;
        saw_bullet |= is_bullet(text);
        saw_context |= !saw_bullet && slice_starts(text, " ") && slice_trim(text).len > 0;
    }
    return saw_context &&
           (scout.parser->fault != FAULT_NONE || has_marker(line) || slice_starts(text, "@@"));
}

/* In a custom log format, the next message directly follows a hunk and may start with any marker.
 * git sets it off by a blank line, before it or before the diff after it. */
static bool opens_message(Scout scout, Slice text) {
    const Setting *setting = &scout.parser->setting;
    bool in_log = setting->medium == MEDIUM_CUSTOM_LOG;
    if (scout.parser->fault != FAULT_NONE || !setting->has_index ||
        !(in_log || (setting->medium == MEDIUM_PATCH && is_bullet(text))))
        return false;
    char plain[GIT_LONGEST_ID];
    if (commit_is_oneline(colour_strip_head(slice_from(text, 2), plain, sizeof plain)))
        return true; /* after the mark of --boundary or --cherry-mark */
    bool starts_blank = text.len == 0;
    bool adds = false;
    bool removes = false;
    bool in_rows = true;
    do {
        in_rows &= has_marker(text) || (starts_blank && scout.lines == 0);
        adds |= in_rows && slice_starts(text, "+");
        removes |= in_rows && slice_starts(text, "-") && !slice_is(text, "---");
        bool is_set_off = starts_blank || text.len == 0;
        if (!next_text(&scout, &text))
            return scout.lines > MOST_LINES && !in_rows && !(adds && removes);
        if (slice_starts(text, "diff --"))
            return is_set_off && !(adds && removes);
    } while (!slice_starts(text, "@@ "));
    return false;
}

static bool starts_margin(Scout scout, Slice line) {
    MarginFit proposal;
    Slice next;
    slice_skip(&line, UTF8_BOM);
    return margin_propose(&scout.parser->margin, &scout.parser->setting, line, &proposal) &&
           next_whole_line(&scout, &next) && margin_is_borne_out(&proposal, line, next);
}

static bool is_surplus_row(Scout scout, Slice line, size_t margin) {
    Slice text = text_after(line, margin);
    bool is_coloured = sgr_skip(line, margin) > margin;
    if (scout.parser->painter != PAINTER_NONE && !is_coloured && is_change(text))
        return false;
    bool looks_so = slice_starts(text, "--") ? dashes_are_a_row(scout, text)
                                             : (has_marker(text) && slice_trim(text).len > 0) ||
                                                   rows_resume(scout, text);
    return looks_so && !opens_message(scout, text) && !(margin > 0 && starts_margin(scout, line));
}

/* Under a file's header any row will do; elsewhere it takes a change. */
static bool rows_follow(Scout scout) {
    bool in_file = setting_in_file(&scout.parser->setting);
    for (Slice text; next_text(&scout, &text) && may_be_row(text);)
        if (in_file ? has_marker(text) : is_change(text))
            return true;
    return false;
}

Verdict lookahead_rule(const Parser *parser, Slice line, Doubt doubt, Lookahead lookahead) {
    bool ran_out = false;
    Scout scout = {parser, lookahead, 0, &ran_out};
    line = slice_head(line, PARSER_LINE_HEAD);
    size_t margin = margin_length(&parser->margin, line);
    bool upheld = doubt == DOUBT_MARGIN        ? starts_margin(scout, line)
                  : doubt == DOUBT_BARE_HUNK   ? rows_follow(scout)
                  : doubt == DOUBT_SURPLUS_ROW ? is_surplus_row(scout, line, margin)
                                               : hunk_has_ended(scout, text_after(line, margin));
    return ran_out ? VERDICT_AWAITS_INPUT : upheld ? VERDICT_UPHELD : VERDICT_DISMISSED;
}
