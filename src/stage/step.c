#include "stage/step.h"

#include "git/index.h"

void step_free(Step *step) {
    for (size_t i = 0; i < step->paths.len; i++) {
        free(step->paths.at[i].path);
        buffer_free(&step->paths.at[i].disk[SIDE_OLD].bytes);
        buffer_free(&step->paths.at[i].disk[SIDE_NEW].bytes);
        buffer_free(&step->paths.at[i].staged);
    }
    vec_free(&step->paths);
}

StepPath *step_add(Step *step, const char *path, const PathListing *index, Error *error) {
    char *copy = vec_reserve(&step->paths, 1) ? strdup(path) : NULL;
    if (!copy) {
        error_set(error, "out of memory");
        return NULL;
    }
    const PathState *state = path_listing_find(index, path);
    step->paths.at[step->paths.len++] = (StepPath){.path = copy, .index = {*state, *state}};
    return vec_last(&step->paths);
}

bool step_changes_index(const StepPath *path) {
    return !path_state_equal(&path->index[SIDE_OLD], &path->index[SIDE_NEW]);
}

static bool has_entry(const StepPath *path, Side side) {
    return path->index[side].stages[STAGE_MERGED].mode ||
           path_state_is_unmerged(&path->index[side]);
}

bool step_is_destructive(const Step *step) {
    for (size_t i = 0; i < step->paths.len; i++)
        if (step->paths.at[i].changes_disk)
            return true;
    return step->is_discard;
}

bool step_is_empty(const Step *step) {
    for (size_t i = 0; i < step->paths.len; i++)
        if (step->paths.at[i].changes_disk || step_changes_index(&step->paths.at[i]))
            return false;
    return true;
}

bool step_only_edits(const Step *step) {
    for (size_t i = 0; i < step->paths.len; i++)
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            const StepPath *path = &step->paths.at[i];
            if (!path_state_entry(&path->index[side]).mode ||
                (path->changes_disk && !path->disk[side].mode))
                return false;
        }
    return true;
}

bool step_add_displaced(Git git, Step *step, Error *error) {
    Strings all = {0};
    Strings created = {0};
    Strings above = {0};
    for (size_t i = 0; i < step->paths.len; i++) {
        const StepPath *path = &step->paths.at[i];
        Slice name = slice_of(path->path);
        strings_add(&all, name);
        if (has_entry(path, SIDE_OLD) || !has_entry(path, SIDE_NEW))
            continue;
        strings_add(&created, name);
        for (size_t len = 0; len < name.len; len++)
            if (name.ptr[len] == '/')
                strings_add(&above, slice_head(name, len));
    }
    strings_add_all(&above, &created);
    strings_sort(&all);
    strings_sort(&created);
    strings_sort(&above);
    PathListing near = {0};
    bool ok = (!all.failed || fail_memory(error)) && git_list_index(git, &above, &near, error);
    for (size_t i = 0; ok && i < near.len; i++) {
        Slice name = slice_of(near.at[i].path);
        if (strings_have(&all, name) ||
            !(strings_have(&above, name) || strings_cover(&created, name)))
            continue;
        StepPath *path = step_add(step, name.ptr, &near, error);
        if ((ok = path != NULL))
            path->index[SIDE_NEW] = (PathState){0};
    }
    path_listing_free(&near);
    strings_free(&all);
    strings_free(&created);
    strings_free(&above);
    return ok;
}

static bool write_files(const RepoPaths *paths, const Step *step, bool removes, bool *has_begun,
                        Error *error) {
    for (size_t i = 0; i < step->paths.len; i++) {
        const StepPath *path = &step->paths.at[i];
        if (!path->changes_disk || removes != (path->disk[SIDE_NEW].mode == 0))
            continue;
        if (!disk_replace(paths, path->path, &path->disk[SIDE_OLD], &path->disk[SIDE_NEW], error))
            return false;
        *has_begun = true;
    }
    return true;
}

bool step_apply(Git git, const Step *step, bool *has_begun, Error *error) {
    size_t count = step->paths.len;
    IndexSwap *swaps = calloc(count + 1, sizeof *swaps);
    *has_begun = false;
    if (!swaps)
        return fail_memory(error);
    bool swaps_any = false;
    for (size_t i = 0; i < count; i++) {
        const StepPath *path = &step->paths.at[i];
        swaps[i] = (IndexSwap){path->path, &path->index[SIDE_OLD], &path->index[SIDE_NEW],
                               path->stays_modified};
        swaps_any |= step_changes_index(path);
    }
    bool ok = git_swap_index(git, swaps, count, error);
    *has_begun = ok && swaps_any;
    const RepoPaths *paths = git_locate(git, NULL);
    ok = ok && write_files(paths, step, true, has_begun, error) &&
         write_files(paths, step, false, has_begun, error) &&
         git_restore_flags(git, swaps, count, error);
    free(swaps);
    return ok;
}
