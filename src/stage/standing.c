#include "stage/standing.h"

#include "git/scratch.h"
#include "stage/disk.h"

#include <unistd.h>

void standing_free(Standing *standing) {
    path_listing_free(&standing->head);
    path_listing_free(&standing->index);
    path_listing_free(&standing->disk);
}

/* A folder is an entry only if it is a repository. */
static bool is_on_disk(const RepoPaths *paths, const PathListing *index, const char *path) {
    struct stat status;
    if (!disk_look(paths, path, &status))
        return false;
    if (!S_ISDIR(status.st_mode))
        return S_ISREG(status.st_mode) || S_ISLNK(status.st_mode);
    Buffer inside = {0};
    buffer_printf(&inside, "%s/%s/.git", paths->work_tree, path);
    bool is_repository = access(buffer_text(&inside), F_OK) == 0 ||
                         path_listing_find(index, path)->stages[STAGE_MERGED].mode == GIT_SUBMODULE;
    buffer_free(&inside);
    return is_repository;
}

bool standing_read(Git git, const Picks *picks, unsigned parts, Standing *out, Error *error) {
    const RepoPaths *paths = git_work_tree(git, error);
    Strings all = {0};
    Strings present = {0};
    for (size_t i = 0; i < picks->files.len; i++)
        for (size_t side = 0; side < SIDE_COUNT; side++)
            strings_add(&all, slice_of(picks->files.at[i].paths[side]));
    strings_sort(&all);
    bool ok = paths && git_list_index(git, &all, &out->index, error) &&
              (!(parts & STANDING_HEAD) || git_list_head(git, &all, &out->head, error));
    for (size_t i = 0; ok && (parts & STANDING_DISK) && i < all.len; i++)
        if (is_on_disk(paths, &out->index, all.at[i]))
            strings_add(&present, slice_of(all.at[i]));
    Hashing hashing = parts & STANDING_ADDS    ? HASH_AND_ADD
                      : parts & STANDING_BLOBS ? HASH_AND_STORE
                                               : HASH_ONLY;
    ok = ok && git_hash_files(git, &out->index, &present, hashing, &out->disk, error);
    strings_free(&all);
    strings_free(&present);
    return ok;
}

static const PathListing *listing_of(const Standing *standing, Section section, Side side) {
    if (section == SECTION_STAGED)
        return side == SIDE_OLD ? &standing->head : &standing->index;
    return side == SIDE_OLD ? &standing->index : &standing->disk;
}

GitEntry standing_entry(const Standing *standing, Section section, const FilePick *file,
                        Side side) {
    return path_state_entry(
        path_listing_find(listing_of(standing, section, side), file->paths[side]));
}

bool standing_fits(const Standing *standing, Section section, const FilePick *file, Side side) {
    const PathListing *listing = listing_of(standing, section, side);
    GitEntry real = standing_entry(standing, section, file, side);
    const GitEntry *shown = &file->shown[side];
    if (path_state_is_unmerged(path_listing_find(listing, file->paths[side])) ||
        ((file->is_rename || (file->is_copy && side == SIDE_OLD)) &&
         path_state_entry(path_listing_find(listing, file->paths[other_side(side)])).mode))
        return false;
    /* An intended file that has gone is shown as the deletion of an empty one. */
    const PathState *state = path_listing_find(listing, file->paths[side]);
    if (side == SIDE_OLD && !file->exists[SIDE_NEW] && (state->flags & PATH_INTENDED))
        real = state->stages[STAGE_MERGED];
    if (!file->exists[side] || !real.mode)
        return !file->exists[side] && !real.mode;
    if (file->is_unseen)
        return true;
    /* git gives no ids where only the name or the mode changes. */
    GitEntry other = standing_entry(standing, section, file, other_side(side));
    return (!shown->mode || shown->mode == real.mode) &&
           (git_is_id(slice_of(shown->id)) ? slice_starts(slice_of(real.id), shown->id)
                                           : strcmp(real.id, other.id) == 0);
}

/* A file that has gone has left its mark on the nearest folder. */
bool standing_is_newer(Git git, const char *path, int64_t time) {
    const RepoPaths *paths = git_locate(git, NULL);
    struct stat status;
    char *way = strdup(path);
    bool is_found = false;
    for (char *slash = way; slash && !(is_found = disk_look(paths, way, &status));)
        if ((slash = strrchr(way, '/')))
            *slash = '\0';
    free(way);
    return (is_found || stat(paths->work_tree, &status) == 0) && file_change_time(&status) > time;
}

bool standing_check(Git git, const Standing *standing, const Picks *picks, const FilePick *file,
                    Error *error) {
    const char *path = file->paths[SIDE_NEW];
    bool fits = picks->section == SECTION_CONFLICTS
                    ? path_state_is_unmerged(path_listing_find(&standing->index, path))
                    : standing_fits(standing, picks->section, file, SIDE_OLD) &&
                          standing_fits(standing, picks->section, file, SIDE_NEW);
    return (fits && !(file->is_unseen && standing_is_newer(git, path, picks->drawn_at))) ||
           fail_with(error, "%s has changed since it was drawn", path);
}
