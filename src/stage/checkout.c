#include "stage/checkout.h"

#include "git/index.h"
#include "git/scratch.h"

static mode_t with_execution(mode_t mode, bool is_program) {
    return is_program ? mode | (mode & 0444) >> 2 : mode & ~(mode_t)0111;
}

void checkout_choose_mode(const DiskFile *present, const GitEntry *was, const GitEntry *entry,
                          DiskFile *out) {
    if (present->mode && was->mode == entry->mode) {
        out->mode = present->mode;
    } else if (entry->mode == GIT_LINK) {
        out->mode = S_IFLNK | 0777;
    } else {
        out->follows_umask = !S_ISREG(present->mode);
        out->mode = with_execution(out->follows_umask ? S_IFREG | 0666 : present->mode,
                                   entry->mode == GIT_PROGRAM);
    }
}

void checkout_ask(StepPath *path, const GitEntry *was, const GitEntry *entry) {
    path->changes_disk = path->disk[SIDE_OLD].mode || entry->mode;
    path->awaited = *entry;
    if (entry->mode)
        checkout_choose_mode(&path->disk[SIDE_OLD], was, entry, &path->disk[SIDE_NEW]);
}

/* With core.symlinks off, a link is checked out as a file that holds its target. */
static bool take_file(const RepoPaths *folder, StepPath *path, size_t *room, Error *error) {
    DiskFile made = {0};
    DiskFile *file = &path->disk[SIDE_NEW];
    bool ok = disk_read(folder, path->path, *room, &made, error) &&
              (made.mode || fail_with(error, "git did not check out %s", path->path));
    if ((made.mode ^ file->mode) & S_IFMT)
        file->mode = made.mode;
    file->bytes = made.bytes;
    *room = sub_size(*room, made.bytes.len);
    return ok;
}

bool checkout_fill(Git git, Step *step, size_t *room, Error *error) {
    Buffer records = {0};
    Buffer folder = {0};
    for (size_t i = 0; i < step->paths.len; i++)
        index_add_records(&records, step->paths.at[i].path,
                          &(PathState){{step->paths.at[i].awaited}, 0});
    bool is_made = records.len > 0 && !records.failed && folder_make_temporary(&folder, error);
    bool ok = records.failed ? fail_memory(error)
              : is_made      ? git_check_out(git, buffer_slice(&records), folder.ptr, error)
                             : records.len == 0;
    for (size_t i = 0; ok && i < step->paths.len; i++)
        ok = !step->paths.at[i].awaited.mode ||
             take_file(&(RepoPaths){.work_tree = folder.ptr}, &step->paths.at[i], room, error);
    if (is_made)
        folder_remove(folder.ptr);
    buffer_free(&records);
    buffer_free(&folder);
    return ok;
}
