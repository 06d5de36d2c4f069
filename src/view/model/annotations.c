#include "view/model/annotations.h"

#include "base/hash.h"
#include "base/limits.h"
#include "review/locate.h"

enum { FILES_COUNTED_AT_ONCE = 16 };

static void forget_placements(Annotations *annotations) {
    for (size_t i = 0; i < annotations->placed.len; i++)
        vec_free(&annotations->placed.at[i].placements);
    annotations->placed.len = annotations->files_counted = annotations->viewed_count = 0;
    annotations->file_without = NONE;
}

void annotations_free(View *view) {
    Annotations *annotations = view->annotations;
    if (!annotations)
        return;
    forget_placements(annotations);
    vec_free(&annotations->placed);
    notes_free(&annotations->notes);
    vec_free(&annotations->marks);
    reader_free(&annotations->reader);
    free(annotations);
    view->annotations = NULL;
}

bool annotations_load(View *view, const Review *review, Error *error) {
    if (!view->annotations) {
        if (!(view->annotations = calloc(1, sizeof *view->annotations)))
            return fail_memory(error);
        reader_init(&view->annotations->reader, view->document, 1);
    }
    Annotations *annotations = view->annotations;
    annotations->review = review;
    forget_placements(annotations);
    for (size_t file = 0; file < view->file_states.len; file++) {
        bool by_hand = view_state(view, file) & STATE_FOLD_BY_HAND;
        view_set_state(view, file, STATE_VIEWED_KNOWN | (by_hand ? 0 : STATE_FOLD_DECIDED), false);
    }
    view->epoch++;
    return notes_list(review, &annotations->notes, error) &&
           viewed_list(review, &annotations->marks, error) &&
           notes_locate(review, &annotations->notes, error);
}

static Slice diff_path(const View *view, size_t file, Side side) {
    const File *record = view_file(view, file);
    return side == SIDE_OLD ? outline_old_path(view->outline, record)
                            : outline_path(view->outline, record);
}

/* A diff's path is the repository's own, unless it is relative or keeps a prefix. */
void annotations_path(const View *view, size_t file, Side side, Buffer *path) {
    const Origin *origin = view->texts.origin;
    Slice named = diff_path(view, file, side);
    char *found = origin_locate(origin, side, named, NULL);
    char *kept = found ? note_path_of(origin->repo, found, NULL) : NULL;
    bool is_link = kept && !origin->compared &&
                   !slice_equal(slice_basename(slice_of(kept)), slice_basename(named));
    /* git difftool's copies do not outlast it, so the name in the diff serves better. */
    bool is_copy = kept && (strstr(kept, "/git-blob-") || strstr(kept, "/git-difftool."));
    buffer_clear(path);
    buffer_add(path, kept && !is_link && !is_copy ? slice_of(kept) : named);
    free(found);
    free(kept);
}

bool annotations_version(View *view, size_t file, Side side, KeptVersion *kept, Error *error) {
    const FileText *source = file_texts_load(&view->texts, file, LIMIT_SOURCE_BYTES, NULL);
    bool whole = source && (side == SIDE_NEW || source->has_old);
    const File *record = view_file(view, file);
    bool ok = vec_reserve(&kept->numbers, 1);
    if (whole)
        buffer_add(&kept->text, buffer_slice(&source->sides[side].text));
    for (size_t index = record->body; !whole && ok && index < record->end; index++) {
        const Line *line = reader_line(&view->annotations->reader, index);
        uint32_t number = line_number(line, side);
        if (number == 0 || (kept->numbers.len > 0 && number <= *vec_last(&kept->numbers)))
            continue;
        if (kept->text.len + line->text.len > LIMIT_SOURCE_BYTES)
            return fail_with(error, "the file is larger than the limit of %zu MiB for notes",
                             LIMIT_SOURCE_BYTES / MIB);
        buffer_add(&kept->text, line_content(line));
        buffer_add_byte(&kept->text, '\n');
        ok = vec_push(&kept->numbers, number);
    }
    kept->version = (Version){buffer_slice(&kept->text), whole ? NULL : kept->numbers.at};
    return (ok && !kept->text.failed) || fail_memory(error);
}

/* A cheap test by file name, so that other files cost no reading. Bit 0 is the old side. */
static unsigned sides_with_notes(const View *view, size_t file) {
    const Notes *notes = &view->annotations->notes;
    bool may_be_labelled = view->texts.origin->compared && view->outline->files.len == 1;
    Slice names[] = {slice_basename(diff_path(view, file, SIDE_OLD)),
                     slice_basename(diff_path(view, file, SIDE_NEW))};
    unsigned flags = view_file(view, file)->flags;
    unsigned sides = 0;
    for (size_t i = 0; i < notes->len; i++) {
        /* A rename can show as a deletion and a creation; each note belongs to one of them. */
        if (notes->at[i].side == SIDE_OLD ? flags & FILE_CREATED
                                          : (flags & FILE_DELETED) && notes->at[i].moved_to)
            continue;
        Slice then = slice_basename(slice_of(notes->at[i].path));
        Slice now = slice_basename(slice_of(note_path_now(&notes->at[i])));
        for (size_t k = 0; k < COUNT_OF(names); k++)
            if (may_be_labelled || slice_equal(names[k], then) || slice_equal(names[k], now))
                sides |= 1U << notes->at[i].side;
    }
    return sides;
}

