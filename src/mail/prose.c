#include "mail/prose.h"

#include "base/glyph.h"
#include "mail/phrases.h"
#include "patch/landmark.h"

enum { WRAP_COLUMNS = 72, LONGEST_UNWRAPPED = 78 };

static void add_line(const char *indent, Slice line, Buffer *out) {
    bool is_ambiguous = slice_starts(line, ">") || slice_starts(line, "--") ||
                        slice_starts(line, "From ") || landmark_of(line) != LANDMARK_NONE;
    buffer_add_text(out, line.len == 0 ? "" : !indent[0] && is_ambiguous ? " " : indent);
    glyph_add_safe(out, line, "\t");
    buffer_add_byte(out, '\n');
}

/* The words that fit on one line, or else the first. */
static Slice take_row(Slice *rest, size_t columns) {
    size_t len = 0;
    for (size_t width = 0; len < rest->len;) {
        size_t blanks = slice_span(slice_from(*rest, len), " ");
        Slice after = slice_from(*rest, len + blanks);
        Slice word = slice_cut(&after, ' ');
        width += blanks + glyph_width(word);
        if (len > 0 && width > columns)
            break;
        len += blanks + word.len;
    }
    Slice row = slice_head(*rest, len);
    *rest = slice_trim(slice_from(*rest, len));
    return row;
}

/* Such as "Reviewed-by: ...", which tools look for on one line. */
static bool is_trailer(Slice line) {
    Slice word = slice_cut(&line, ' ');
    return slice_ends(word, "-by:") ||
           slice_index_in(word, "Fixes:|Link:|Closes:|Cc:", '|') != NONE;
}

/* Code, whether indented or fenced, keeps its lines. */
static void add_text(const char *indent, Slice text, Buffer *out) {
    if (slice_trim(text).len == 0)
        return;
    text = slice_from(text, slice_span(text, "\r\n"));
    for (bool in_fence = false; slice_trim(text).len > 0;) {
        Slice line = slice_cut(&text, '\n');
        slice_chop(&line, "\r");
        in_fence ^= slice_starts(line, "```");
        if (glyph_width(line) <= LONGEST_UNWRAPPED || in_fence || is_blank(line.ptr[0]) ||
            is_trailer(line))
            add_line(indent, line, out);
        else
            while (line.len > 0)
                add_line(indent, take_row(&line, WRAP_COLUMNS - strlen(indent)), out);
    }
    buffer_add_byte(out, '\n');
}

static void add_code(Slice code, Buffer *out) {
    while (code.len > 0) {
        buffer_add_text(out, CODE_INDENT); /* even on an empty line, which may be the last */
        glyph_add_safe(out, slice_cut(&code, '\n'), "\t");
        buffer_add_byte(out, '\n');
    }
    buffer_add_byte(out, '\n');
}

static void add_said(const Note *said, Slice sender, Buffer *out) {
    bool is_own = !said->author[0] || slice_is(sender, said->author);
    const char *indent = is_own ? "" : "  ";
    if (!is_own) {
        buffer_add_byte(out, '[');
        glyph_add_safe(out, slice_of(said->author), "");
        buffer_add_text(out, "]\n");
    }
    if (said->subject == ON_REVIEW && !said->parent && said->verdict != VERDICT_COMMENT)
        add_text(indent,
                 said->verdict == VERDICT_APPROVE ? SLICE(SAYS_APPROVAL) : SLICE(SAYS_REQUEST),
                 out);
    add_text(indent, buffer_slice(&said->text), out);
}

static void add_lines(NoteRange range, Buffer *out) {
    if (range.end_line > range.line)
        buffer_printf(out, "lines %zu-%zu", range.line, range.end_line);
    else
        buffer_printf(out, "line %zu", range.line);
}

static void add_suggestion(const Mention *mention, Buffer *out) {
    Slice code = buffer_slice(&mention->note->suggestion);
    buffer_add_text(out, code.len ? SAYS_SUGGESTION : SAYS_REMOVAL);
    add_lines(mention->range, out);
    buffer_add_text(out, code.len ? ":\n\n" : ".\n\n");
    if (code.len)
        add_code(code, out);
}

/* Says what the note is on, when that is not simply the line above it. */
static void add_focus(const Mention *mention, Buffer *out) {
    const Note *note = mention->note;
    if (!note->whole) {
        buffer_add_text(out, "On \"");
        glyph_add_safe(out, buffer_slice(&note->quote), "");
        buffer_add_text(out, "\":\n");
    } else if (note->subject == ON_CODE && !note->suggests &&
               mention->range.end_line > mention->range.line) {
        buffer_add_text(out, note->side == SIDE_OLD ? "On old " : "On ");
        add_lines(mention->range, out);
        buffer_add_text(out, ":\n");
    }
}

/* What the patch does not show cannot be quoted from it, so the note brings its own. */
static void add_absent(const Mention *mention, Buffer *out) {
    const Note *note = mention->note;
    buffer_add_text(out, "On ");
    glyph_add_safe(out, note_has_file(note) ? slice_of(note_path_now(note)) : SLICE("a message"),
                   "");
    if (note->subject == ON_FILE) {
        buffer_add_text(out, ":\n");
        return;
    }
    if (note->subject == ON_CODE)
        buffer_printf(out, ":%zu", mention->range.line);
    buffer_add_text(out, mention->has_changed ? ", which has changed since:\n\n"
                                              : ", which this mail does not show:\n\n");
    add_code(buffer_slice(&note->quote), out);
}

void prose_add(const Mention *mention, Slice sender, Buffer *out) {
    const Note *note = mention->note;
    if (mention_is_shown(mention))
        add_focus(mention, out);
    else if (note->subject != ON_REVIEW && (note->subject != ON_FILE || mention->file == NONE))
        add_absent(mention, out);
    add_said(note, sender, out);
    if (note->suggests)
        add_suggestion(mention, out);
    for (size_t i = 0; i < note->replies.len; i++)
        add_said(&note->replies.at[i], sender, out);
}

bool prose_looks_like_cut(Slice prose) {
    while (prose.len > 0)
        if (parser_marks_omission(slice_cut(&prose, '\n')))
            return true;
    return false;
}
