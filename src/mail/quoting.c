#include "mail/quoting.h"

#include "base/glyph.h"
#include "base/utf8.h"
#include "mail/prose.h"

enum {
    ROWS_ABOVE = 3,
    /* A change that starts within so many rows is quoted from its start, removed lines and all. */
    CHANGE_REACH = 12,
    /* To cut fewer rows would save nothing. */
    SHORTEST_CUT = 5,
};

typedef struct {
    Series *series;
    Reader *reader;
    const Mention *next, *end; /* those that are still to be said */
    Slice sender;
    Buffer *out;
} Quoting;

static void add_quoted(Buffer *out, Slice margin, Slice text) {
    buffer_add_text(out, margin.len + text.len > 0 ? "> " : ">");
    glyph_add_safe(out, margin, "");
    glyph_add_safe(out, text, "\t");
    buffer_add_byte(out, '\n');
}

static void quote_line(const Quoting *quoting, size_t at) {
    const Line *line = reader_line(quoting->reader, at);
    Slice text = line->text;
    slice_chop(&text, "\r");
    bool lost_marker = line->is.kind == TW_CONTEXT && text.len == 0;
    add_quoted(quoting->out, line_margin(line), lost_marker ? SLICE(" ") : text);
}

static void end_paragraph(Buffer *out) {
    if (!slice_ends(buffer_slice(out), "\n\n"))
        buffer_add_byte(out, '\n');
}

static bool next_is_in(const Quoting *quoting, size_t file) {
    return quoting->next < quoting->end && quoting->next->file == file;
}

/* Says the notes of `file` that end before line `end`. */
static void say_up_to(Quoting *quoting, size_t file, size_t end) {
    for (; next_is_in(quoting, file) && quoting->next->rows.end <= end; quoting->next++) {
        end_paragraph(quoting->out);
        prose_add(quoting->next, quoting->sender, quoting->out);
    }
}

static void quote_message(Quoting *quoting, const Letter *letter) {
    for (size_t done = 0; next_is_in(quoting, NONE);) {
        Span rows = quoting->next->rows;
        size_t at = rows.start;
        while (at > letter->message.start && rows.start - at < ROWS_ABOVE &&
               slice_trim(series_text(quoting->series, letter, at - 1)).len > 0)
            at--;
        for (at = max_size(at, done); at < rows.end; at++)
            add_quoted(quoting->out, SLICE(""), series_text(quoting->series, letter, at));
        say_up_to(quoting, NONE, done = rows.end);
    }
}

static unsigned kind_at(const Quoting *quoting, size_t at) {
    return reader_line(quoting->reader, at)->is.kind;
}

/* The first row to quote for a note that starts at `row`. */
static size_t reach_back(const Quoting *quoting, const File *file, size_t row) {
    size_t start = row;
    while (start > file->body && row - start <= CHANGE_REACH &&
           kind_at(quoting, start) != TW_CONTEXT && kind_at(quoting, start - 1) != TW_CONTEXT &&
           kind_at(quoting, start - 1) != TW_HUNK)
        start--;
    start = row - start > CHANGE_REACH ? row : start;
    for (size_t i = 0;
         i < ROWS_ABOVE && start > file->body && kind_at(quoting, start - 1) != TW_HUNK; i++)
        start--;
    return start + (kind_at(quoting, start) == TW_NO_NEWLINE);
}

/* The rows that the next note needs, and those of any later note that are in or near them. */
static Span next_passage(const Quoting *quoting, size_t file) {
    const File *record = &quoting->series->document.outline.files.at[file];
    Span passage = {reach_back(quoting, record, quoting->next->rows.start),
                    quoting->next->rows.end};
    for (const Mention *later = quoting->next + 1; later < quoting->end && later->file == file;
         later++) {
        if (later->rows.start >= passage.end + SHORTEST_CUT + CHANGE_REACH + ROWS_ABOVE)
            continue;
        size_t start = reach_back(quoting, record, later->rows.start);
        if (start < passage.end + SHORTEST_CUT)
            passage = (Span){min_size(start, passage.start), later->rows.end};
    }
    return passage;
}

/* What git would put after the numbers of a hunk that began at `row`. */
static Slice find_heading(const Quoting *quoting, size_t row) {
    for (;; row--) {
        const Line *line = reader_line(quoting->reader, row - 1);
        Slice text = line_content(line);
        if (line->is.kind == TW_HUNK) {
            text = slice_from(text, strlen("@@"));
            return slice_trim(slice_from(slice_from(text, slice_find(text, SLICE("@@"))), 2));
        }
        if ((line->is.kind == TW_CONTEXT || line->is.kind == TW_DEL) &&
            slice_span(slice_head(text, 1),
                       "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$") > 0)
            return slice_trim(text);
    }
}

