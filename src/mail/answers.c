#include "mail/answers.h"

#include "base/hash.h"
#include "base/utf8.h"
#include "mail/phrases.h"
#include "mail/series.h"
#include "patch/transfer.h"
#include "review/versions.h"
#include "review/writing.h"

typedef struct {
    const Review *review;
    Series series;
    Byline byline;
    VEC(WholeNote) notes;
    Error *error;

    /* Of the letter that is being read. */
    uint64_t letter_hash;
    size_t above;   /* the last quoted line that says anything; or NONE */
    Buffer comment; /* since then */
} Import;

bool answers_are_in(Slice text) {
    MailDecoder decoder = {.stage = MAIL_SOUGHT};
    Buffer decoded = {0};
    slice_skip(&text, UTF8_BOM);
    if (!slice_starts(slice_trim(text), "{"))
        mail_decode(&decoder, slice_head(text, UINT16_MAX), &decoded);
    buffer_free(&decoded);
    mail_free(&decoder);
    return decoder.found;
}

/* Makes the version one side of the quoted rows around `row`, within its hunk. */
static bool keep_rows(Reader *reader, const File *file, size_t row, Side side, KeptVersion *kept) {
    enum { REACH = 500 };
    size_t at = row;
    kept->text.len = 0;
    while (at > file->body && row - at < REACH && reader_line(reader, at - 1)->is.kind != TW_HUNK)
        at--;
    for (; at < min_size(file->end, row + REACH); at++) {
        const Line *line = reader_line(reader, at);
        uint32_t number = side == SIDE_OLD ? line->is.old_no : line->is.new_no;
        if (line->is.kind == TW_HUNK)
            break;
        if (!kind_is_code(line->is.kind) || number == 0)
            continue;
        buffer_add(&kept->text, line_content(line));
        buffer_add_byte(&kept->text, '\n');
        if (!vec_push(&kept->numbers, number))
            return false;
    }
    kept->version = (Version){buffer_slice(&kept->text), kept->numbers.at};
    return !kept->text.failed;
}

/* Makes the draft's file the version, or else nothing. A quote often lacks the "diff --git" line
 * that would have shown "b/" to be no part of the path. */
static bool keep_file(const Import *import, NoteDraft *draft, KeptVersion *kept) {
    Error why = {""};
    Slice bare = draft->path;
    bool has_prefix =
        (slice_skip(&bare, "a/") || slice_skip(&bare, "b/")) && bare.len > 0 && bare.ptr[0] != '/';
    bool is_read =
        version_read(import->review, "", draft->side, draft->path.ptr, &kept->text, &why);
    if (!is_read && has_prefix && !error_blames_memory(&why)) {
        kept->text.len = 0;
        draft->path = bare;
        is_read = version_read(import->review, "", draft->side, bare.ptr, &kept->text, &why);
    }
    kept->text.len = is_read ? kept->text.len : 0;
    draft->version = kept->version = (Version){.text = buffer_slice(&kept->text)};
    return is_read || !error_blames_memory(&why);
}

/* After a cut, a row has no number. Gives that of the one line like it in the file, or 0. */
static size_t find_in_file(const KeptVersion *kept, Slice code) {
    size_t found = 0;
    size_t number = 1;
    for (Slice rest = kept->version.text; rest.len > 0; number++) {
        if (!slice_equal(slice_trim(slice_cut(&rest, '\n')), slice_trim(code)))
            continue;
        if (found)
            return 0;
        found = number;
    }
    return found;
}

/* Puts the draft on the quoted line above, as closely as that can be known. `*is_exact` is cleared
 * if the note must bring the line along. False when memory runs out. */
static bool aim(Import *import, NoteDraft *draft, KeptVersion *kept, bool *is_exact) {
    const Outline *outline = &import->series.document.outline;
    Reader *reader = &import->series.reader;
    size_t index = outline_file_at(outline, import->above);
    const File *file = index == NONE ? NULL : &outline->files.at[index];
    Slice path = file ? outline_path(outline, file) : SLICE("");
    *is_exact = false;
    /* Only the user's own operands may name a file outside the work tree. */
    if (path.len == 0 || path.ptr[0] == '/')
        return true;
    const Line *line = reader_line(reader, import->above);
    draft->subject = ON_FILE;
    draft->path = path;
    draft->side = line->is.kind == TW_DEL || (file->flags & FILE_DELETED) ? SIDE_OLD : SIDE_NEW;
    *is_exact = import->above < file->body;
    if (!keep_file(import, draft, kept))
        return false;
    if (!kind_is_code(line->is.kind))
        return true;
    size_t number = draft->side == SIDE_OLD ? line->is.old_no : line->is.new_no;
    if (number == 0)
        number = find_in_file(kept, line_content(line));
    else if (!keep_rows(reader, file, import->above, draft->side, kept))
        return false;
    if (number > 0) {
        *is_exact = true;
        draft->subject = ON_CODE;
        draft->version = kept->version;
        draft->range = range_of_lines(number, number);
    }
    return !kept->text.failed;
}

