#include "patch/parser.h"

#include "base/limits.h"
#include "base/utf8.h"
#include "patch/combined.h"
#include "patch/hunk_header.h"
#include "patch/margin_search.h"
#include "patch/row_colours.h"

/* Mail strips the space that marks context when nothing, or a tab, follows it. */
static inline unsigned kind_by_marker(Slice text, uint8_t *markers) {
    int marker = text.len ? (unsigned char)text.ptr[0] : '\r';
    *markers = marker != '\t' && marker != '\r';
    return marker == '+'                                                          ? TW_ADD
           : marker == '-'                                                        ? TW_DEL
           : marker == ' ' || marker == '\t' || (marker == '\r' && text.len <= 2) ? TW_CONTEXT
                                                                                  : TW_META;
}

static inline bool counts_allow(const Parser *parser, unsigned kind) {
    return kind != TW_META && (kind == TW_ADD || parser->old_left > 0) &&
           (kind == TW_DEL || parser->new_left > 0);
}

static inline void give_row(Parser *parser, unsigned kind, uint8_t markers, Parsed *parsed) {
    parsed->kind = (uint8_t)kind;
    parsed->markers = markers;
    parsed->old_no = kind == TW_ADD ? 0 : parser->old_next;
    parsed->new_no = kind == TW_DEL ? 0 : parser->new_next;
    parser->last_kind = (uint8_t)kind;
}

static inline void take_counted_row(Parser *parser, unsigned kind, uint8_t markers,
                                    Parsed *parsed) {
    give_row(parser, kind, markers, parsed);
    parser_repeat(parser, kind, 1);
}

static void take_surplus_row(Parser *parser, unsigned kind, uint8_t markers, Parsed *parsed) {
    give_row(parser, kind, markers, parsed);
    bool in_old = kind != TW_ADD;
    bool in_new = kind != TW_DEL;
    parser->old_left -= in_old && parser->old_left > 0;
    parser->new_left -= in_new && parser->new_left > 0;
    parser->old_next += in_old && parser->old_next > 0;
    parser->new_next += in_new && parser->new_next > 0;
    if (parser->fault == FAULT_NONE)
        parser->fault = FAULT_LONG;
}

/* Two dashes may start a header, a signature or a mail's next part. A log with a graph comes
 * straight from a program, which counts right. */
static Doubt doubt_about_row(const Parser *parser, Slice text, unsigned kind, bool has_marker) {
    bool has_dashes = slice_starts(text, "--");
    if (parser->margin.is_graph)
        return DOUBT_NONE;
    if (counts_allow(parser, kind))
        return has_dashes ? DOUBT_COUNTED_ROW : DOUBT_NONE;
    return parser->fault == FAULT_NONE || has_dashes || !has_marker ? DOUBT_SURPLUS_ROW
                                                                    : DOUBT_NONE;
}

static Doubt try_row(Parser *parser, Slice text, Rulings rulings, Parsed *parsed) {
    uint8_t markers;
    unsigned kind = kind_by_marker(text, &markers);
    if (kind == TW_META)
        return DOUBT_NONE;
    Doubt doubt = doubt_about_row(parser, text, kind, markers);
    if (doubt & rulings.open)
        return doubt;
    bool overruled = doubt & rulings.upheld;
    if (counts_allow(parser, kind)) {
        if (!overruled)
            take_counted_row(parser, kind, markers, parsed);
    } else if (doubt ? overruled : parser->fault != FAULT_NONE) {
        take_surplus_row(parser, kind, markers, parsed);
    }
    return DOUBT_NONE;
}

static Doubt try_merge_row(Parser *parser, Slice text, Rulings rulings, Parsed *parsed) {
    if (!parser_in_hunk(parser) || !combined_take_row(parser, text, parsed)) {
        if (parser->margin.is_graph || !combined_may_be_row(parser, text))
            return DOUBT_NONE;
        if (!(rulings.upheld & DOUBT_SURPLUS_ROW))
            return (Doubt)(rulings.open & DOUBT_SURPLUS_ROW);
        combined_take_surplus_row(parser, text, parsed);
    }
    parser->last_kind = parsed->kind;
    return DOUBT_NONE;
}

