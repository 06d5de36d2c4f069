/* Listing every note against the files as they are now. */
#include "review/commands.h"

#include "base/utf8.h"
#include "review/formats.h"
#include "review/locate.h"
#include "review/page.h"
#include "review/placement.h"

enum { LONGEST_SURROUNDING = 500 };

typedef struct {
    const Review *review;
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
    bool ok = notes_follow(export->review, notes, slice_of(path), (Slice){0}, version, &placements,
                           export->error) &&
              (page_read(&page, version) || fail_memory(export->error));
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

static bool list_file(const Export *export, const Notes *notes) {
    const Repo *repo = export->review->repo;
    const char *path = note_path_now(notes->at);
    Buffer text = {0};
    bool at_hand = note_read_file(repo, path, &text, NULL);
    bool ok = !text.failed || fail_memory(export->error);
    /* With no work tree to lose it from, a relative path is a patch's, and says nothing of age. */
    if (!at_hand && !repo->work_tree && path[0] != '/')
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
    Notes notes = {0};
    bool ok = notes_list(review, &notes, error) && notes_locate(review, &notes, error);
    if (notes.len)
        qsort(notes.at, notes.len, sizeof *notes.at, by_path_and_line);
    char *here = note_path_of(review->repo, ".", NULL);
    Export export = {review, format, here && here[0] != '/' ? here : "", out, error};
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
