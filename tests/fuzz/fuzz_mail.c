/* Any bytes as a mailbox: its replies become notes, and its patches get notes and are replied to.
 */
#include "desk.h"

#include "io/file.h"
#include "mail/answers.h"
#include "mail/lookup.h"
#include "mail/replies.h"
#include "mail/series.h"
#include "review/commands.h"
#include "review/opening.h"

static void import_twice(const Review *review, Slice mailbox) {
    Error error;
    size_t added = 0;
    if (!answers_are_in(mailbox) || !answers_import(review, mailbox, &added, &error))
        return;
    answers_import(review, mailbox, &added, &error);
    check(added ? "a second import doubled a note" : NULL);
    desk_check_notes(review);
}

/* On the first and the last line of code in the first files. */
static void write_notes(const Review *review, Slice mailbox) {
    enum { MOST_FILES = 2 };
    Series series = {0};
    Buffer where = {0};
    int64_t id;
    const Outline *outline = &series.document.outline;
    size_t files = series_parse(&series, mailbox, NULL) ? outline->files.len : 0;
    for (size_t i = 0; i < 2 * min_size(files, MOST_FILES); i++) {
        const File *file = &outline->files.at[i / 2];
        size_t at = i % 2 ? file->end - 1 : min_size(file->body + 1, file->end - 1);
        Parsed is = reader_line(&series.reader, at)->is;
        buffer_clear(&where);
        buffer_printf(&where, "%.*s:%u", SLICE_ARGS(outline_path(outline, file)),
                      is.new_no ? is.new_no : is.old_no);
        NoteRequest request = {buffer_text(&where),
                               slice_from(mailbox, sub_size(mailbox.len, 120)),
                               !is.new_no,
                               NULL,
                               i == 0 ? "better" : NULL,
                               series_look_up};
        note_add_at(review, request, &id, NULL);
    }
    NoteDraft verdict = {.subject = ON_REVIEW, .side = SIDE_NEW, .verdict = VERDICT_APPROVE};
    note_add(review, &verdict, &id, NULL);
    buffer_free(&where);
    series_free(&series);
}

/* No text of the mailbox may start a field of its own. */
static void check_header(Slice mail) {
    static const char fields[] = "To|Cc|Subject|In-Reply-To|References|MIME-Version|Content-Type|"
                                 "Content-Transfer-Encoding";
    slice_cut(&mail, '\n');
    for (Slice line; (line = slice_cut(&mail, '\n')).len > 0;)
        check(line.ptr[0] == ' ' || slice_index_in(slice_cut(&line, ':'), fields, '|') != NONE
                  ? NULL
                  : "a reply has a stray field");
    check(slice_find(mail, SLICE("\nFrom ")) == NONE ? NULL : "a reply holds a second mail");
}

static void reply(Review review, Slice mailbox) {
    Replies replies = {0};
    check(file_write("series", mailbox, NULL) ? NULL : "cannot write the series");
    Snapshot *snapshot = review_open(&review, (ReviewChoice){.range = "series"}, NULL);
    check(snapshot ? NULL : "cannot open the series");
    review.snapshot = snapshot;
    write_notes(&review, mailbox);
    bool ok = replies_make(&review, &replies, NULL);
    for (size_t i = 0; ok && i < replies.len; i++) {
        check_is_safe(buffer_slice(&replies.at[i].text));
        check_header(buffer_slice(&replies.at[i].text));
    }
    replies_free(&replies);
    snapshot_release(snapshot);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Slice mailbox = {(const char *)data, size};
    Review review = desk_open();
    import_twice(&review, mailbox);
    reply(review, mailbox);
    desk_close(&review);
    return 0;
}
