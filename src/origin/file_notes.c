#include "origin/file_notes.h"

#include "git/revisions.h"
#include "io/file.h"
#include "origin/compared.h"
#include "origin/vouch.h"
#include "review/note_path.h"
#include "review/snapshot.h"

/* Owns the names under which one file's notes are kept. */
typedef struct {
    Buffer sides[SIDE_COUNT];
    bool is_elsewhere;
} NotePaths;

static void note_paths_free(NotePaths *names) {
    buffer_free(&names->sides[SIDE_OLD]);
    buffer_free(&names->sides[SIDE_NEW]);
}

/* The old path starts from wherever the new one does. */
static void follow_reading(const RepoPaths *paths, const FilePatch *patch, NotePaths *names) {
    Buffer *old = &names->sides[SIDE_OLD];
    for (size_t which = 0; which < MOST_READINGS; which++)
        if (vouch_reading(paths, file_patch_path(patch, SIDE_NEW), which, old) &&
            slice_equal(buffer_slice(old), buffer_slice(&names->sides[SIDE_NEW])) &&
            vouch_reading(paths, file_patch_path(patch, SIDE_OLD), which, old))
            return;
    old->len = 0;
    buffer_add(old, file_patch_path(patch, SIDE_OLD));
}

/* A mailed patch is meant for this repository, even if it builds on others that are not applied. */
static bool has_namesake(const RepoPaths *paths, const FilePatch *patch) {
    char real[PATH_MAX];
    return !patch->is_mailed &&
           path_resolve_inside(paths->work_tree, file_patch_path(patch, SIDE_NEW), real, NULL);
}

static bool find_paths(const Origin *origin, const FilePatch *patch, NotePaths *names,
                       Error *error) {
    const RepoPaths *paths = git_locate(origin->git, error);
    if (!paths)
        return false;
    bool needs_proof = paths->work_tree && !origin->compared && !origin->is_trusted;
    Buffer *sides = names->sides;
    if (needs_proof && vouch_for_path(origin->git, paths, patch, &sides[SIDE_NEW])) {
        follow_reading(paths, patch, names);
    } else if (needs_proof && stop_is_due(origin->git.stop)) {
        return fail_with(error, "git did not say in time which file this is");
    } else {
        names->is_elsewhere = needs_proof && has_namesake(paths, patch);
        for (Side side = SIDE_OLD; side <= SIDE_NEW; side++) {
            sides[side].len = 0;
            buffer_add_text(&sides[side], names->is_elsewhere ? PATH_ELSEWHERE : "");
            if (origin->compared)
                compared_add_note_path(&origin->compared[side], paths, file_patch_path(patch, side),
                                       &sides[side]);
            else
                buffer_add(&sides[side], file_patch_path(patch, side));
        }
    }
    return (!sides[SIDE_OLD].failed && !sides[SIDE_NEW].failed) || fail_memory(error);
}

bool file_notes_version(const FilePatch *patch, const FileText *text, Side side, KeptVersion *kept,
                        Error *error) {
    if (text && (side == SIDE_NEW || text->has_old)) {
        kept->version = (Version){.text = buffer_slice(&text->sides[side].text)};
        return true;
    }
    if (patch->omission.text[0])
        return fail_with(error, "%s", patch->omission.text);
    const Excerpt *excerpt = &patch->sides[side];
    if (!vec_reserve(&kept->numbers, excerpt->numbers.len + 1))
        return fail_memory(error);
    Slice rest = buffer_slice(&excerpt->text);
    for (size_t i = 0; i < excerpt->numbers.len; i++) {
        Slice line = slice_cut(&rest, '\n');
        if (excerpt->numbers.at[i] <= (kept->numbers.len ? *vec_last(&kept->numbers) : 0))
            continue;
        buffer_add(&kept->text, (Slice){line.ptr, line.len + strlen("\n")});
        kept->numbers.at[kept->numbers.len++] = excerpt->numbers.at[i];
    }
    kept->version = (Version){buffer_slice(&kept->text), kept->numbers.at};
    return !kept->text.failed || fail_memory(error);
}

