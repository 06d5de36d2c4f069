#include "review/writing.h"

#include "base/limits.h"
#include "git/revisions.h"
#include "io/file.h"
#include "review/follow.h"
#include "review/opening.h"
#include "review/versions.h"

#include <stdio.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

void byline_free(Byline *byline) {
    buffer_free(&byline->author);
    buffer_free(&byline->review);
    buffer_free(&byline->head);
}

bool byline_find(const Review *review, const char *patch_file, Byline *byline, Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    char real[PATH_MAX];
    git_name_user(review->git, &byline->author);
    if (review->snapshot)
        buffer_add(&byline->review, buffer_slice(&review->snapshot->name));
    else if (patch_file && realpath(patch_file, real))
        buffer_add_text(&byline->review, real);
    else if (paths->git_dir)
        git_name_branch(review->git, &byline->review);
    if (review_branch(review))
        buffer_add_text(&byline->head, review->snapshot->head);
    else if (paths->work_tree && !git_resolve_commit(review->git, "HEAD", &byline->head))
        byline->head.len = 0;
    if (stop_is_due(review->git.stop) && !review->snapshot &&
        slice_is(buffer_slice(&byline->review), "HEAD"))
        byline->review.len = 0; /* git was cut short, which says nothing of the branch */
    return !(byline->author.failed || byline->review.failed || byline->head.failed) ||
           fail_memory(error);
}

char *note_new_uid(void) {
    unsigned long long random;
    char uid[2 * sizeof random + 1];
    if (getentropy(&random, sizeof random) != 0)
        return NULL;
    snprintf(uid, sizeof uid, "%016llx", random);
    return strdup(uid);
}

/* Fills in what the note is on. */
static bool anchor(Note *note, const NoteDraft *draft, Version version, Error *error) {
    NoteRange range = draft->range;
    note->whole = range.line != range.end_line || (range.start == 0 && range.end == NONE);
    note->range = note->whole ? range_of_lines(range.line, range.end_line) : range;
    Page page = {0};
    Slice quote = {0};
    bool ok =
        (draft->page || page_read(&page, version) || fail_memory(error)) &&
        (page_quote(draft->page ? draft->page : &page, &note->range, &quote) ||
         fail_with(error, "a note needs lines that are all in view, with none missing between")) &&
        (note->whole || quote.len > 0 || fail_with(error, "no text is selected"));
    buffer_add(&note->quote, quote);
    page_free(&page);
    return ok;
}

static bool keep(const NoteDraft *draft, WholeNote *out) {
    NoteRange range = draft->range;
    out->note.is_trimmed = !draft->version.numbers && draft->version.text.len > LIMIT_KEPT_BYTES;
    if (!out->note.is_trimmed)
        out->kept.version = draft->version;
    return !out->note.is_trimmed || draft->subject != ON_CODE ||
           kept_version_cut(&out->kept, draft->version.text, 1,
                            sub_size(range.line, LIMIT_KEPT_LINES),
                            range.end_line + LIMIT_KEPT_LINES);
}

static bool check_draft(const NoteDraft *draft, Error *error) {
    if ((draft->subject == ON_CODE || draft->subject == ON_FILE) &&
        (draft->path.len == 0 || slice_find_byte(draft->path, '\0') != NONE))
        return fail_with(error, "a note needs a file with a name");
    if (draft->version.text.len > LIMIT_SOURCE_BYTES)
        return fail_with(error, "%.*s: larger than the limit of %zu MiB", SLICE_ARGS(draft->path),
                         LIMIT_SOURCE_BYTES / MIB);
    if (draft->suggests && (draft->subject != ON_CODE || draft->side != SIDE_NEW ||
                            draft->range.start != 0 || draft->range.end != NONE))
        return fail_with(error, "a suggestion replaces whole lines of the new side");
    if (draft->suggestion.len > LIMIT_NOTE_BYTES)
        return fail_with(error, "the suggestion is longer than the limit of %zu KiB",
                         LIMIT_NOTE_BYTES / KIB);
    /* A suggestion or a verdict says enough. */
    return ((draft->suggests || draft->verdict != VERDICT_COMMENT) && draft->text.len == 0) ||
           note_check_text(draft->text, error);
}

