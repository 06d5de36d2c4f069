#include "stage/undo.h"

#include "base/limits.h"
#include "git/content.h"
#include "stage/merge.h"
#include "stage/staged_blobs.h"
#include "stage/vault.h"

static bool apply(Git git, const Step *step, Attempt *attempt, Error *error) {
    for (size_t i = 0; i < step->paths.len; i++)
        strings_add(&attempt->paths, slice_of(step->paths.at[i].path));
    attempt->only_edits = step_only_edits(step);
    return step_apply(git, step, &attempt->has_begun, error);
}

bool undoable_apply(Git git, Done *done, Attempt *attempt, Error *error) {
    attempt->title = done->step.title;
    if (!step_is_destructive(&done->step))
        return apply(git, &done->step, attempt, error);
    if (!vault_store(git, &done->step, &done->discard, error))
        return false;
    bool ok = apply(git, &done->step, attempt, error);
    if (!attempt->has_begun)
        vault_retire(git, done->discard);
    step_free(&done->step);
    return ok;
}

/* Borrows everything. */
typedef struct {
    Git git;
    bool is_discard, head_has_moved;
    Attempt *attempt;
    Error *error;
} Undoing;

static bool block(const Undoing *undoing, const char *path, const char *how) {
    undoing->attempt->is_blocked = true;
    return fail_with(undoing->error, "%s has since been %s", path, how);
}

static bool merge_entries(const Undoing *undoing, const StepPath *done, StepPath *back) {
    enum { AFTER, NOW, BEFORE, MERGED, TEXTS };
    GitEntry entries[] = {[AFTER] = path_state_entry(&done->index[SIDE_NEW]),
                          [NOW] = path_state_entry(&back->index[SIDE_OLD]),
                          [BEFORE] = path_state_entry(&done->index[SIDE_OLD])};
    Buffer texts[TEXTS] = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(entries); i++)
        ok = entry_is_file(&entries[i])
                 ? git_read_blob(undoing->git, slice_of(entries[i].id), LIMIT_COMPARED_BYTES,
                                 &texts[i], undoing->error)
                 : block(undoing, done->path, "changed in the index");
    GitEntry merged = entries[entries[NOW].mode == entries[AFTER].mode ? BEFORE : NOW];
    ok = ok &&
         (merge_texts(buffer_slice(&texts[AFTER]), buffer_slice(&texts[NOW]),
                      buffer_slice(&texts[BEFORE]), &texts[MERGED]) ||
          block(undoing, done->path, "changed in the index, in the same lines")) &&
         git_write_blob(undoing->git, buffer_slice(&texts[MERGED]), &merged, undoing->error);
    if (ok)
        back->index[SIDE_NEW].stages[STAGE_MERGED] = merged;
    undoing->attempt->has_merged |= ok;
    for (size_t i = 0; i < TEXTS; i++)
        buffer_free(&texts[i]);
    return ok;
}

/* Discarded text matters more than where it was staged, so it comes back whatever the index has. */
static bool plan_index(const Undoing *undoing, const StepPath *done, StepPath *back) {
    const PathState *before = &done->index[SIDE_OLD];
    const PathState *now = &back->index[SIDE_OLD];
    if (path_state_equal(before, &done->index[SIDE_NEW]) || path_state_equal(now, before) ||
        (undoing->is_discard && undoing->head_has_moved && done->changes_disk))
        return true;
    /* An undo that was killed may have removed an entry, and not yet marked it as intended. */
    if (path_state_equal(now, &done->index[SIDE_NEW]) ||
        ((before->flags & PATH_INTENDED) && path_state_equal(now, &(PathState){0}))) {
        back->index[SIDE_NEW] = *before;
        return true;
    }
    if (merge_entries(undoing, done, back))
        return true;
    bool goes_on = undoing->attempt->is_blocked && undoing->is_discard && done->changes_disk;
    undoing->attempt->is_blocked &= !goes_on;
    return goes_on;
}