/* Under --graph, git 2.39's `log -L` writes the no-newline marker without the margin. */
static size_t row_margin(const Parser *parser, Slice line) {
    if (parser->margin.width == 0 || slice_starts(line, "\\ No newline at end of file"))
        return 0;
    return margin_length(&parser->margin, line);
}

/* Takes a row of the open hunk, or the marker after one. Any other line is left as TW_META. */
static Doubt try_hunk_line(Parser *parser, Slice line, Rulings rulings, Parsed *parsed) {
    size_t margin = row_margin(parser, line);
    if (margin == NONE)
        return DOUBT_NONE;
    Slice text = slice_from(line, sgr_skip(line, margin));
    parsed->margin_len = (uint32_t)margin;
    if (slice_starts(text, "\\ ") && kind_is_code(parser->last_kind))
        parser->last_kind = parsed->kind = TW_NO_NEWLINE;
    else if (parser->parents == 1)
        return try_row(parser, text, rulings, parsed);
    else
        return try_merge_row(parser, text, rulings, parsed);
    return DOUBT_NONE;
}

bool parser_marks_omission(Slice text) {
    text = slice_trim(text);
    text = slice_from(text, slice_span(text, "[<("));
    while (text.len > 0 && slice_span(slice_from(text, text.len - 1), "]>)") > 0)
        text.len--;
    text = slice_trim(text);
    return slice_is(text, "...") || slice_is(text, "..") || slice_is(text, "\xE2\x80\xA6") ||
           slice_index_in(text, "snip|SNIP|snipped|cut|trimmed", '|') != NONE;
}

/* Takes a reply's own text, or a quoted line that a mailer wrapped. The quote may go on after. */
static bool take_aside(Parser *parser, const MarginFit *fit, Slice text, Parsed *parsed) {
    bool interrupts = parser->margin.is_quote && fit->landmark == LANDMARK_NONE &&
                      (parser_in_hunk(parser) || parser->fault == FAULT_PART_QUOTED) &&
                      !slice_starts(text, "--");
    if (!fit->is_reply && !interrupts)
        return false;
    parsed->is_aside = true;
    if (parser_in_hunk(parser) && parser->parents == 1 && parser_marks_omission(text)) {
        parser->old_next = parser->new_next = parser->old_left = parser->new_left = 0;
        parser->fault = FAULT_PART_QUOTED;
    }
    return true;
}

static void close_hunk(Parser *parser, Parsed *parsed) {
    parsed->fault = (uint8_t)parser_fault(parser);
    parsed->follows_cut = parser_is_owed_lines(parser);
    parser->old_left = parser->new_left = 0;
    parser->fault = FAULT_NONE;
    parser->last_kind = TW_META;
    parser->hunk_open = false;
}

static void open_hunk(Parser *parser, const HunkHeader *header, Slice coloured, Parsed *parsed) {
    parsed->kind = parser->last_kind = TW_HUNK;
    parser->hunks++;
    parser->hunk_open = true;
    parser->old_next = header->old_first;
    parser->second_next = header->second_first;
    parser->new_next = header->new_first;
    parser->old_left = header->old_count;
    parser->new_left = header->new_count;
    parser->parents = (uint8_t)header->parents;
    parser->fault = header->new_first == 0 ? FAULT_NO_COUNTS : FAULT_NONE;
    parser->crlf = slice_chop(&coloured, "\r");
    parser->painter = (uint8_t)painter_of_hunk(coloured);
}

/* A message may hold a semantic patch, whose "@@" lines are followed by + and - too. */
static bool may_start_bare_hunk(const Setting *setting, Slice text) {
    bool is_loose = medium_is_undecided(setting->medium) || setting->medium == MEDIUM_PATCH;
    return hunk_header_is_bare(text) &&
           (setting_in_file(setting) ||
            (is_loose && !setting->has_index && !slice_starts(text, "@@ -")));
}

/* Until a diff has been found, even "--- " or "@@ " may be a --line-prefix. */
static bool may_hide_margin(const Setting *setting, Slice line, const MarginFit *fit) {
    if (fit->landmark == LANDMARK_NONE)
        return line.len > 0 && !setting_in_other_diff(setting);
    return medium_is_undecided(setting->medium) && fit->bytes == 0;
}

