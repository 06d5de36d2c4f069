#include "mail/series.h"

#include "base/limits.h"
#include "io/file.h"
#include "patch/transfer.h"
#include "review/snapshot.h"

void series_free(Series *series) {
    for (size_t i = 0; i < series->letters.len; i++) {
        buffer_free(&series->letters.at[i].id);
        buffer_free(&series->letters.at[i].title);
        envelope_free(&series->letters.at[i].envelope);
    }
    vec_free(&series->letters);
    reader_free(&series->reader);
    document_free(&series->document);
}

typedef struct {
    Document *document;
    Error error;
} Intake;

static bool take_bytes(void *context, Slice bytes) {
    Intake *intake = context;
    return !intake->error.text[0] && document_add(intake->document, bytes, &intake->error);
}

static bool load(Document *document, const Review *review, Error *error) {
    enum { CONTEXT_LINES = 3 };
    const Snapshot *snapshot = review->snapshot;
    Intake intake = {.document = document};
    Buffer text = {0};
    AnnexDiff log = {snapshot->base, snapshot->tip, true, CONTEXT_LINES, SPACE_EXACT};
    bool ok =
        snapshot->is_patch
            ? file_read(snapshot->head_name.ptr, LIMIT_SOURCE_BYTES, &text, error) &&
                  take_bytes(&intake, buffer_slice(&text))
            : annex_diff(&snapshot->annex, review->git, log, (Sink){take_bytes, &intake}, error);
    buffer_free(&text);
    if (intake.error.text[0])
        return fail_with(error, "%s", intake.error.text);
    return ok;
}

Slice series_text(Series *series, const Letter *letter, size_t line) {
    Slice text = reader_content(&series->reader, line);
    if (letter->is_indented)
        slice_skip(&text, "    ");
    return text;
}

/* Whatever stands above a saved mail's header is passed over. */
static bool read_mail_header(Series *series, Letter *letter) {
    Envelope *envelope = &letter->envelope;
    Buffer field = {0};
    size_t at = letter->lines.start;
    for (bool is_over = false; !is_over && at < letter->message.end; at++) {
        Slice text = series_text(series, letter, at);
        bool is_blank_line = slice_trim(text).len == 0;
        if (is_blank_line || !is_blank(text.ptr[0])) {
            envelope_take(envelope, buffer_slice(&field));
            field.len = 0;
        }
        buffer_add(&field, text);
        is_over = is_blank_line && (envelope_value(envelope, FIELD_FROM).len > 0 ||
                                    envelope_value(envelope, FIELD_SUBJECT).len > 0);
        letter->message.start = is_over ? at + 1 : letter->message.start;
    }
    bool ok = !field.failed;
    buffer_free(&field);
    return ok;
}

/* `git am --message-id` leaves the id of a commit's mail among its trailers. */
static void read_log_header(Series *series, Letter *letter) {
    Envelope *envelope = &letter->envelope;
    envelope->is_plain = true;
    for (size_t at = letter->lines.start; at < letter->message.end; at++) {
        Slice text = reader_content(&series->reader, at);
        if (slice_skip(&text, "    ")) {
            letter->message.start = letter->is_indented ? letter->message.start : at;
            letter->is_indented = true;
            if (transfer_starts(text, "message-id:"))
                envelope_take(envelope, text);
        } else if (!letter->is_indented && slice_skip(&text, "Author:")) {
            buffer_add(&envelope->values[FIELD_FROM], text);
        } else if (slice_starts(text, "Date:")) {
            envelope_take(envelope, text);
        }
    }
}

/* Gives a letter that is no mail the subject that git format-patch would. */
static void make_subject(const Series *series, const Snapshot *snapshot, size_t index) {
    Letter *letter = &series->letters.at[index];
    Buffer *subject = &letter->envelope.values[FIELD_SUBJECT];
    size_t count = series->letters.len;
    if (snapshot_is_uncommitted(snapshot, buffer_slice(&letter->id))) {
        letter->envelope.values[FIELD_FROM].len = 0;
        buffer_add_text(subject, "Uncommitted work on ");
        buffer_add(subject, buffer_slice(&snapshot->name));
        return;
    }
    if (letter->title.len == 0) {
        Slice name = buffer_slice(&snapshot->name);
        buffer_add(subject, snapshot->is_patch ? slice_basename(name) : name);
        return;
    }
    count -= snapshot_is_uncommitted(snapshot, buffer_slice(&vec_last(&series->letters)->id));
    if (count > 1)
        buffer_printf(subject, "[PATCH %zu/%zu] ", index + 1, count);
    else
        buffer_add_text(subject, "[PATCH] ");
    buffer_add(subject, buffer_slice(&letter->title));
}

