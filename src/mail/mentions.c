#include "mail/mentions.h"

#include "base/limits.h"
#include "origin/file_notes.h"
#include "review/snapshot.h"

/* How well a file of some patch suits a note; each is better than those before it. */
enum {
    FIT_NAME = 1,
    FIT_TEXT,    /* the file has its code */
    FIT_CONTEXT, /* the hunks show that */
    FIT_OWN,     /* it was written on this patch, or on one with its title */
    FIT_CHANGE,  /* the patch adds or removes its code */
    FIT_OWN_TEXT,
    FIT_SAME_COMMIT,
};

typedef struct {
    Series *series;
    const Review *review;
    const Notes *notes;
    Mentions *mentions; /* one for each note, in their order */
    Strings names;      /* of the noted files, without folders */
    Error *error;
} Placing;

/* An id is not enough: a cover letter has that of the last patch, and `git format-patch
 * --zero-commit` gives all the same one. A mail's subject has a tag before the commit's title. */
static bool is_same_commit(const Note *note, const Letter *letter) {
    return note_is_of_commit(note, buffer_slice(&letter->id)) &&
           slice_ends(buffer_slice(&letter->title), note->title);
}

static bool is_own(const Note *note, const Letter *letter) {
    return is_same_commit(note, letter) ||
           (note->title[0] && slice_is(buffer_slice(&letter->title), note->title));
}

/* The rows of the file's hunks that show any of the range. Sets `*is_change` if one is not context.
 */
static Span find_rows(Reader *reader, const File *file, const PlacedNote *placed, bool *is_change) {
    Span rows = {0};
    for (size_t at = file->body; at < file->end; at++) {
        const Parsed *is = &reader_line(reader, at)->is;
        size_t number = placed->note->side == SIDE_OLD ? is->old_no : is->new_no;
        if (!kind_is_code(is->kind) || number < placed->range.line)
            continue;
        if (number > placed->range.end_line)
            break;
        rows = (Span){rows.end ? rows.start : at, at + 1};
        *is_change |= is->kind != TW_CONTEXT;
    }
    return rows;
}

/* Of equals, new code belongs to the last patch that has it, and old code to the first. */
static void consider(const Placing *placing, size_t file, const PlacedNote *placed) {
    Series *series = placing->series;
    const File *record = &series->document.outline.files.at[file];
    const Note *note = placed->note;
    bool is_active = placed->state == NOTE_ACTIVE;
    bool is_change = false;
    Mention mention = {.note = note,
                       .letter = series_letter_at(series, record->first),
                       .file = file,
                       .range = is_active ? placed->range : note->range,
                       .has_changed = placed->state == NOTE_OUTDATED};
    if (is_active && note->subject == ON_CODE)
        mention.rows = find_rows(&series->reader, record, placed, &is_change);
    const Letter *letter = &series->letters.at[mention.letter];
    bool is_home = is_own(note, letter);
    mention.fit = is_active && is_same_commit(note, letter) ? FIT_SAME_COMMIT
                  : is_active && is_home                    ? FIT_OWN_TEXT
                  : is_change                               ? FIT_CHANGE
                  : is_home                                 ? FIT_OWN
                  : mention_is_shown(&mention)              ? FIT_CONTEXT
                  : is_active                               ? FIT_TEXT
                                                            : FIT_NAME;
    Mention *best = &placing->mentions->at[note - placing->notes->at];
    /* In a thread, other people's replies quote the patch too. */
    bool is_quote = (record->flags & FILE_QUOTED) && !is_home;
    if (is_quote
            ? best->fit == 0
            : mention.fit > best->fit || (mention.fit == best->fit && note->side == SIDE_NEW)) {
        *best = mention;
        best->fit = is_quote ? FIT_NAME : mention.fit;
    }
}

/* The path that a file has once the later patches have renamed it. */
static Slice final_path(const Outline *outline, const Letter *letter, size_t file) {
    Slice path = outline_path(outline, &outline->files.at[file]);
    for (size_t i = file + 1; i < outline->files.len; i++) {
        const File *later = &outline->files.at[i];
        if ((later->flags & FILE_RENAMED) && later->first >= letter->lines.end &&
            slice_equal(outline_old_path(outline, later), path))
            path = outline_path(outline, later);
    }
    return path;
}

/* A note on the whole change knows its file by the last name. */
static bool rename_patch(FilePatch *patch, Slice path) {
    if (slice_equal(path, file_patch_path(patch, SIDE_NEW)))
        return true;
    buffer_free(&patch->paths[SIDE_OLD]);
    patch->paths[SIDE_OLD] = patch->paths[SIDE_NEW];
    patch->paths[SIDE_NEW] = (Buffer){0};
    buffer_add(&patch->paths[SIDE_NEW], path);
    return !patch->paths[SIDE_NEW].failed;
}

