#include "stage/staged_blobs.h"

#include "git/content.h"

static GitEntry removed_entry(const StepPath *path) {
    GitEntry entry = path_state_entry(&path->index[SIDE_OLD]);
    return step_changes_index(path) && entry.mode != GIT_SUBMODULE ? entry : (GitEntry){0};
}

bool staged_blobs_keep(Git git, Step *step, size_t room, Error *error) {
    for (size_t i = 0; i < step->paths.len; i++) {
        StepPath *path = &step->paths.at[i];
        GitEntry entry = removed_entry(path);
        if (entry.mode && !git_read_blob(git, slice_of(entry.id), room, &path->staged, error))
            return fail_with(error, "cannot keep a copy of %s: %s", path->path, error->text);
        room = sub_size(room, path->staged.len);
    }
    return true;
}

bool staged_blobs_restore(Git git, const Step *step, bool *is_lost, Error *error) {
    Strings ids = {0};
    Strings missing = {0};
    for (size_t i = 0; i < step->paths.len; i++) {
        GitEntry entry = removed_entry(&step->paths.at[i]);
        if (entry.mode)
            strings_add(&ids, slice_of(entry.id));
    }
    bool ok = git_find_missing(git, &ids, &missing, error);
    for (size_t i = 0; ok && i < step->paths.len; i++) {
        const StepPath *path = &step->paths.at[i];
        GitEntry entry = removed_entry(path);
        GitEntry stored = entry;
        ok = !strings_have(&missing, slice_of(entry.id)) ||
             git_write_blob(git, buffer_slice(&path->staged), &stored, error);
        if (ok && !entry_equal(&stored, &entry)) {
            *is_lost = true;
            ok = fail_with(error, "git has since pruned what was staged of %s", path->path);
        }
    }
    strings_free(&ids);
    strings_free(&missing);
    return ok;
}