static bool belongs(const Note *note, const FilePatch *patch, const NotePaths *names) {
    /* A copy does not take its source's notes along. */
    bool follows_old = !(patch->file.flags & FILE_COPIED);
    if (note->is_displaced && !note_is_of_commit(note, buffer_slice(&patch->commit)))
        return slice_is(buffer_slice(&names->sides[SIDE_NEW]), note->moved_to);
    return note_may_be_in(note, patch->file.flags & FILE_CREATED,
                          patch->file.flags & FILE_DELETED) &&
           (note_is_on(note, buffer_slice(&names->sides[SIDE_NEW])) ||
            (follows_old && note_is_on(note, buffer_slice(&names->sides[SIDE_OLD]))) ||
            (names->is_elsewhere && note_is_on(note, file_patch_path(patch, SIDE_NEW))));
}

/* A namesake's note shows only where its own code does. */
static bool is_stray(const PlacedNote *placed, const NotePaths *names) {
    return names->is_elsewhere && placed->state != NOTE_ACTIVE &&
           !slice_starts(slice_of(placed->note->path), PATH_ELSEWHERE);
}

static bool is_on_changed_line(const PlacedNote *placed, const FilePatch *patch) {
    const Excerpt *side = &patch->sides[placed->note->side];
    for (size_t i = 0; placed->state == NOTE_ACTIVE && i < side->changed.len; i++)
        if (side->changed.at[i] >= placed->range.line &&
            side->changed.at[i] <= placed->range.end_line)
            return true;
    return false;
}

/* Asks git once for notes in a row that were written on one commit. */
typedef struct {
    const Review *review;
    const FilePatch *patch;
    const char *asked; /* the commit; or NULL */
    bool is_in_line;   /* with the patch's, which therefore is not what it was rewritten to */
    bool ran_out;
} Ownership;

/* In a log, a note shows on its own commit, or on what that became: the one with its title, or the
 * one that now makes its lines. A note on the whole change shows where its lines are made. */
static bool is_of_this_commit(Ownership *ownership, const PlacedNote *placed) {
    const Note *note = placed->note;
    const FilePatch *patch = ownership->patch;
    if (patch->commit.len == 0 || note->created == 0 ||
        note_is_of_commit(note, buffer_slice(&patch->commit)))
        return true;
    if (!note->commit[0])
        return is_on_changed_line(placed, patch) ||
               (patch->is_in_first_commit && !review_branch(ownership->review));
    if (!slice_is(buffer_slice(&patch->title), note->title) && !is_on_changed_line(placed, patch))
        return false;
    if (!ownership->asked || strcmp(ownership->asked, note->commit) != 0)
        ownership->is_in_line = git_are_in_line(ownership->review->git, note->commit,
                                                patch->commit.ptr, &ownership->ran_out);
    ownership->asked = note->commit;
    return !ownership->is_in_line;
}

/* Code that this diff was never meant to show has not changed by being absent from it. */
static void excuse(const Review *review, const FilePatch *patch, PlacedNote *placed) {
    const Note *note = placed->note;
    bool is_other_base =
        note->side == SIDE_OLD && review->snapshot && review->snapshot->lens == LENS_SINCE;
    bool is_apart =
        note->is_apart && patch->commit.len == 0 && (note->commit[0] || review_branch(review));
    if (placed->state == NOTE_OUTDATED && (is_other_base || is_apart))
        *placed = (PlacedNote){.note = note, .state = NOTE_NOT_SHOWN, .range = placed->range};
}

