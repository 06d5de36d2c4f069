/* Listing every note against the files as they are now. */
#include "review/commands.h"

#include "base/utf8.h"
#include "review/formats.h"
#include "review/note_path.h"
#include "review/page.h"
#include "review/placement.h"
#include "review/renames.h"

enum { LONGEST_SURROUNDING = 500 };

typedef struct {
    const Review *review;
    const RepoPaths *paths;
    NotesFormat format;
    const char *folder;
    Buffer *out;
    Error *error;
} Export;

/* Code points before byte `offset` of a line that the page has. */
static size_t points_before(const Page *page, size_t number, size_t offset) {
    size_t index = page_find(page, number);
    return utf8_count(slice_head(page->lines.at[index].text, offset - page_margin(page, index)));
}

/* Writes `notes`, which are all on one file, as they fall in `version`. */
static bool list_against(const Export *export, const Notes *notes, Version version) {
    const char *path = note_path_now(notes->at);
    PlacedNotes placements = {0};
    Page page = {0};
    bool ok = (vec_reserve(&placements, notes->len) && page_read(&page, version)) ||
              fail_memory(export->error);
    for (; ok && placements.len < notes->len; placements.len++)
        placements.at[placements.len] = (PlacedNote){.note = &notes->at[placements.len]};
    ok = ok && notes_place(export->review, version, &placements, export->error);
    for (size_t i = 0; ok && i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        NoteRange range = placed->range;
        Listing listing = {
            placed->note, path, placed->state != NOTE_ACTIVE, range.line, 1, range.end_line, 0,
            {0}};
        if (!listing.outdated) {
            listing.column += points_before(&page, range.line, range.start);
            listing.end_column = points_before(&page, range.end_line, range.end);
            Slice line = page.lines.at[page_find(&page, range.line)].text;
            if (!placed->note->whole && range.line == range.end_line &&
                line.len <= LONGEST_SURROUNDING)
                listing.surrounding = line;
        } else if (page.lines.len == 0) {
            listing.line = listing.end_line = placed->note->range.line;
        }
        format_note(export->out, export->format, &listing, export->folder);
    }
    page_free(&page);
    vec_free(&placements);
    return ok;
}

static bool list_against_kept(const Export *export, Note *note) {
    KeptVersion kept = {0};
    bool ok = note_read_kept(export->review, note, &kept, export->error) &&
              list_against(export, &(Notes){.at = note, .len = 1}, kept.version);
    kept_version_free(&kept);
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
        ok = note_read_kept(export->review, &notes->at[i], &kept, export->error);
        *may = !kept.version.numbers;
        kept_version_free(&kept);
    }
    return ok;
}

static bool list_file(const Export *export, const Notes *notes) {
    const char *path = note_path_now(notes->at);
    Buffer text = {0};
    bool is_readable;
    bool ok = may_read(export, notes, &is_readable);
    bool at_hand = ok && is_readable && note_read_file(export->paths, path, &text, NULL);
    ok = ok && (!text.failed || fail_memory(export->error));
    /* With no work tree to lose it from, a relative path is a patch's, and says nothing of age. */
    if (!is_readable || (!at_hand && !export->paths->work_tree && path[0] != '/'))
        for (size_t i = 0; ok && i < notes->len; i++)
            ok = list_against_kept(export, &notes->at[i]);
    else if (ok)
        ok = list_against(export, notes, (Version){.text = {text.ptr, at_hand ? text.len : 0}});
    buffer_free(&text);
    return ok;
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

bool notes_export(const Review *review, NotesFormat format, Buffer *out, Error *error) {
    const RepoPaths *paths = git_locate(review->git, error);
    if (!paths)
        return false;
    Notes notes = {0};
    bool ok = notes_list(review, &notes, error) && notes_follow_renames(review, &notes, error);
    if (notes.len)
        qsort(notes.at, notes.len, sizeof *notes.at, by_path_and_line);
    char *here = note_path_of(paths, ".", ok ? error : NULL);
    ok = ok && here;
    Export export = {review, paths, format, here && here[0] != '/' ? here : "", out, error};
    for (size_t start = 0, end = 0; ok && start < notes.len; start = end) {
        const char *path = note_path_now(&notes.at[start]);
        while (end < notes.len && strcmp(note_path_now(&notes.at[end]), path) == 0)
            end++;
        ok = list_file(&export, &(Notes){.at = notes.at + start, .len = end - start});
    }
    free(here);
    notes_free(&notes);
    return ok && (!out->failed || fail_memory(error));
}
