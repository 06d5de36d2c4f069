#include "review/access.h"

#include "git/settings.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

bool access_create(const char *path) {
    int fd = folder_make_way(path, 0700) ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
    return fd >= 0 && close(fd) == 0;
}

/* A file with other names may be anything that root can reach, and is not root's to give away. */
static void adjust(int fd, const struct stat *repository, mode_t shared) {
    struct stat status;
    if (fstat(fd, &status) != 0 || (!S_ISDIR(status.st_mode) && status.st_nlink != 1))
        return;
    if (geteuid() == 0 && status.st_uid == 0)
        (void)!fchown(fd, repository->st_uid, repository->st_gid);
    else if (shared && status.st_gid != repository->st_gid)
        (void)!fchown(fd, (uid_t)-1, repository->st_gid);
    mode_t searchable = shared | (shared & 0444) >> 2 | S_ISGID;
    if (shared)
        fchmod(fd, S_ISDIR(status.st_mode) ? searchable : shared);
}

void access_follow_repository(Git git, const char *path) {
    const RepoPaths *paths = git_locate(git, NULL);
    struct stat repository;
    if (!paths || !paths->common_dir || stat(paths->common_dir, &repository) != 0)
        return;
    mode_t shared = git_shared_mode(git);
    Slice name = slice_basename(slice_of(path));
    char *folder_path = slice_dup(slice_head(slice_of(path), strlen(path) - name.len - 1));
    int flags = O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK;
    int folder = folder_path ? open(folder_path, flags | O_DIRECTORY) : -1;
    int file = folder >= 0 ? openat(folder, name.ptr, flags) : -1;
    if (file >= 0) {
        adjust(folder, &repository, shared);
        adjust(file, &repository, shared);
    }
    file_close(&file);
    file_close(&folder);
    free(folder_path);
}
