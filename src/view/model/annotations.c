#include "view/model/annotations.h"

#include "base/hash.h"
#include "origin/compared.h"
#include "view/model/gap.h"
#include "view/model/state.h"

enum { FILES_COUNTED_AT_ONCE = 16 };

static void release(FileNotes *notes) {
    vec_free(&notes->placements);
    note_set_release(notes->set);
}

void annotations_free(View *view) {
    for (size_t i = 0; i < view->placed.len; i++)
        release(&view->placed.at[i]);
    vec_free(&view->placed);
    note_set_release(view->notes);
}

NoteSet *annotations_set(const View *view) {
    return view->notes;
}

/* A cheap test by file name, so that other files cost no reading. */
static bool has_namesake_notes(const View *view, size_t file) {
    const Notes *notes = &view->notes->notes;
    const File *record = view_file(view, file);
    bool may_be_labelled = view->compared && view->outline->files.len == 1;
    Slice names[] = {slice_basename(outline_old_path(view->outline, record)),
                     slice_basename(outline_path(view->outline, record))};
    for (size_t i = 0; i < notes->len; i++) {
        const Note *note = &notes->at[i];
        if (!note_may_be_in(note, record->flags & FILE_CREATED, record->flags & FILE_DELETED))
            continue;
        Slice then = slice_basename(slice_of(note->path));
        Slice now = slice_basename(slice_of(note_path_now(note)));
        for (size_t k = 0; k < COUNT_OF(names); k++)
            if (may_be_labelled || slice_equal(names[k], then) || slice_equal(names[k], now))
                return true;
    }
    return false;
}

static bool may_have_notes(const View *view, size_t file) {
    return view->notes && view->notes->notes.len > 0 &&
           document_file_is_whole(view->document, file) &&
           view_memo(view, file, MEMO_MAY_HAVE_NOTES, has_namesake_notes);
}

void annotations_use(View *view, NoteSet *set) {
    note_set_hold(set);
    note_set_release(view->notes);
    view->notes = set;
    view->files_counted = view->viewed_count = 0;
    view_forget_memos(view);
    size_t kept = 0;
    for (size_t i = 0; i < view->placed.len; i++)
        if (may_have_notes(view, view->placed.at[i].file))
            view->placed.at[kept++] = view->placed.at[i];
        else
            release(&view->placed.at[i]);
    view->placed.len = kept;
}

static FileNotes *find_placed(const View *view, size_t file) {
    for (size_t i = view->placed.len; i-- > 0;)
        if (view->placed.at[i].file == file)
            return &view->placed.at[i];
    return NULL;
}

bool annotations_need_placing(const View *view, size_t file) {
    if (view->caches->ran_out || !may_have_notes(view, file))
        return false;
    const FileNotes *placed = find_placed(view, file);
    return !placed || placed->set != view->notes;
}

/* In a review, a note on lines that the diff leaves out is drawn under their gap. The one after the
 * last hunk exists only once it is asked for. */
static void make_last_gap(View *view, const FileNotes *notes) {
    const File *record = view_file(view, notes->file);
    if (!view->is_review || record->body == record->end ||
        (record->flags & (FILE_ONE_SIDED | FILE_COMBINED)))
        return;
    const Line *last = reader_line(view->reader, record->end - 1);
    for (size_t i = 0; i < notes->placements.len; i++) {
        const PlacedNote *placed = &notes->placements.at[i];
        if (annotations_is_open_on_code(view, placed) &&
            placed_last_line(placed) >= line_next_number(last, placed->note->side)) {
            gap_expand(view, notes->file, record->end, 0, 0);
            return;
        }
    }
}

