#include "cli/note_commands.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "cli/mail_command.h"
#include "cli/report.h"
#include "cli/review_commands.h"
#include "io/file.h"
#include "mail/answers.h"
#include "mail/lookup.h"
#include "review/commands.h"
#include "review/note_set.h"
#include "review/opening.h"
#include "review/renames.h"
#include "stage/suggestion.h"
#include "stage/undo.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

static bool change_notes(const Review *review, const Options *options, Error *error) {
    if (options->operand_count == 0)
        return fail_with(error, "give the id of a note; twain --notes lists them");
    for (size_t i = 0; i < options->operand_count; i++) {
        int64_t id;
        if (!note_parse_id(options->operands[i], &id, error) ||
            !(options->purpose == PURPOSE_DELETE_NOTE
                  ? note_delete(review, id, NULL, error)
                  : note_resolve(review, id, options->purpose == PURPOSE_RESOLVE_NOTE, error)))
            return false;
    }
    return true;
}

static bool add_note(const Review *review, const Options *options, int64_t *id, Error *error) {
    char **operands = options->operands;
    size_t count = options->operand_count;
    int64_t to;
    if (options->purpose == PURPOSE_REPLY)
        return (count == 2 ||
                fail_with(error, "--reply takes a note's id and the text, in quotes")) &&
               note_parse_id(operands[0], &to, error) &&
               note_reply(review, to, slice_of(operands[1]), id, error);
    if (options->purpose == PURPOSE_VERDICT) {
        NoteDraft draft = {.subject = ON_REVIEW,
                           .side = SIDE_NEW,
                           .text = slice_of(count ? operands[0] : ""),
                           .verdict = (ReviewVerdict)options->verdict};
        return (count <= 1 || fail_with(error, "--verdict takes one text, in quotes")) &&
               note_add(review, &draft, id, error);
    }
    if (count != 2)
        return fail_with(error, "--add-note takes FILE:LINE[:COL-COL] and the text, in quotes");
    NoteRequest request = {operands[0],     slice_of(operands[1]), options->old_side,
                           options->commit, options->suggestion,   series_look_up};
    return note_add_at(review, request, id, error);
}

static bool import_notes(const Review *review, const Options *options, Buffer *out, Error *error) {
    const char *file = options->operand_count ? options->operands[0] : "-";
    if (options->operand_count > 1 || (options->operand_count == 0 && isatty(STDIN_FILENO)))
        return fail_with(error, "--import-notes takes one file, or standard input");
    bool is_piped = strcmp(file, "-") == 0;
    int fd = is_piped ? STDIN_FILENO : open(file, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return fail_with(error, "%s: %s", file, strerror(errno));
    Buffer text = {0};
    size_t added = 0;
    bool ok =
        file_read_fd(fd, is_piped ? "standard input" : file, LIMIT_SOURCE_BYTES, &text, error) &&
        (answers_are_in(buffer_slice(&text)) ? answers_import : notes_import)(
            review, buffer_slice(&text), &added, error);
    buffer_printf(out, "%zu imported\n", added);
    if (!is_piped)
        file_close(&fd);
    buffer_free(&text);
    return ok;
}

static bool apply_suggestion(const Review *review, const Options *options, Buffer *out,
                             Error *error) {
    int64_t id;
    if (options->operand_count != 1)
        return fail_with(error, "--apply-suggestion takes the id of one note");
    NoteSet *set =
        note_parse_id(options->operands[0], &id, error) ? note_set_read(review, NULL, error) : NULL;
    const Note *note = set ? note_set_find(set, id) : NULL;
    Done done = {0};
    Attempt attempt = {0};
    bool ok = set && (note || fail_with(error, "there is no note %lld", (long long)id)) &&
              notes_follow_renames(review, &set->notes, error) &&
              suggestion_plan(review, note, &done.step, error) &&
              undoable_apply(review->git, &done, &attempt, error);
    glyph_add_safe(out, slice_of(attempt.title.text), "");
    buffer_add_text(out, "; twain --undo-discard undoes it\n");
    step_free(&done.step);
    strings_free(&attempt.paths);
    note_set_release(set);
    return ok;
}

static bool run(const Review *review, const Options *options, Buffer *out, Error *error) {
    int64_t id = 0;
    switch (options->purpose) {
    case PURPOSE_NOTES:
        if (options->notes_format == NOTES_MAIL)
            return mail_command_write(review, options->mail_folder, out, error);
        return options->operand_count == 0
                   ? notes_export(review, (NotesFormat)options->notes_format, options->only_open,
                                  out, error)
                   : fail_with(error, "--notes takes no operand; write --notes=FORMAT");
    case PURPOSE_ADD_NOTE:
    case PURPOSE_REPLY:
    case PURPOSE_VERDICT:
        if (!add_note(review, options, &id, error))
            return false;
        buffer_printf(out, "%lld\n", (long long)id);
        return true;
    case PURPOSE_IMPORT_NOTES:
        return import_notes(review, options, out, error);
    case PURPOSE_APPLY_SUGGESTION:
        return apply_suggestion(review, options, out, error);
    case PURPOSE_FINISH_ROUND:
        return review_command_finish(review, out, error);
    case PURPOSE_REVIEWS:
        return review_command_list(review, options, out, error);
    case PURPOSE_CLOSE_REVIEW:
        return review_command_close(review, options, out, error);
    default:
        return change_notes(review, options, error);
    }
}

/* An id means the same in every review, so a command that takes one opens none. */
static bool needs_snapshot(const Options *options) {
    size_t purpose = options->purpose;
    return options->is_review &&
           (purpose == PURPOSE_NOTES || purpose == PURPOSE_ADD_NOTE || purpose == PURPOSE_VERDICT ||
            purpose == PURPOSE_IMPORT_NOTES || purpose == PURPOSE_FINISH_ROUND);
}

int note_command_run(const Options *options, Repo *repo) {
    Review review = {database_new(), {.repo = repo}, NULL};
    Snapshot *snapshot = NULL;
    Buffer out = {0};
    Error error = {"out of memory"};
    ReviewChoice choice = {options->range, options->review_name, LENS_AS_LEFT, .skips_since = true};
    /* Once something is stored, there must be room to say so. */
    bool ok = review.database && buffer_reserve(&out, KIB) &&
              (!needs_snapshot(options) || (snapshot = review_open(&review, choice, &error)));
    review.snapshot = snapshot;
    ok = ok && run(&review, options, &out, &error) && (!out.failed || fail_memory(&error));
    snapshot_release(snapshot);
    int status = !ok ? report(error.text) : output(buffer_slice(&out)) ? 0 : EXIT_TROUBLE;
    buffer_free(&out);
    database_free(review.database);
    return status;
}
