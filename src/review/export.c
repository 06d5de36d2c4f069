/* Listing notes against the files as they are now, or as the review that is meant has them. */
#include "review/commands.h"

#include "base/utf8.h"
#include "git/revisions.h"
#include "review/briefing.h"
#include "review/fates.h"
#include "review/formats.h"
#include "review/note_path.h"
#include "review/renames.h"
#include "review/snapshot.h"
#include "review/versions.h"

enum { LONGEST_SURROUNDING = 500 };

typedef struct {
    const Review *review;
    const RepoPaths *paths;
    NotesFormat format;
    const char *folder;
    Buffer commits; /* of the review, as git_list_commits has them */
    Buffer *out;
    Error *error;
} Export;

/* Code points before byte `offset` of a line that the page has. */
static size_t points_before(const Page *page, size_t number, size_t offset) {
    size_t index = page_find(page, number);
    return utf8_count(slice_head(page->lines.at[index].text, offset - page_margin(page, index)));
}

/* `commit` is the one that the page is of, or "" for the whole change. */
static void list_placed(const Export *export, const PlacedNote *placed, const Page *page,
                        Slice commit) {
    const Note *note = placed->note;
    NoteRange range = placed->range;
    NoteListing listing = {.note = note,
                           .path = commit.len ? note->path : note_path_now(note),
                           .outdated = placed->state != NOTE_ACTIVE,
                           .fate = placed_fate(placed),
                           .is_in_review = export->review->snapshot != NULL,
                           .commit = commit,
                           .line = range.line,
                           .column = 1,
                           .end_line = range.end_line};
    if (listing.outdated) {
        if (page->lines.len == 0)
            listing.line = listing.end_line = max_size(note->range.line, 1);
        Span now = placed->now;
        listing.has_now =
            now.end > now.start &&
            page_quote(page, &(NoteRange){now.start, 0, now.end - 1, NONE}, &listing.now);
    } else if (note->subject == ON_CODE || note->subject == ON_MESSAGE) {
        listing.column += points_before(page, range.line, range.start);
        listing.end_column = points_before(page, range.end_line, range.end);
        Slice line = page->lines.at[page_find(page, range.line)].text;
        if (!note->whole && range.line == range.end_line && line.len <= LONGEST_SURROUNDING)
            listing.surrounding = line;
    }
    format_note(export->out, export->format, &listing, export->folder);
}

static bool list_one(const Export *export, const Note *note, Version version, Slice commit) {
    PlacedNote placed = {.note = note};
    Page page = {0};
    bool ok = (page_read(&page, version) || fail_memory(export->error)) &&
              notes_place_on(export->review, &page, &(PlacedNotes){.at = &placed, .len = 1},
                             export->error);
    if (ok)
        list_placed(export, &placed, &page, commit);
    page_free(&page);
    return ok;
}

static bool list_against_kept(const Export *export, const Note *note) {
    KeptVersion kept = {0};
    bool ok = kept_version_read(export->review, note->kept, &note->range, &kept, export->error) &&
              list_one(export, note, kept.version, slice_of(note->commit));
    kept_version_free(&kept);
    return ok;
}

/* The review's commit that the note is on: that very one, or else the one with its title. */
static Slice find_commit(const Export *export, const Note *note) {
    Slice found = {0};
    for (Slice rest = buffer_slice(&export->commits); note->commit[0] && rest.len > 0;) {
        Slice title = slice_cut(&rest, '\n');
        Slice id = slice_cut(&title, ' ');
        if (note_is_of_commit(note, id))
            return id;
        found = slice_is(title, note->title) ? id : found;
    }
    return found;
}

/* Lists it against `commit`, which is its own or what that was rewritten to. */
static bool list_in_commit(const Export *export, const Note *note, Slice commit) {
    if (commit.len == 0 || note_is_of_commit(note, commit))
        return list_against_kept(export, note);
    char *id = slice_dup(commit);
    Buffer text = {0};
    if (id && note->subject == ON_MESSAGE)
        git_read_message(export->review->git, id, &text);
    else if (id && !version_read(export->review, id, note->side, note->path, &text, NULL))
        text.len = 0;
    bool ok = ((id && !text.failed) || fail_memory(export->error)) &&
              list_one(export, note, (Version){.text = buffer_slice(&text)}, commit);
    buffer_free(&text);
    free(id);
    return ok;
}

/* Writes `notes`, which are all on one file, as they fall in `text`, if it `exists`. */
static bool list_against(const Export *export, const Notes *notes, Buffer *text, bool exists) {
    PlacedNotes placements = {0};
    Page page = {0};
    bool ok = (!text->failed && vec_reserve(&placements, notes->len) &&
               page_read(&page, (Version){.text = {text->ptr, exists ? text->len : 0}})) ||
              fail_memory(export->error);
    buffer_free(text);
    for (; ok && placements.len < notes->len; placements.len++)
        placements.at[placements.len] = (PlacedNote){.note = &notes->at[placements.len]};
    ok = ok && notes_place_on(export->review, &page, &placements, export->error);
    for (size_t i = 0; ok && i < placements.len; i++) {
        PlacedNote *placed = &placements.at[i];
        const Note *note = placed->note;
        if (note->subject == ON_FILE && !exists)
            placed->state = NOTE_OUTDATED;
        bool is_apart =
            placed->state != NOTE_ACTIVE && note->is_apart && review_branch(export->review);
        Slice commit = is_apart ? find_commit(export, note) : SLICE("");
        if (is_apart && (commit.len > 0 || !note->commit[0]))
            ok = list_in_commit(export, note, commit);
        else
            list_placed(export, placed, &page, SLICE(""));
    }
    page_free(&page);
    vec_free(&placements);
    return ok;
}