static bool plan_disk(const Undoing *undoing, const StepPath *done, StepPath *back) {
    const RepoPaths *paths = git_locate(undoing->git, NULL);
    const DiskFile *before = &done->disk[SIDE_OLD];
    const DiskFile *after = &done->disk[SIDE_NEW];
    const DiskFile *now = &back->disk[SIDE_OLD];
    DiskFile *result = &back->disk[SIDE_NEW];
    disk_tidy(paths, done->path);
    if (!disk_read(paths, done->path, LIMIT_DISCARD_BYTES, &back->disk[SIDE_OLD], undoing->error))
        return false;
    back->changes_disk = !disk_file_equal(now, before);
    result->mode = before->mode;
    if (!back->changes_disk || disk_file_equal(now, after)) {
        buffer_add(&result->bytes, buffer_slice(&before->bytes));
        return !result->bytes.failed || fail_memory(undoing->error);
    }
    if (!S_ISREG(before->mode) || !S_ISREG(after->mode) || !S_ISREG(now->mode))
        return block(undoing, done->path,
                     !now->mode     ? "removed"
                     : !after->mode ? "made anew"
                                    : "changed");
    if (!merge_texts(buffer_slice(&after->bytes), buffer_slice(&now->bytes),
                     buffer_slice(&before->bytes), &result->bytes))
        return result->bytes.failed ? fail_memory(undoing->error)
                                    : block(undoing, done->path, "edited in the same lines");
    if ((now->mode ^ after->mode) & S_IXUSR || !((before->mode ^ after->mode) & S_IXUSR))
        result->mode = now->mode;
    undoing->attempt->has_merged = true;
    return true;
}

static bool plan_back(const Undoing *undoing, const Step *step, Step *back) {
    Strings paths = {0};
    PathListing index = {0};
    for (size_t i = 0; i < step->paths.len; i++)
        strings_add(&paths, slice_of(step->paths.at[i].path));
    strings_sort(&paths);
    bool ok = git_list_index(undoing->git, &paths, &index, undoing->error);
    for (size_t i = 0; ok && i < step->paths.len; i++) {
        const StepPath *done = &step->paths.at[i];
        StepPath *path = step_add(back, done->path, &index, undoing->error);
        ok = path && plan_index(undoing, done, path) &&
             (!done->changes_disk || plan_disk(undoing, done, path));
    }
    strings_free(&paths);
    path_listing_free(&index);
    return ok && step_add_displaced(undoing->git, back, undoing->error) &&
           (back->paths.len == step->paths.len ||
            block(undoing, vec_last(&back->paths)->path, "staged in its way"));
}

static bool take_back(Git git, const Step *step, bool is_discard, Attempt *attempt, Error *error) {
    char head[GIT_ID_BYTES];
    attempt->title = step->title;
    if (!git_find_head(git, head, error))
        return false;
    Undoing undoing = {git, is_discard, strcmp(head, step->head) != 0, attempt, error};
    if (undoing.head_has_moved && !is_discard) {
        attempt->is_blocked = true;
        return fail_with(error, "HEAD has moved since");
    }
    Step back = {0};
    bool ok = staged_blobs_restore(git, step, &attempt->is_blocked, error) &&
              plan_back(&undoing, step, &back) && apply(git, &back, attempt, error);
    step_free(&back);
    return ok;
}

bool undo(Git git, const Done *done, Attempt *attempt, Error *error) {
    if (done->step.paths.len > 0)
        return take_back(git, &done->step, false, attempt, error);
    Step step = {0};
    Buffer folder = {0};
    size_t id = done->discard;
    bool is_loaded = vault_load(git, &id, &step, error);
    bool ok = is_loaded && take_back(git, &step, true, attempt, error);
    if (ok)
        vault_retire(git, id);
    else if (attempt->is_blocked && vault_copy_out(git, id, &step, &folder, NULL))
        error_set(error, "%s; what was discarded is now in %s", error->text, folder.ptr);
    attempt->is_blocked |= !is_loaded;
    step_free(&step);
    buffer_free(&folder);
    return ok;
}
