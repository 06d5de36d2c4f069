#include "filter/supplier.h"

#include "base/limits.h"
#include "base/require.h"
#include "origin/file_notes.h"
#include "review/renames.h"
#include "view/model/annotations.h"
#include "view/model/file_texts.h"

enum {
    /* Each of these files costs a blob, and lexing it up to its hunks. Past them, colours are
     * guessed from the hunks. */
    FILES_WITH_TEXTS = 30,
    /* So many that are not at hand, before any that is, mean a diff from some other repository. */
    MOST_MISSING = 3,

    TEXT_PATIENCE_MS = 300,
    RENAME_PATIENCE_MS = 150,
    NOTES_PATIENCE_MS = 600,
};

void supplier_init(Supplier *supplier, const Source *source, Repo *repo) {
    *supplier = (Supplier){.origin = source_origin(source, (Git){repo, &supplier->for_texts})};
}

void supplier_add_notes(Supplier *supplier, Database *database, bool is_waiting) {
    supplier->review = (Review){database, {supplier->origin.git.repo, &supplier->for_notes}, NULL};
    supplier->for_notes.deadline = is_waiting ? now_ms() + NOTES_PATIENCE_MS : 0;
    supplier->for_texts.deadline = is_waiting ? now_ms() + TEXT_PATIENCE_MS : 0;
}

static void keep_problem(Supplier *supplier, const Error *cause) {
    if (!supplier->problem.text[0])
        error_set(&supplier->problem, "notes are not shown: %s", cause->text);
}

/* Where git refuses the repository there is nothing to read, and no need to say so. */
static void read_notes(Supplier *supplier, View *view) {
    Error error;
    Review review = supplier->review;
    supplier->has_read_notes = true;
    bool is_located = git_locate(review.git, &error) != NULL;
    NoteSet *set = is_located ? note_set_read(&review, NULL, &error) : NULL;
    Stop for_renames = {.deadline = review.git.stop->deadline ? now_ms() + RENAME_PATIENCE_MS : 0};
    review.git.stop = &for_renames;
    if (set ? !notes_follow_renames(&review, &set->notes, &error) : !git_refuses(review.git))
        keep_problem(supplier, &error);
    annotations_use(view, set);
    note_set_release(set);
}

static void supply_file(Supplier *supplier, View *view, size_t file, bool places_notes) {
    size_t limit = places_notes ? LIMIT_SOURCE_BYTES : LIMIT_SYNTAX_SOURCE_BYTES;
    FilePatch patch;
    Error error;
    bool ok = file_patch_copy(&patch, view_document(view), file, limit, &error);
    FileText *text =
        ok && !places_notes ? origin_read_nearby(&supplier->origin, &patch, limit) : NULL;
    if (ok && !text)
        text = origin_read_text(&supplier->origin, &patch, limit, NULL);
    file_texts_trim(view);
    file_texts_put(view, file, text);
    if (places_notes) {
        NoteSet *set = annotations_set(view);
        PlacedNotes placements = {0};
        if (!ok || !file_notes_place(&supplier->origin, &supplier->review, &patch, text,
                                     &set->notes, &placements, &error))
            keep_problem(supplier, &error);
        annotations_put(view, file, set, &placements);
    }
    file_text_release(text);
    file_patch_free(&patch);
}

void supply_item(Supplier *supplier, View *view, const Item *item, Supplied *supplied) {
    REQUIRE(supplier->origin.git.stop == &supplier->for_texts);
    size_t file = item->file;
    if (file == NONE || file < supplied->files_entered)
        return;
    supplied->files_entered = file + 1;
    if (supplier->review.database && !supplier->has_read_notes)
        read_notes(supplier, view);
    bool places_notes = annotations_need_placing(view, file);
    bool is_hopeless = supplied->texts_found == 0 && supplied->texts_missing >= MOST_MISSING;
    if (!places_notes &&
        (file >= FILES_WITH_TEXTS || is_hopeless || !file_texts_are_needed(view, file)))
        return;
    supply_file(supplier, view, file, places_notes);
    ++*(file_texts_find(view, file) ? &supplied->texts_found : &supplied->texts_missing);
}