static bool place_in_file(const Placing *placing, size_t file) {
    const Review *review = placing->review;
    const Series *series = placing->series;
    const Outline *outline = &series->document.outline;
    const File *record = &outline->files.at[file];
    const Letter *letter = &series->letters.at[series_letter_at(series, record->first)];
    Origin origin = {.git = review->git, .is_trusted = review_branch(review) != NULL};
    Slice path =
        origin.is_trusted ? final_path(outline, letter, file) : outline_path(outline, record);
    if (!strings_have(&placing->names, slice_basename(path)) &&
        !strings_have(&placing->names, slice_basename(outline_path(outline, record))) &&
        !strings_have(&placing->names, slice_basename(outline_old_path(outline, record))))
        return true;
    FilePatch patch;
    PlacedNotes placed = {0};
    Error why = {""};
    bool ok = file_patch_copy(&patch, &series->document, file, LIMIT_SOURCE_BYTES, placing->error);
    /* A file whose hunks cannot be read takes no notes, which then bring their own code. */
    if (ok && patch.omission.text[0] && !(record->flags & FILE_BINARY)) {
        file_patch_free(&patch);
        return true;
    }
    FileText *text = ok ? origin_read_text(&origin, &patch, LIMIT_SOURCE_BYTES, &why) : NULL;
    /* With no commit, it gets the notes of every patch. */
    patch.commit.len = 0;
    ok = ok &&
         (((text || !error_blames_memory(&why)) && rename_patch(&patch, path)) ||
          fail_memory(placing->error)) &&
         file_notes_place(&origin, review, &patch, text, placing->notes, &placed, placing->error);
    for (size_t i = 0; ok && i < placed.len; i++)
        consider(placing, file, &placed.at[i]);
    vec_free(&placed);
    file_text_release(text);
    file_patch_free(&patch);
    return ok;
}

/* The lines above the letter's first file that are the note's quote; of several, the nearest. */
static Span find_in_message(Series *series, const Letter *letter, const Note *note) {
    Span found = {0};
    size_t expected = letter->message.start + sub_size(note->range.line, 1);
    for (size_t first = letter->lines.start; first < letter->message.end; first++) {
        Slice rest = buffer_slice(&note->quote);
        size_t end = first;
        bool matches = true;
        do {
            Slice wanted = slice_trim(slice_cut(&rest, '\n'));
            Slice text = slice_trim(series_text(series, letter, end++));
            matches = note->whole ? slice_equal(text, wanted) : slice_find(text, wanted) != NONE;
        } while (matches && rest.len > 0 && end < letter->message.end);
        if (matches && rest.len == 0 && (found.end == 0 || first <= expected))
            found = (Span){first, end};
    }
    return found;
}

/* A note that no file took goes to its own letter, or else to the opening one. */
static void place_loose(Series *series, Mention *mention) {
    const Note *note = mention->note;
    mention->letter = series_opening(series);
    for (size_t i = 0; note->subject != ON_REVIEW && i < series->letters.len; i++) {
        const Letter *letter = &series->letters.at[i];
        Span rows = note->subject == ON_MESSAGE ? find_in_message(series, letter, note) : (Span){0};
        unsigned fit = is_same_commit(note, letter) ? FIT_SAME_COMMIT
                       : is_own(note, letter)       ? (rows.end ? FIT_OWN_TEXT : FIT_OWN)
                       : rows.end                   ? FIT_TEXT
                                                    : 0;
        if (fit > mention->fit) {
            mention->fit = fit;
            mention->letter = i;
            mention->rows = rows;
        }
    }
    mention->has_changed = note->subject == ON_MESSAGE && !mention_is_shown(mention);
}

static int by_place(const void *a, const void *b) {
    const Mention *pair[] = {a, b};
    size_t keys[2][5];
    for (size_t i = 0; i < 2; i++) {
        const Mention *mention = pair[i];
        keys[i][0] = mention->letter;
        keys[i][1] = step_index(mention->file, true);
        keys[i][2] = mention->rows.end;
        keys[i][3] = mention->note->subject != ON_REVIEW;
        keys[i][4] = (size_t)mention->note->id;
    }
    for (size_t k = 0; k < COUNT_OF(keys[0]); k++)
        if (keys[0][k] != keys[1][k])
            return keys[0][k] < keys[1][k] ? -1 : 1;
    return 0;
}

bool mentions_place(Series *series, const Review *review, const Notes *notes, Mentions *mentions,
                    Error *error) {
    Placing placing = {series, review, notes, mentions, {0}, error};
    bool ok = true;
    for (size_t i = 0; ok && i < notes->len; i++) {
        const Note *note = &notes->at[i];
        strings_add(&placing.names, slice_basename(slice_of(note->path)));
        strings_add(&placing.names, slice_basename(slice_of(note_path_now(note))));
        ok = vec_push(mentions, ((Mention){.note = note, .file = NONE, .range = note->range}));
    }
    strings_sort(&placing.names);
    ok = (ok && !placing.names.failed) || fail_memory(error);
    for (size_t i = 0; ok && i < series->document.outline.files.len; i++)
        ok = place_in_file(&placing, i);
    for (size_t i = 0; ok && i < mentions->len; i++)
        if (mentions->at[i].file == NONE)
            place_loose(series, &mentions->at[i]);
    if (ok && mentions->len > 0)
        qsort(mentions->at, mentions->len, sizeof *mentions->at, by_place);
    strings_free(&placing.names);
    return ok;
}
