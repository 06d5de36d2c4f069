#include "mail/phrases.h"

#include "review/page.h"

/* "line 9" or "lines 9-10", and then `end`. */
static bool read_lines(Slice text, const char *end, NoteRange *range) {
    size_t first = 0;
    size_t last = 0;
    bool is_one = slice_skip(&text, "line ");
    bool ok = (is_one || slice_skip(&text, "lines ")) &&
              slice_take_number(&text, UINT32_MAX, &first) &&
              (is_one || (slice_skip(&text, "-") && slice_take_number(&text, UINT32_MAX, &last))) &&
              slice_is(text, end);
    *range = range_of_lines(first, is_one ? first : last);
    return ok;
}

static bool names_lines(Slice line, NoteRange *range) {
    return (slice_skip(&line, "On old ") || slice_skip(&line, "On ")) &&
           read_lines(line, ":", range);
}

static bool names_words(Slice line, Slice *words) {
    *words = line;
    return slice_skip(words, "On \"") && slice_chop(words, "\":") && words->len > 0;
}

static bool opens_suggestion(Slice line, NoteRange *range) {
    return slice_skip(&line, SAYS_REMOVAL)
               ? read_lines(line, ".", range)
               : slice_skip(&line, SAYS_SUGGESTION) && read_lines(line, ":", range);
}

Slice phrases_take_note(Slice *text) {
    *text = slice_from(*text, slice_span(*text, " \t\n"));
    Slice rest = *text;
    Slice words;
    NoteRange range;
    bool has_suggested = opens_suggestion(slice_cut(&rest, '\n'), &range);
    for (bool follows_blank = false; rest.len > 0;) {
        Slice after = rest;
        Slice line = slice_cut(&after, '\n');
        if (has_suggested
                ? line.len > 0 && !slice_starts(line, CODE_INDENT)
                : follows_blank && (names_lines(line, &range) || names_words(line, &words)))
            break;
        has_suggested |= opens_suggestion(line, &range);
        follows_blank = line.len == 0;
        rest = after;
    }
    Slice note = slice_head(*text, text->len - rest.len);
    *text = rest;
    return note;
}

/* A note stands under its last line, and the mail must show all of them. */
static bool fits(const Page *page, const NoteDraft *draft, NoteRange range) {
    Slice quote;
    return range.end_line == draft->range.end_line && page_quote(page, &range, &quote);
}

static void read_focus(const Page *page, NoteDraft *draft) {
    Slice rest = draft->text;
    Slice line = slice_cut(&rest, '\n');
    Slice words;
    NoteRange range;
    size_t index = page_find(page, draft->range.line);
    if (slice_trim(rest).len == 0 || index == NONE)
        return;
    if (names_words(line, &words)) {
        Slice code = page->lines.at[index].text;
        size_t at = slice_find(code, words);
        if (at == NONE || slice_find(slice_from(code, at + 1), words) != NONE)
            return;
        at += page_margin(page, index);
        range = (NoteRange){draft->range.line, at, draft->range.line, at + words.len};
    } else if (!names_lines(line, &range) || !fits(page, draft, range)) {
        return;
    }
    draft->range = range;
    draft->text = rest;
}

static void read_suggestion(const Page *page, NoteDraft *draft, Buffer *code) {
    for (Slice rest = draft->text; rest.len > 0;) {
        size_t start = draft->text.len - rest.len;
        Slice phrase = slice_cut(&rest, '\n');
        NoteRange range;
        if (!opens_suggestion(phrase, &range) || !fits(page, draft, range))
            continue;
        slice_skip(&rest, "\n");
        while (slice_chop(&rest, "\n")) {
        }
        /* A mailer may have turned the tabs into spaces, and that is no reason to remove lines. */
        if (slice_starts(phrase, SAYS_REMOVAL) != (rest.len == 0))
            return;
        while (rest.len > 0) {
            Slice line = slice_cut(&rest, '\n');
            slice_skip(&line, CODE_INDENT);
            buffer_add(code, line);
            buffer_add_byte(code, '\n');
        }
        draft->text.len = start;
        draft->range = range;
        draft->suggests = true;
        draft->suggestion = buffer_slice(code);
    }
}

static void read_verdict(NoteDraft *draft) {
    Slice rest = draft->text;
    Slice line = slice_cut(&rest, '\n');
    draft->verdict = slice_is(line, SAYS_APPROVAL)  ? VERDICT_APPROVE
                     : slice_is(line, SAYS_REQUEST) ? VERDICT_REQUEST_CHANGES
                                                    : VERDICT_COMMENT;
    draft->text = draft->verdict == VERDICT_COMMENT ? draft->text : rest;
}

bool phrases_read(NoteDraft *draft, Buffer *code) {
    Page page = {0};
    bool ok = draft->subject != ON_CODE || page_read(&page, draft->version);
    if (draft->subject == ON_REVIEW)
        read_verdict(draft);
    if (ok && draft->subject == ON_CODE && draft->side == SIDE_NEW)
        read_suggestion(&page, draft, code);
    if (ok && draft->subject == ON_CODE && !draft->suggests)
        read_focus(&page, draft);
    draft->text = slice_trim(draft->text);
    page_free(&page);
    return ok && !code->failed;
}