static void place_side(View *view, size_t file, Side side, const Buffer paths[2],
                       PlacedNotes *out) {
    const Annotations *annotations = view->annotations;
    KeptVersion kept = {0};
    PlacedNotes found = {0};
    if (annotations_version(view, file, side, &kept, NULL) &&
        notes_follow(annotations->review, &annotations->notes, buffer_slice(&paths[SIDE_OLD]),
                     buffer_slice(&paths[SIDE_NEW]), kept.version, &found, NULL))
        for (size_t i = 0; i < found.len; i++)
            if (found.at[i].note->side == side)
                (void)vec_push(out, found.at[i]);
    vec_free(&found);
    kept_version_free(&kept);
}

PlacedNotes annotations_notes(View *view, size_t file) {
    Annotations *annotations = view->annotations;
    FileNotes placed = {.file = file};
    if (!annotations || annotations->notes.len == 0 || file == annotations->file_without ||
        !document_file_is_whole(view->document, file))
        return placed.placements;
    for (size_t i = annotations->placed.len; i-- > 0;)
        if (annotations->placed.at[i].file == file)
            return annotations->placed.at[i].placements;
    unsigned sides = sides_with_notes(view, file);
    if (sides == 0 || !vec_reserve(&annotations->placed, 1)) {
        annotations->file_without = file;
        return placed.placements;
    }
    Buffer paths[2] = {{0}};
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        annotations_path(view, file, side, &paths[side]);
    /* A copy does not take its source's notes along. */
    if (view_file(view, file)->flags & FILE_COPIED)
        paths[SIDE_OLD].len = 0;
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        if (sides & 1U << side)
            place_side(view, file, side, paths, &placed.placements);
    buffer_free(&paths[SIDE_OLD]);
    buffer_free(&paths[SIDE_NEW]);
    annotations->placed.at[annotations->placed.len++] = placed;
    return placed.placements;
}

NoteCounts annotations_count(View *view, size_t file) {
    PlacedNotes placements = annotations_notes(view, file);
    NoteCounts counts = {0};
    for (size_t i = 0; i < placements.len; i++) {
        const PlacedNote *placed = &placements.at[i];
        counts.active += !placed->note->resolved && placed->state == NOTE_ACTIVE;
        counts.outdated += !placed->note->resolved && placed->state == NOTE_OUTDATED;
    }
    return counts;
}

/* The changed lines and the line above each run, but no line numbers: a rebase keeps the mark. */
static uint64_t digest_of(View *view, size_t file) {
    Reader *reader = &view->annotations->reader;
    const File *record = view_file(view, file);
    Header header = {0};
    reader_header(reader, record, &header);
    const HeaderFacts *facts = &header.facts;
    unsigned shape[] = {record->flags & (FILE_CREATED | FILE_DELETED | FILE_BINARY),
                        facts->old_mode == facts->new_mode ? 0 : facts->new_mode};
    uint64_t digest = hash_bytes((Slice){(const char *)shape, sizeof shape});
    if (facts->binary)
        digest = hash_more(digest, slice_head(slice_of(facts->new_id), 7));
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

static void mark_path(const View *view, size_t file, Buffer *path) {
    if (view->texts.origin->compared)
        annotations_path(view, file, SIDE_NEW, path);
    else
        buffer_add(path, diff_path(view, file, SIDE_NEW));
}

bool annotations_viewed(View *view, size_t file) {
    const Annotations *annotations = view->annotations;
    if (!annotations || annotations->marks.len == 0 ||
        !document_file_is_whole(view->document, file))
        return false;
    if (!(view_state(view, file) & STATE_VIEWED_KNOWN)) {
        Buffer path = {0};
        mark_path(view, file, &path);
        view_set_state(
            view, file, STATE_VIEWED,
            viewed_has_path(&annotations->marks, buffer_slice(&path)) &&
                viewed_has(&annotations->marks, buffer_slice(&path), digest_of(view, file)));
        view_set_state(view, file, STATE_VIEWED_KNOWN, true);
        buffer_free(&path);
    }
    return view_state(view, file) & STATE_VIEWED;
}

bool annotations_count_viewed(View *view) {
    Annotations *annotations = view->annotations;
    for (size_t i = 0; i < FILES_COUNTED_AT_ONCE; i++) {
        if (!annotations || annotations->marks.len == 0 ||
            annotations->files_counted == view->outline->files.len ||
            !document_file_is_whole(view->document, annotations->files_counted))
            return false;
        annotations->viewed_count += annotations_viewed(view, annotations->files_counted++);
    }
    return true;
}

bool annotations_set_viewed(View *view, size_t file, bool viewed, Error *error) {
    Buffer path = {0};
    mark_path(view, file, &path);
    bool ok = viewed_set(view->annotations->review, buffer_slice(&path), digest_of(view, file),
                         viewed, error);
    buffer_free(&path);
    if (ok)
        view_set_state(view, file, STATE_FOLD_BY_HAND, false);
    return ok;
}
