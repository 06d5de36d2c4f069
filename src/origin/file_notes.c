#include "origin/file_notes.h"

#include "io/file.h"
#include "origin/compared.h"
#include "origin/vouch.h"
#include "review/note_path.h"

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

/* The whole side if it is at hand. Otherwise what the hunks show, as far as they are in order. */
static bool read_version(const FilePatch *patch, const FileText *text, Side side, KeptVersion *kept,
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

bool file_notes_place(const Origin *origin, const Review *review, const FilePatch *patch,
                      const FileText *text, const Notes *notes, PlacedNotes *out, Error *error) {
    NotePaths names = {0};
    PlacedNotes found = {0};
    bool ok = find_paths(origin, patch, &names, error);
    out->len = 0;
    for (Side side = SIDE_OLD; ok && side <= SIDE_NEW; side++) {
        found.len = 0;
        for (const Note *note = notes->at; ok && note < notes->at + notes->len; note++)
            if (note->side == side && belongs(note, patch, &names))
                ok = vec_push(&found, (PlacedNote){.note = note}) || fail_memory(error);
        KeptVersion kept = {0};
        ok = ok && (found.len == 0 || (read_version(patch, text, side, &kept, error) &&
                                       notes_place(review, kept.version, &found, error)));
        kept_version_free(&kept);
        for (size_t i = 0; ok && i < found.len; i++)
            ok = is_stray(&found.at[i], &names) || vec_push(out, found.at[i]) || fail_memory(error);
    }
    vec_free(&found);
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
    ok = ok && read_version(patch, is_only_named ? NULL : text, draft.side, &kept, error);
    draft.version = kept.version;
    ok = ok && note_add(review, &draft, &(int64_t){0}, error);
    kept_version_free(&kept);
    note_paths_free(&names);
    return ok;
}