static bool read_letter(Series *series, Letter *letter, bool is_mail) {
    const Outline *outline = &series->document.outline;
    size_t before =
        letter->lines.start ? outline_file_before(outline, letter->lines.start - 1) : NONE;
    size_t file = step_index(before, true);
    letter->message = letter->lines;
    if (file < outline->files.len)
        letter->message.end = min_size(letter->lines.end, outline->files.at[file].first);
    size_t commit = outline_commit_before(outline, sub_size(letter->lines.end, 1));
    if (commit != NONE)
        reader_commit_title(&series->reader, commit, &letter->id, &letter->title);
    if (!is_mail)
        read_log_header(series, letter);
    return (!is_mail || read_mail_header(series, letter)) && !letter->id.failed &&
           !letter->title.failed;
}

/* A mail that was saved alone has no separator, so the first letter starts at the very top. */
static bool split(Series *series, bool is_mail) {
    const Outline *outline = &series->document.outline;
    Letter letter = {.lines = {0, series->document.line_count}};
    bool ok = vec_push(&series->letters, letter);
    bool is_first = true;
    for (size_t i = 0; ok && i < outline->commits.len; i++) {
        const Commit *commit = &outline->commits.at[i];
        if (is_mail && commit->style != COMMIT_MAIL)
            continue;
        letter.lines.start = commit->first;
        if (is_first && (!outline->files.len || outline->files.at[0].first >= commit->first)) {
            series->letters.at[0] = letter;
        } else {
            vec_last(&series->letters)->lines.end = commit->first;
            ok = vec_push(&series->letters, letter);
        }
        is_first = false;
    }
    return ok;
}

static void start(Series *series) {
    document_init(&series->document, 2 * MIB);
    reader_init(&series->reader, &series->document, READER_BLOCKS);
}

static bool read_letters(Series *series, Error *error) {
    if (!document_finish(&series->document, error))
        return false;
    bool is_mail = series->document.mail.found;
    bool ok = split(series, is_mail);
    for (size_t i = 0; ok && i < series->letters.len; i++)
        ok = read_letter(series, &series->letters.at[i], is_mail) &&
             !envelope_failed(&series->letters.at[i].envelope);
    return ok || fail_memory(error);
}

bool series_parse(Series *series, Slice mailbox, Error *error) {
    start(series);
    return document_add(&series->document, mailbox, error) && read_letters(series, error);
}

bool series_read(Series *series, const Review *review, Error *error) {
    start(series);
    bool ok = load(&series->document, review, error) && read_letters(series, error);
    for (size_t i = 0; ok && i < series->letters.len; i++) {
        const Envelope *envelope = &series->letters.at[i].envelope;
        if (envelope_value(envelope, FIELD_SUBJECT).len == 0)
            make_subject(series, review->snapshot, i);
        ok = !envelope_failed(envelope) || fail_memory(error);
    }
    return ok;
}

size_t series_letter_at(const Series *series, size_t line) {
    size_t index = 0;
    while (index + 1 < series->letters.len && series->letters.at[index].lines.end <= line)
        index++;
    return index;
}

/* As in "[PATCH v2 00/12] ...". */
static bool is_cover(Slice title) {
    if (!slice_skip(&title, "["))
        return false;
    Slice tag = slice_cut(&title, ']');
    while (tag.len > 0) {
        Slice word = slice_cut(&tag, ' ');
        size_t zeros = slice_span(word, "0");
        if (zeros > 0 && slice_starts(slice_from(word, zeros), "/"))
            return true;
    }
    return false;
}

bool series_has_cover(const Series *series) {
    return is_cover(slice_trim(buffer_slice(&series->letters.at[0].title)));
}

size_t series_opening(const Series *series) {
    for (size_t i = 0; i < series->letters.len; i++)
        if (is_cover(slice_trim(buffer_slice(&series->letters.at[i].title))))
            return i;
    return 0;
}