bool note_make(const Byline *byline, const NoteDraft *draft, WholeNote *out, Error *error) {
    if (!check_draft(draft, error))
        return false;
    Note *note = &out->note;
    *note = (Note){.created = time(NULL),
                   .subject = draft->subject,
                   .verdict = draft->verdict,
                   .side = draft->side,
                   .suggests = draft->suggests,
                   .path = slice_dup(draft->path),
                   .head = slice_dup(buffer_slice(&byline->head)),
                   .review = slice_dup(buffer_slice(&byline->review)),
                   .uid = note_new_uid(),
                   .author = slice_dup(buffer_slice(&byline->author)),
                   .commit = slice_dup(draft->commit),
                   .title = slice_dup(draft->title)};
    buffer_add(&note->text, draft->text);
    for (Slice rest = draft->suggestion; rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        slice_chop(&line, "\r");
        buffer_add(&note->suggestion, line);
        buffer_add_byte(&note->suggestion, '\n');
    }
    bool has_lines = draft->subject == ON_CODE || draft->subject == ON_MESSAGE;
    return (keep(draft, out) || fail_memory(error)) &&
           (!has_lines || anchor(note, draft, out->kept.version, error)) &&
           ((note->path && note->head && note->review && note->uid && note->author &&
             note->commit && note->title && !note->text.failed && !note->quote.failed &&
             !note->suggestion.failed) ||
            fail_memory(error));
}

/* Adds the note's side of its file in the whole change. False if that cannot be had. */
static bool read_current(const Review *review, const Note *note, Buffer *text) {
    const RepoPaths *paths = git_locate(review->git, NULL);
    bool is_on_disk = paths && paths->work_tree && note->side == SIDE_NEW && note->path[0] != '/';
    return (review_branch(review) || is_on_disk) &&
           version_read(review, "", note->side, note->path, text, NULL);
}

/* Later, a note on code that the author has changed could not be told from one on code that the
 * whole change never had, such as a line that a later commit rewrites. */
static bool find_if_apart(const Review *review, WholeNote *made, Error *error) {
    Buffer text = {0};
    Page page = {0};
    Follower follower = {0};
    PlacedNote placed = {.note = &made->note, .state = NOTE_OUTDATED};
    bool ok =
        !read_current(review, &made->note, &text) ||
        (page_read(&page, (Version){.text = buffer_slice(&text)}) &&
         follower_init(&follower, made->kept.version, &page) && follow_note(&follower, &placed));
    made->note.is_apart = placed.state != NOTE_ACTIVE;
    ok = ok && !text.failed;
    follower_free(&follower);
    page_free(&page);
    buffer_free(&text);
    return ok || fail_memory(error);
}

static bool store(const Review *review, const NoteDraft *draft, int64_t parent, int64_t *id,
                  Error *error) {
    Byline byline = {0};
    WholeNote made = {0};
    bool ok = byline_find(review, draft->patch_file, &byline, error) &&
              note_make(&byline, draft, &made, error);
    made.note.parent = parent;
    ok = ok &&
         (draft->is_current || !note_has_file(&made.note) || find_if_apart(review, &made, error)) &&
         notes_store(review, &made, 1, NULL, error);
    *id = ok ? made.note.id : 0;
    whole_note_free(&made);
    byline_free(&byline);
    return ok;
}

bool note_add(const Review *review, const NoteDraft *draft, int64_t *id, Error *error) {
    return check_draft(draft, error) && (!review->snapshot || review_record(review, error)) &&
           store(review, draft, 0, id, error);
}

bool note_reply(const Review *review, int64_t to, Slice text, int64_t *id, Error *error) {
    NoteDraft draft = {.subject = ON_REVIEW, .side = SIDE_NEW, .text = text};
    return (to > 0 || fail_with(error, "there is no note %lld", (long long)to)) &&
           store(review, &draft, to, id, error);
}
