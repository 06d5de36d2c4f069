#include "stage/plan.h"

#include "base/limits.h"
#include "git/changes.h"
#include "stage/checkout.h"
#include "stage/conflict.h"
#include "stage/discard.h"
#include "stage/staged_blobs.h"

static bool is_folder(const FilePick *file) {
    return slice_ends(slice_of(file->paths[SIDE_NEW]), "/");
}

/* Another repository is counted in `left_out`, unless that is NULL. */
static bool unfold(Git git, Picks *picks, size_t *left_out, Error *error) {
    Strings folders = {0};
    Strings files = {0};
    size_t kept = 0;
    for (size_t i = 0; i < picks->files.len; i++) {
        FilePick *file = &picks->files.at[i];
        if (is_folder(file)) {
            strings_add(&folders, slice_of(file->paths[SIDE_NEW]));
            file_pick_free(file);
        } else {
            picks->files.at[kept++] = *file;
        }
    }
    picks->files.len = kept;
    strings_sort(&folders);
    bool ok = git_list_untracked(git, &folders, &files, error);
    for (size_t i = 0; ok && i < files.len; i++) {
        Slice path = slice_of(files.at[i]);
        if (slice_chop(&path, "/") && left_out) {
            ++*left_out;
            continue;
        }
        FilePick *file = picks_add(picks, path, path);
        if (file)
            file->exists[SIDE_NEW] = file->is_unseen = file->is_whole = true;
        ok = file || fail_memory(error);
    }
    strings_free(&folders);
    strings_free(&files);
    return ok;
}

/* What is discarded whole need not get into the repository. */
static unsigned parts_needed(const Picks *picks, Deed deed) {
    bool is_staged = picks->section == SECTION_STAGED;
    if (deed == DEED_STAGE && is_staged)
        return STANDING_HEAD;
    if (deed == DEED_STAGE || deed == DEED_RESOLVE)
        return STANDING_DISK | STANDING_ADDS;
    bool reads_blobs = is_staged;
    for (size_t i = 0; deed == DEED_DISCARD && i < picks->files.len; i++)
        reads_blobs |= !picks->files.at[i].is_whole;
    return (is_staged ? STANDING_HEAD : 0) | STANDING_DISK | (reads_blobs ? STANDING_BLOBS : 0);
}

static bool plan_staging(const Planning *planning, const FilePick *file) {
    Side from = planning->picks->section == SECTION_STAGED ? SIDE_NEW : SIDE_OLD;
    Outcome outcome = {0};
    bool ok = outcome_find(planning, file, from, &outcome) &&
              outcome_put_in_index(planning, file, from, &outcome);
    if (ok && from == SIDE_OLD)
        vec_last(&planning->step->paths)->stays_modified =
            !entry_equal(&outcome.entry, &outcome.sides[SIDE_NEW]);
    outcome_free(&outcome);
    return ok;
}

static bool plan_file(const Planning *planning, const FilePick *file, Deed deed, size_t *room) {
    if (planning->picks->section != SECTION_CONFLICTS)
        return deed == DEED_STAGE ? plan_staging(planning, file)
               : deed == DEED_DISCARD
                   ? discard_plan(planning, file, room)
                   : fail_with(planning->error, "%s has no conflict", file->paths[SIDE_NEW]);
    if (deed == DEED_DISCARD)
        return fail_with(planning->error, NO_DISCARDING_CONFLICTS);
    if (deed == DEED_STAGE || deed == DEED_RESOLVE)
        return conflict_resolve(planning, file, deed == DEED_RESOLVE);
    return conflict_take(planning, file, deed != DEED_TAKE_THEIRS, deed != DEED_TAKE_OURS);
}

static void drop_idle_writes(Step *step) {
    for (size_t i = 0; i < step->paths.len; i++) {
        StepPath *path = &step->paths.at[i];
        path->changes_disk &= !disk_file_equal(&path->disk[SIDE_OLD], &path->disk[SIDE_NEW]);
    }
}

bool plan_step(Git git, Picks *picks, Deed deed, Step *step, Error *error) {
    Standing standing = {0};
    Planning planning = {git, picks, &standing, wall_ns(), step, error};
    size_t room = LIMIT_DISCARD_BYTES;
    bool skips_repositories = deed == DEED_DISCARD || picks->files.len > 1;
    bool ok = git_find_head(git, step->head, error) &&
              unfold(git, picks, skips_repositories ? &step->left_out : NULL, error) &&
              standing_read(git, picks, parts_needed(picks, deed), &standing, error);
    for (size_t i = 0; ok && i < picks->files.len; i++)
        ok = standing_check(git, &standing, picks, &picks->files.at[i], error) &&
             plan_file(&planning, &picks->files.at[i], deed, &room);
    standing_free(&standing);
    step->is_discard = deed == DEED_DISCARD;
    ok = ok && checkout_fill(git, step, &room, error);
    drop_idle_writes(step);
    return ok && step_add_displaced(git, step, error) &&
           (!step->is_discard || staged_blobs_keep(git, step, room, error));
}
