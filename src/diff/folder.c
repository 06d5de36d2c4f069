#include "diff/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>

static bool leads_nowhere(int failure) {
    return failure == ENOENT || failure == ENOTDIR || failure == ELOOP || failure == ENAMETOOLONG;
}

static FolderEntry examine(int folder, const char *name) {
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return (FolderEntry){.failure = errno};
    bool linked = S_ISLNK(status.st_mode);
    struct stat target;
    if (linked && fstatat(folder, name, &target, 0) == 0)
        status = target;
    else if (linked && !leads_nowhere(errno))
        return (FolderEntry){.failure = errno};
    return (FolderEntry){.linked = linked,
                         .mode = status.st_mode,
                         .size = (uint64_t)status.st_size,
                         .identity = identity_of(&status)};
}

static int read_entries(DIR *stream, Folder *folder) {
    for (;;) {
        errno = 0;
        const struct dirent *found = readdir(stream);
        if (!found)
            return errno;
        Slice name = slice_of(found->d_name);
        if (slice_is(name, ".") || slice_is(name, "..") || slice_is(name, ".git"))
            continue;
        FolderEntry entry = examine(dirfd(stream), found->d_name);
        entry.name = slice_dup(name);
        if (!entry.name || !vec_push(folder, entry)) {
            free(entry.name);
            return ENOMEM;
        }
    }
}

static int by_name(const void *a, const void *b) {
    return strcmp(((const FolderEntry *)a)->name, ((const FolderEntry *)b)->name);
}

int folder_list(const char *path, Folder *folder) {
    *folder = (Folder){0};
    DIR *stream = opendir(path);
    if (!stream)
        return errno;
    int failure = read_entries(stream, folder);
    closedir(stream);
    if (folder->len > 0)
        qsort(folder->at, folder->len, sizeof *folder->at, by_name);
    return failure;
}

void folder_free(Folder *folder) {
    for (size_t i = 0; i < folder->len; i++)
        free(folder->at[i].name);
    vec_free(folder);
}