void annotations_put(View *view, size_t file, NoteSet *set, PlacedNotes *placements) {
    FileNotes fresh = {file, note_set_hold(set), *placements};
    FileNotes *before = find_placed(view, file);
    *placements = (PlacedNotes){0};
    view_keep_more(view);
    make_last_gap(view, &fresh);
    if (!may_have_notes(view, file)) {
        release(&fresh);
    } else if (before) {
        release(before);
        *before = fresh;
    } else if (!vec_push(&view->placed, fresh)) {
        release(&fresh);
        view->caches->ran_out = true;
    }
}

PlacedNotes annotations_notes(const View *view, size_t file) {
    const FileNotes *placed = find_placed(view, file);
    return placed ? placed->placements : (PlacedNotes){0};
}

NoteSet *annotations_copy(const View *view, size_t file, PlacedNotes *out) {
    const FileNotes *placed = find_placed(view, file);
    if (!placed || placed->placements.len == 0 || placed->set->snapshot != view->notes->snapshot ||
        !vec_reserve(out, placed->placements.len))
        return NULL;
    out->len = placed->placements.len;
    memcpy(out->at, placed->placements.at, out->len * sizeof *out->at);
    return note_set_hold(placed->set);
}

bool annotations_is_drawn(const View *view, const PlacedNote *placed) {
    return placed->state == NOTE_ACTIVE ||
           (placed->state == NOTE_OUTDATED && view->notes->snapshot);
}

bool annotations_is_open_on_code(const View *view, const PlacedNote *placed) {
    return placed->note->subject == ON_CODE && !placed->note->resolved &&
           annotations_is_drawn(view, placed);
}

bool annotations_is_under_heading(const View *view, size_t file, const PlacedNote *placed) {
    return annotations_is_drawn(view, placed) &&
           (placed->note->subject == ON_FILE ||
            (placed->state == NOTE_OUTDATED &&
             (view_file(view, file)->flags & (FILE_DELETED | FILE_BINARY))));
}

static Slice last_line_of(Slice text) {
    Slice line = {0};
    while (text.len > 0)
        line = slice_cut(&text, '\n');
    return slice_trim(line);
}

/* It has a reader of its own, since the caller is using the view's. */
bool annotations_is_under_text(const View *view, const Note *note, size_t line) {
    if (note->subject == ON_REVIEW)
        return line == 0 && view->is_review;
    Reader *reader = &view->caches->spare_reader;
    size_t commit = outline_commit_before(view->outline, line);
    Slice quote = last_line_of(buffer_slice(&note->quote));
    if (commit == NONE || quote.len == 0 ||
        !slice_equal(slice_trim(reader_content(reader, line)), quote))
        return false;
    Buffer id = {0};
    Buffer title = {0};
    reader_commit_title(reader, commit, &id, &title);
    bool is_its =
        note_is_of_commit(note, buffer_slice(&id)) || slice_is(buffer_slice(&title), note->title);
    view->caches->ran_out |= id.failed || title.failed;
    buffer_free(&id);
    buffer_free(&title);
    return is_its;
}

NoteCounts annotations_count(const View *view, size_t file) {
    PlacedNotes placements = annotations_notes(view, file);
    NoteCounts counts = {0};
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        if (placed->note->resolved || placed->state == NOTE_NOT_SHOWN)
            continue;
        if (placed->state == NOTE_OUTDATED || placed->note->fate == FATE_CHANGED)
            counts.outdated++;
        else
            counts.active++;
    }
    return counts;
}

/* A diff shows nothing of a binary file. With neither an id nor the file to go by, a mark holds
 * only in this view. */
static uint64_t binary_digest(const View *view, const File *record, const HeaderFacts *facts,
                              uint64_t digest) {
    if (git_is_id(slice_of(facts->new_id)) || (record->flags & FILE_DELETED))
        return hash_more(digest, slice_head(slice_of(facts->new_id), 7));
    uint64_t stamp = view->compared ? compared_stamp(&view->compared[SIDE_NEW],
                                                     outline_path(view->outline, record))
                                    : 0;
    return digest ^ (stamp ? stamp : (uint64_t)view->made_at);
}