/* Puts each of a side's notes either in `out`, at its `earlier` place, or in `fresh`. */
static bool gather(const FilePatch *patch, const NotePaths *names, Side side, const Notes *notes,
                   const PlacedNotes *earlier, PlacedNotes *out, PlacedNotes *fresh) {
    for (size_t i = 0; i < notes->len; i++) {
        PlacedNote placed = {.note = &notes->at[i]};
        if (placed.note->side != side || !belongs(placed.note, patch, names))
            continue;
        const PlacedNote *known = earlier->len ? bsearch(&placed, earlier->at, earlier->len,
                                                         sizeof placed, placed_order_by_id)
                                               : NULL;
        known = known && known->note->side == side ? known : NULL;
        placed = known ? *known : placed;
        placed.note = &notes->at[i];
        if (!vec_push(known ? out : fresh, placed))
            return false;
    }
    return true;
}

static bool place_fresh(Ownership *ownership, const NotePaths *names, const FileText *text,
                        Side side, PlacedNotes *fresh, PlacedNotes *out, Error *error) {
    const FilePatch *patch = ownership->patch;
    KeptVersion kept = {0};
    bool has_lines = !(patch->file.flags & FILE_BINARY);
    bool ok = (!has_lines || file_notes_version(patch, text, side, &kept, error)) &&
              notes_place(ownership->review, kept.version, fresh, error);
    kept_version_free(&kept);
    for (size_t i = 0; ok && i < fresh->len; i++) {
        PlacedNote *placed = &fresh->at[i];
        placed->fate = has_lines ? placed->fate : FATE_UNKNOWN;
        excuse(ownership->review, patch, placed);
        ok = is_stray(placed, names) || !is_of_this_commit(ownership, placed) ||
             vec_push(out, *placed);
        ok = (ok && !ownership->ran_out) || fail_memory(error);
    }
    return ok;
}

bool file_notes_place(const Origin *origin, const Review *review, const FilePatch *patch,
                      const FileText *text, const Notes *notes, PlacedNotes *out, Error *error) {
    NotePaths names = {0};
    Ownership ownership = {.review = review, .patch = patch};
    PlacedNotes earlier = *out;
    PlacedNotes fresh = {0};
    *out = (PlacedNotes){0};
    if (earlier.len > 0)
        qsort(earlier.at, earlier.len, sizeof *earlier.at, placed_order_by_id);
    bool ok = find_paths(origin, patch, &names, error);
    for (Side side = SIDE_OLD; ok && side <= SIDE_NEW; side++) {
        fresh.len = 0;
        ok = (gather(patch, &names, side, notes, &earlier, out, &fresh) || fail_memory(error)) &&
             (fresh.len == 0 || place_fresh(&ownership, &names, text, side, &fresh, out, error));
    }
    placed_notes_sort(out);
    vec_free(&earlier);
    vec_free(&fresh);
    note_paths_free(&names);
    return ok;
}

bool file_notes_add(const Origin *origin, const Review *review, const FilePatch *patch,
                    const FileText *text, NoteDraft draft, Error *error) {
    NotePaths names = {0};
    KeptVersion kept = {0};
    bool ok = find_paths(origin, patch, &names, error);
    /* Both compared files exist, whereas a renamed file has only its new name. */
    draft.path = buffer_slice(&names.sides[origin->compared ? draft.side : SIDE_NEW]);
    /* An export reads an absolute path only for a note that keeps the whole file. */
    bool is_only_named = !origin->compared && slice_starts(draft.path, "/");
    bool has_lines = draft.subject == ON_CODE || !patch->omission.text[0];
    ok = ok && (has_lines || !is_only_named || fail_with(error, "%s", patch->omission.text)) &&
         (!has_lines ||
          file_notes_version(patch, is_only_named ? NULL : text, draft.side, &kept, error));
    draft.version = kept.version;
    draft.patch_file = origin->patch_file;
    if (!snapshot_is_uncommitted(review->snapshot, buffer_slice(&patch->commit))) {
        draft.commit = buffer_slice(&patch->commit);
        draft.title = buffer_slice(&patch->title);
    }
    ok = ok && note_add(review, &draft, &(int64_t){0}, error);
    kept_version_free(&kept);
    note_paths_free(&names);
    return ok;
}