/* `rows` are in one hunk, and do not include its header. */
static void add_hunk_header(const Quoting *quoting, Span rows) {
    enum { LONGEST_HEADING = 80 };
    size_t old = 0;
    size_t new = 0;
    for (size_t at = rows.start; at < rows.end; at++) {
        unsigned kind = kind_at(quoting, at);
        old += kind == TW_CONTEXT || kind == TW_DEL;
        new += kind == TW_CONTEXT || kind == TW_ADD;
    }
    const Line *before = reader_line(quoting->reader, rows.start - 1);
    Buffer header = {0};
    buffer_printf(&header, "@@ -%zu,%zu +%zu,%zu @@", sub_size(before->old_next, old == 0), old,
                  sub_size(before->new_next, new == 0), new);
    Slice heading = find_heading(quoting, rows.start);
    buffer_add_repeat(&header, ' ', heading.len > 0);
    buffer_add(&header, slice_head(heading, utf8_offset(heading, LONGEST_HEADING)));
    add_quoted(quoting->out, line_margin(reader_line(quoting->reader, rows.start)),
               buffer_slice(&header));
    quoting->out->failed |= header.failed;
    buffer_free(&header);
}

/* A part ends with its hunk, or at a note after which a reader would no longer trust the numbers.
 */
static size_t end_of_part(const Quoting *quoting, size_t file, Span rows) {
    Buffer prose = {0};
    for (const Mention *mention = quoting->next;
         mention < quoting->end && mention->file == file && mention->rows.end < rows.end;
         mention++) {
        prose.len = 0;
        prose_add(mention, quoting->sender, &prose);
        if (prose_looks_like_cut(buffer_slice(&prose)))
            rows.end = mention->rows.end;
    }
    quoting->out->failed |= prose.failed;
    buffer_free(&prose);
    size_t end = rows.start + 1;
    while (end < rows.end && kind_at(quoting, end) != TW_HUNK)
        end++;
    return end;
}

/* Quotes at least one of `rows`, and gives the line after the last. */
static size_t quote_part(Quoting *quoting, size_t file, Span rows) {
    const File *record = &quoting->series->document.outline.files.at[file];
    rows.end = end_of_part(quoting, file, rows);
    rows.end += rows.end < record->end && kind_at(quoting, rows.end) == TW_NO_NEWLINE;
    add_hunk_header(quoting, rows);
    for (size_t at = rows.start; at < rows.end; at++) {
        quote_line(quoting, at);
        if (at + 1 == rows.end || kind_at(quoting, at + 1) != TW_NO_NEWLINE)
            say_up_to(quoting, file, at + 1);
    }
    return rows.end;
}

/* A merge's hunk cannot be counted anew from its marks alone, so it is quoted whole. */
static size_t quote_whole_hunk(Quoting *quoting, size_t file) {
    const File *record = &quoting->series->document.outline.files.at[file];
    size_t at = quoting->next->rows.end - 1;
    while (kind_at(quoting, at) != TW_HUNK)
        at--;
    do {
        quote_line(quoting, at++);
        say_up_to(quoting, file, at);
    } while (at < record->end && kind_at(quoting, at) != TW_HUNK);
    return at;
}

static void quote_file(Quoting *quoting, size_t file) {
    const File *record = &quoting->series->document.outline.files.at[file];
    for (size_t at = record->first; at < record->body; at++) {
        quote_line(quoting, at);
        if (slice_is(reader_line(quoting->reader, at)->text, "GIT binary patch"))
            break;
    }
    say_up_to(quoting, file, 0);
    for (size_t done = 0; next_is_in(quoting, file);) {
        if (record->flags & FILE_COMBINED) {
            done = quote_whole_hunk(quoting, file);
            continue;
        }
        Span passage = next_passage(quoting, file);
        if (done > 0 && passage.start > done)
            buffer_add_text(quoting->out, "[...]\n\n");
        for (done = max_size(done, passage.start); done < passage.end;)
            done = kind_at(quoting, done) == TW_HUNK
                       ? done + 1
                       : quote_part(quoting, file, (Span){done, passage.end});
    }
}

static void add_attribution(const Letter *letter, Buffer *out) {
    enum { LONGEST_DATE = 48 };
    Buffer name = {0};
    Slice date = slice_head(envelope_value(&letter->envelope, FIELD_DATE), LONGEST_DATE);
    envelope_add_sender(&letter->envelope, &name);
    if (name.len > 0) {
        buffer_add_text(out, "On ");
        glyph_add_safe(out, date.len ? date : SLICE("an unknown date"), "");
        buffer_printf(out, ", %.*s wrote:\n", SLICE_ARGS(buffer_slice(&name)));
    }
    out->failed |= name.failed;
    buffer_free(&name);
}

void quoting_add_body(Series *series, const Mention *mentions, size_t count, Slice sender,
                      Buffer *out) {
    Quoting quoting = {series, &series->reader, mentions, mentions + count, sender, out};
    const Letter *letter = &series->letters.at[mentions->letter];
    say_up_to(&quoting, NONE, 0);
    if (quoting.next < quoting.end)
        add_attribution(letter, out);
    quote_message(&quoting, letter);
    while (quoting.next < quoting.end && !series->reader.failed)
        quote_file(&quoting, quoting.next->file);
}