/* The changed lines and the line above each run, but no line numbers: a rebase keeps the mark. */
uint64_t annotations_digest(const View *view, size_t file) {
    Reader *reader = &view->caches->spare_reader;
    const File *record = view_file(view, file);
    Header header = {0};
    reader_header(reader, record, &header);
    const HeaderFacts *facts = &header.facts;
    unsigned shape[] = {record->flags & (FILE_CREATED | FILE_DELETED | FILE_BINARY),
                        facts->old_mode == facts->new_mode ? 0 : facts->new_mode};
    uint64_t digest = hash_bytes((Slice){(const char *)shape, sizeof shape});
    if (facts->binary)
        digest = binary_digest(view, record, facts, digest);
    header_free(&header);
    uint64_t above = 0;
    for (size_t index = record->body; index < record->end; index++) {
        const Line *line = reader_line(reader, index);
        if (line->is.kind == TW_ADD || line->is.kind == TW_DEL || line->is.kind == TW_NO_NEWLINE)
            digest = hash_more(digest ^ above, line->text);
        above = line->is.kind == TW_CONTEXT ? hash_bytes(slice_trim(line->text)) : 0;
    }
    return digest;
}

static bool has_mark(const View *view, size_t file) {
    if (view->tracks_viewed)
        return strings_have(&view->notes->progress.viewed,
                            outline_path(view->outline, view_file(view, file)));
    const ViewedMarks *marks = &view->notes->marks;
    Buffer path = {0};
    compared_add_mark_path(view->compared, view->notes->paths,
                           outline_path(view->outline, view_file(view, file)), &path);
    view->caches->ran_out |= path.failed;
    bool has_it = viewed_has_path(marks, buffer_slice(&path)) &&
                  viewed_has(marks, buffer_slice(&path), annotations_digest(view, file));
    buffer_free(&path);
    return has_it;
}

static bool may_be_viewed(const View *view, size_t file) {
    return view->notes && (view->tracks_viewed || view->notes->marks.len > 0) &&
           file < view->outline->files.len && document_file_is_whole(view->document, file);
}

void annotations_show_review(View *view, const Snapshot *snapshot) {
    view->is_review = snapshot != NULL;
    view->tracks_viewed = snapshot_tracks_viewed(snapshot);
    view->since = snapshot && snapshot->lens == LENS_SINCE ? &snapshot->since : NULL;
}

UpstreamConflicts annotations_conflicts(const View *view, size_t file) {
    if (!view->since || view->since->conflicts.len == 0)
        return (UpstreamConflicts){0};
    Span in = upstream_conflicts_in(&view->since->conflicts,
                                    outline_path(view->outline, view_file(view, file)));
    return (UpstreamConflicts){.at = view->since->conflicts.at + in.start,
                               .len = in.end - in.start};
}

size_t annotations_conflict_line(const View *view, size_t file, const UpstreamConflict *conflict) {
    const File *record = view_file(view, file);
    if ((record->flags & (FILE_DELETED | FILE_BINARY)) || record->body == record->end)
        return 0;
    if (!document_file_is_whole(view->document, file))
        return conflict->under;
    /* git may have matched the lines otherwise, and nothing is drawn past its last hunk. */
    const Line *last = reader_line(&view->caches->spare_reader, record->end - 1);
    return min_size(conflict->under, sub_size(line_next_number(last, SIDE_NEW), 1));
}

bool annotations_viewed(const View *view, size_t file) {
    return may_be_viewed(view, file) && view_memo(view, file, MEMO_VIEWED, has_mark);
}

bool annotations_can_count(const View *view) {
    return may_be_viewed(view, view->files_counted);
}

void annotations_count_viewed(View *view) {
    for (size_t i = 0; i < FILES_COUNTED_AT_ONCE && annotations_can_count(view); i++)
        view->viewed_count += annotations_viewed(view, view->files_counted++);
}

size_t annotations_viewed_count(const View *view) {
    return view->viewed_count;
}