static Doubt try_text(Parser *parser, Slice line, Rulings rulings, Parsed *parsed) {
    size_t bom = slice_skip(&line, UTF8_BOM) ? strlen(UTF8_BOM) : 0;
    Setting setting = parser->setting;
    if (parser->hunk_open && parser_is_owed_lines(parser) && !parser->margin.is_quote)
        setting_take_cut(&setting);
    MarginFit fit = margin_follow(&parser->margin, &setting, line);
    MarginFit proposal;
    if (may_hide_margin(&setting, line, &fit) && ((rulings.open | rulings.upheld) & DOUBT_MARGIN) &&
        margin_propose(&parser->margin, &parser->setting, line, &proposal)) {
        if (rulings.open & DOUBT_MARGIN)
            return DOUBT_MARGIN;
        fit = proposal;
    }
    Slice text = slice_from(line, sgr_skip(line, fit.bytes));
    HunkHeader header;
    bool is_hunk = fit.landmark == LANDMARK_HUNK && hunk_header_read(text, &header);
    if (fit.landmark == LANDMARK_HUNK && !is_hunk && may_start_bare_hunk(&parser->setting, text)) {
        if (rulings.open & DOUBT_BARE_HUNK)
            return DOUBT_BARE_HUNK;
        is_hunk = rulings.upheld & DOUBT_BARE_HUNK;
        header = (HunkHeader){.parents = 1};
    }
    parsed->too_many_parents = is_hunk && header.parents > LIMIT_PARENTS;
    if (fit.landmark == LANDMARK_HUNK && (!is_hunk || parsed->too_many_parents))
        fit.landmark = LANDMARK_NONE;
    parsed->margin_len = (uint32_t)(bom + fit.bytes);
    if (parser->margin.is_quote && take_aside(parser, &fit, text, parsed))
        return DOUBT_NONE;
    if (parser->hunk_open)
        close_hunk(parser, parsed);
    parsed->landmark = (uint8_t)fit.landmark;
    parser->margin = fit.margin;
    parser->setting = setting;
    setting_take(&parser->setting, text, fit.landmark, fit.margin.width > 0);
    if (fit.landmark == LANDMARK_HUNK)
        open_hunk(parser, &header, slice_from(line, fit.bytes), parsed);
    else
        parser->conflict = CONFLICT_NONE;
    if (fit.landmark == LANDMARK_FILE)
        parser->old_next = parser->new_next = 1;
    return DOUBT_NONE;
}

__attribute__((noinline)) static Doubt try_any_line(Parser *parser, Slice line, Rulings rulings,
                                                    Parsed *parsed) {
    if (parser->hunk_open) {
        Doubt doubt = try_hunk_line(parser, line, rulings, parsed);
        if (doubt || parsed->kind != TW_META)
            return doubt;
        parsed->margin_len = 0;
    } else if (parser->setting.zone == ZONE_MESSAGE && parser->margin.width == 0 &&
               (line.len == 0 || line.ptr[0] == ' ')) {
        return DOUBT_NONE; /* a log's message, which can change nothing */
    }
    if (parser->hunk_open || parser->margin.width > 0) {
        parsed->is_aside = parser->hunk_open;
        if (is_diagnostic(line) &&
            (parser->margin.prefix == 0 || margin_length(&parser->margin, line) == NONE))
            return DOUBT_NONE;
        parsed->is_aside = false;
    }
    return try_text(parser, line, rulings, parsed);
}

/* Nine lines in ten are ordinary code, at most after git's red or green, so that comes first. */
Doubt parser_try(Parser *parser, Slice line, Rulings rulings, Parsed *parsed) {
    *parsed = (Parsed){.kind = TW_META};
    size_t colour =
        line.len > 5 && slice_starts(line, "\033[3") && line.ptr[4] == 'm' && is_digit(line.ptr[3])
            ? 5
            : 0;
    Slice text = slice_from(line, colour);
    uint8_t markers;
    unsigned kind = kind_by_marker(text, &markers);
    if (parser->parents != 1 || parser->margin.width > 0 || !counts_allow(parser, kind) ||
        (kind == TW_DEL && slice_starts(text, "--")))
        return try_any_line(parser, slice_head(line, PARSER_LINE_HEAD), rulings, parsed);
    take_counted_row(parser, kind, markers, parsed);
    return DOUBT_NONE;
}
