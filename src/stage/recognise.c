#include "stage/recognise.h"

#include "git/index.h"
#include "stage/standing.h"

/* What holds for every file. */
typedef struct {
    bool old_is_head, old_is_index, new_is_index, new_is_disk;
    bool disk_may_have_been; /* it is, or has been edited since */
} Likeness;

static Likeness compare_all(Git git, const Picks *all, const Standing *standing) {
    Likeness like = {true, true, true, true, true};
    for (size_t i = 0; i < all->files.len; i++) {
        const FilePick *file = &all->files.at[i];
        const char *path = file->paths[SIDE_NEW];
        if (file->is_unseen && path_state_is_unmerged(path_listing_find(&standing->index, path))) {
            like.new_is_index = false;
            continue;
        }
        bool is_disk = standing_fits(standing, SECTION_UNSTAGED, file, SIDE_NEW);
        /* `git diff --no-index a b` has the ids of real files, but neither became the other. */
        bool is_pair =
            !file->is_rename && !file->is_copy && strcmp(file->paths[SIDE_OLD], path) != 0;
        if (file->is_unseen || is_pair)
            return (Likeness){0};
        like.old_is_head &= standing_fits(standing, SECTION_STAGED, file, SIDE_OLD);
        like.old_is_index &= standing_fits(standing, SECTION_UNSTAGED, file, SIDE_OLD);
        like.new_is_index &= standing_fits(standing, SECTION_STAGED, file, SIDE_NEW);
        like.new_is_disk &= is_disk;
        like.disk_may_have_been &=
            is_disk || (file->exists[SIDE_OLD] && standing_is_newer(git, path, all->drawn_at));
    }
    return like;
}

/* After a `git add` elsewhere, what were the unstaged changes look just like the staged ones. */
static bool try_paths(Git git, const Picks *all, int64_t ended_at, Recognition *out, Error *error) {
    Standing standing = {0};
    bool ok = standing_read(git, all, STANDING_HEAD | STANDING_DISK, &standing, error);
    Likeness like = ok ? compare_all(git, all, &standing) : (Likeness){0};
    bool may_be_either = ok && like.old_is_head && like.new_is_disk &&
                         git_index_time(git_locate(git, NULL)) > ended_at;
    if (like.old_is_head && like.new_is_index)
        *out = (Recognition){.section = SECTION_STAGED, .is_stale = may_be_either};
    else if (like.old_is_index && like.disk_may_have_been)
        *out = (Recognition){.section = SECTION_UNSTAGED};
    else if (may_be_either)
        *out = (Recognition){.section = SECTION_UNSTAGED, .is_stale = true};
    standing_free(&standing);
    return ok;
}

/* git refuses to be asked about any other. */
static bool is_inside(const char *path) {
    for (Slice rest = slice_of(path); rest.len > 0;) {
        Slice name = slice_cut(&rest, '/');
        if (slice_span(name, ".") == name.len && name.len <= strlen(".."))
            return false;
    }
    return path[0] && !slice_ends(slice_of(path), "/");
}

bool recognise(Git git, Picks *all, int64_t ended_at, Recognition *out, Error *error) {
    *out = (Recognition){.section = NO_SECTION};
    const RepoPaths *paths = git_locate(git, error);
    if (!paths || !paths->work_tree || all->files.len == 0)
        return paths != NULL;
    for (size_t i = 0; i < all->files.len; i++)
        if (!is_inside(all->files.at[i].paths[SIDE_OLD]) ||
            !is_inside(all->files.at[i].paths[SIDE_NEW]))
            return true;
    if (!try_paths(git, all, ended_at, out, error))
        return false;
    if (out->section != NO_SECTION || !paths->prefix)
        return true;
    bool ok = (picks_add_prefix(all, paths->prefix) || fail_memory(error)) &&
              try_paths(git, all, ended_at, out, error);
    out->is_relative = true;
    return ok;
}