/* A patch can name any path, and only the user's own operands may lead outside the work tree.
 * Those were read whole. */
static bool may_read(const Export *export, const Notes *notes, bool *may) {
    const char *path = note_path_now(notes->at);
    bool ok = true;
    *may = path[0] != '/' && !slice_starts(slice_of(path), PATH_ELSEWHERE);
    for (size_t i = 0; ok && !*may && path[0] == '/' && i < notes->len; i++) {
        KeptVersion kept = {0};
        ok = kept_version_read(export->review, notes->at[i].kept, NULL, &kept, export->error);
        *may = !kept.version.numbers || notes->at[i].is_trimmed;
        kept_version_free(&kept);
    }
    return ok;
}

static bool list_file(const Export *export, const Notes *notes) {
    const Review *review = export->review;
    const char *path = note_path_now(notes->at);
    Buffer text = {0};
    bool is_readable;
    bool ok = may_read(export, notes, &is_readable);
    is_readable &= !review->snapshot || (review_branch(review) && path[0] != '/');
    Side side = review->snapshot ? notes->at->side : SIDE_NEW;
    bool at_hand = ok && is_readable && version_read(review, "", side, path, &text, NULL);
    ok = ok && (!text.failed || fail_memory(export->error));
    /* With no work tree to lose it from, a relative path is a patch's, and says nothing of age. */
    if (!is_readable ||
        (!at_hand && !review->snapshot && !export->paths->work_tree && path[0] != '/'))
        for (size_t i = 0; ok && i < notes->len; i++)
            ok = list_against_kept(export, &notes->at[i]);
    else if (ok)
        ok = list_against(export, notes, &text, at_hand);
    buffer_free(&text);
    return ok;
}

static bool list_loose(const Export *export, const Note *note) {
    if (note->subject == ON_REVIEW) {
        PlacedNote placed = {.note = note, .state = NOTE_ACTIVE, .range = {1, 0, 1, 0}};
        list_placed(export, &placed, NULL, SLICE(""));
        return true;
    }
    Slice commit = find_commit(export, note);
    return commit.len > 0 || !review_branch(export->review)
               ? list_in_commit(export, note, commit)
               : list_one(export, note, (Version){0}, slice_of(note->commit));
}

static int by_path_and_line(const void *a, const void *b) {
    const Note *left = a;
    const Note *right = b;
    int order = strcmp(note_path_now(left), note_path_now(right));
    if (order != 0)
        return order;
    if (left->range.line != right->range.line)
        return left->range.line < right->range.line ? -1 : 1;
    return left->id < right->id ? -1 : 1;
}

/* In a review, each side of a file is a text of its own. */
static int by_path_and_side(const void *a, const void *b) {
    const Note *left = a;
    const Note *right = b;
    if (left->side != right->side && strcmp(note_path_now(left), note_path_now(right)) == 0)
        return left->side == SIDE_OLD ? -1 : 1;
    return by_path_and_line(a, b);
}

static bool list_all(const Export *export, const Notes *notes) {
    bool by_side = export->review->snapshot != NULL;
    if (notes->len)
        qsort(notes->at, notes->len, sizeof *notes->at,
              by_side ? by_path_and_side : by_path_and_line);
    bool ok = true;
    for (size_t start = 0, end = 1; ok && start < notes->len; start = end++) {
        Note *first = &notes->at[start];
        while (note_has_file(first) && end < notes->len &&
               strcmp(note_path_now(&notes->at[end]), note_path_now(first)) == 0 &&
               (!by_side || notes->at[end].side == first->side))
            end++;
        ok = note_has_file(first) ? list_file(export, &(Notes){.at = first, .len = end - start})
                                  : list_loose(export, first);
    }
    return ok;
}

bool notes_export(const Review *review, NotesFormat format, bool only_open, Buffer *out,
                  Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    Notes notes = {0};
    bool ok = notes_list(review, &notes, error);
    bool is_briefing = review->snapshot && format == NOTES_MARKDOWN;
    if (only_open || is_briefing)
        notes_drop_resolved(&notes);
    if (is_briefing && notes.len > 0)
        briefing_add_opening(review->snapshot, &notes, out);
    ok = ok && notes_follow_renames(review, &notes, error) &&
         notes_judge(review, &notes, true, error);
    char *here = note_path_of(paths, ".", ok ? error : NULL);
    Export export = {review, paths, format, here && here[0] != '/' ? here : "", {0}, out, error};
    if (review_branch(review))
        git_list_commits(review->git, review->snapshot->base, review->snapshot->head,
                         &export.commits);
    ok = ok && here && list_all(&export, &notes);
    if (is_briefing && notes.len > 0)
        briefing_add_closing(review->snapshot, &notes, out);
    ok = ok && (!(out->failed || export.commits.failed) || fail_memory(error));
    free(here);
    buffer_free(&export.commits);
    notes_free(&notes);
    return ok;
}