static bool queue_note(Import *import, const NoteDraft *draft, KeptVersion *kept) {
    WholeNote made = {0};
    bool ok = note_make(&import->byline, draft, &made, import->error);
    if (ok) {
        /* The same comment of the same mail is the same note, on any machine. */
        uint64_t hash = hash_more(import->letter_hash + draft->range.line, draft->path);
        hash = hash_more(hash_more(hash, draft->text), draft->suggestion);
        hash = hash_more(hash, buffer_slice(&made.note.quote));
        made.kept = made.note.is_trimmed ? made.kept : *kept;
        *kept = made.note.is_trimmed ? *kept : (KeptVersion){0};
        ok = (note_give_hashed_uid(&made.note, hash) && vec_push(&import->notes, made)) ||
             fail_memory(import->error);
    }
    if (!ok)
        whole_note_free(&made);
    return ok;
}

static bool add_note(Import *import, Slice text) {
    NoteDraft draft = {.subject = ON_REVIEW, .side = SIDE_NEW};
    KeptVersion kept = {0};
    Buffer said = {0};
    Buffer code = {0};
    bool is_exact = true;
    bool ok = import->above == NONE || aim(import, &draft, &kept, &is_exact);
    if (!is_exact) {
        line_add_whole_text(reader_line(&import->series.reader, import->above), &said);
        buffer_add_text(&said, "\n\n");
    }
    draft.text = text;
    ok = ok && (!is_exact || phrases_read(&draft, &code));
    buffer_add(&said, draft.text);
    draft.text = buffer_slice(&said);
    ok = ((ok && !said.failed) || fail_memory(import->error)) && queue_note(import, &draft, &kept);
    kept_version_free(&kept);
    buffer_free(&said);
    buffer_free(&code);
    return ok;
}

static size_t last_line_start(Slice text) {
    while (text.len > 0 && text.ptr[text.len - 1] != '\n')
        text.len--;
    return text.len;
}

/* Drops "On Monday, Ann wrote:", which a mailer may have wrapped, from the end. */
static Slice without_attribution(Slice text) {
    Slice last = slice_from(text, last_line_start(text));
    Slice before = slice_head(text, sub_size(text.len - last.len, 1));
    size_t wrapped = last_line_start(before);
    if (!slice_ends(last, ":"))
        return text;
    if (!slice_starts(last, "On ") && slice_starts(slice_from(before, wrapped), "On "))
        return slice_head(text, wrapped);
    return slice_ends(last, "wrote:") || slice_ends(last, "writes:") ||
                   slice_find_byte(last, '@') != NONE
               ? before
               : text;
}

static bool end_comment(Import *import, bool precedes_quote) {
    Slice text = buffer_slice(&import->comment);
    text = precedes_quote && import->above == NONE ? without_attribution(slice_trim(text)) : text;
    bool ok = !import->comment.failed || fail_memory(import->error);
    while (ok && slice_trim(text).len > 0)
        ok = add_note(import, phrases_take_note(&text));
    import->comment.len = 0;
    return ok;
}

static bool read_letter(Import *import, const Letter *letter) {
    const Envelope *envelope = &letter->envelope;
    Buffer *author = &import->byline.author;
    author->len = 0;
    envelope_add_sender(envelope, author);
    import->letter_hash =
        hash_more(hash_bytes(buffer_slice(author)), envelope_value(envelope, FIELD_SUBJECT));
    import->above = NONE;
    Buffer whole = {0};
    bool ok = true;
    for (size_t at = letter->message.start; ok && at < letter->lines.end; at++) {
        const Line *line = reader_line(&import->series.reader, at);
        whole.len = 0;
        line_add_whole_text(line, &whole);
        Slice text = buffer_slice(&whole);
        slice_chop(&text, "\r");
        bool says_anything = kind_is_code(line->is.kind) ||
                             (line->is.kind != TW_NO_NEWLINE && slice_span(text, "> ") < text.len);
        if (slice_is(text, "-- "))
            break;
        if (slice_starts(text, ">")) {
            ok = end_comment(import, true);
            import->above = says_anything ? at : import->above;
        } else if (!slice_is(slice_trim(text), "[...]") &&
                   !(parser_marks_omission(text) &&
                     !slice_trim(buffer_slice(&import->comment)).len)) {
            buffer_add(&import->comment, text);
            buffer_add_byte(&import->comment, '\n');
        }
    }
    ok = ok && (!(whole.failed || author->failed) || fail_memory(import->error));
    buffer_free(&whole);
    return ok && end_comment(import, false);
}

bool answers_import(const Review *review, Slice mailbox, size_t *added, Error *error) {
    Import import = {.review = review, .error = error};
    Series *series = &import.series;
    size_t replies = 0;
    *added = 0;
    bool ok =
        series_parse(series, mailbox, error) && byline_find(review, NULL, &import.byline, error);
    for (size_t i = 0; ok && i < series->letters.len; i++) {
        const Letter *letter = &series->letters.at[i];
        if (!transfer_starts(slice_trim(buffer_slice(&letter->title)), "re:") &&
            !transfer_starts(envelope_value(&letter->envelope, FIELD_SUBJECT), "re:"))
            continue;
        replies++;
        ok = read_letter(&import, letter);
    }
    ok = ok && (!series->reader.failed || fail_with(error, "%s", series->reader.error.text)) &&
         (replies > 0 || fail_with(error, "no mail here is a reply: no subject starts with Re:")) &&
         (import.notes.len == 0 ||
          notes_store(review, import.notes.at, import.notes.len, added, error));
    for (size_t i = 0; i < import.notes.len; i++)
        whole_note_free(&import.notes.at[i]);
    vec_free(&import.notes);
    buffer_free(&import.comment);
    byline_free(&import.byline);
    series_free(series);
    return ok;
}
