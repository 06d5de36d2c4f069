#include "stage/disk.h"

#include "base/hash.h"
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

/* A path as its open folder and its last name. */
typedef struct {
    int folder; /* -1 if there is none */
    const char *name;
    char spare[40]; /* the name under which its replacement is written */
} Place;

static bool is_plain_name(const char *name) {
    return name[0] && strcmp(name, ".") != 0 && strcmp(name, "..") != 0 &&
           strcasecmp(name, ".git") != 0;
}

static int open_below(int folder, Slice named, bool creates) {
    char name[NAME_MAX + 1];
    snprintf(name, sizeof name, "%.*s", SLICE_ARGS(named));
    errno = EINVAL;
    if (named.len > NAME_MAX || !is_plain_name(name))
        return -1;
    if (creates)
        mkdirat(folder, name, 0777);
    return openat(folder, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static Place place_open(const RepoPaths *paths, const char *path, bool creates) {
    Slice rest = slice_of(path);
    Place place = {.folder = -1, .name = slice_basename(rest).ptr};
    snprintf(place.spare, sizeof place.spare, ".twain-%016" PRIx64, hash_bytes(rest));
    errno = EINVAL;
    if (is_plain_name(place.name))
        place.folder = open(paths->work_tree, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (place.folder >= 0 && rest.ptr != place.name) {
        int below = open_below(place.folder, slice_cut(&rest, '/'), creates);
        int cause = errno;
        close(place.folder);
        place.folder = below;
        errno = cause;
    }
    return place;
}

static bool place_look(Place place, struct stat *status) {
    return place.folder >= 0 && fstatat(place.folder, place.name, status, AT_SYMLINK_NOFOLLOW) == 0;
}

bool disk_file_equal(const DiskFile *a, const DiskFile *b) {
    mode_t kept = S_IFMT | (S_ISREG(a->mode) ? S_IXUSR : 0);
    return (a->mode & kept) == (b->mode & kept) &&
           slice_equal(buffer_slice(&a->bytes), buffer_slice(&b->bytes));
}

bool disk_look(const RepoPaths *paths, const char *path, struct stat *status) {
    Place place = place_open(paths, path, false);
    bool exists = place_look(place, status);
    file_close(&place.folder);
    return exists;
}

static bool read_link(Place place, const char *path, Buffer *out, Error *error) {
    char target[PATH_MAX];
    ssize_t len = readlinkat(place.folder, place.name, target, sizeof target);
    if (len < 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    buffer_add(out, (Slice){target, (size_t)len});
    return !out->failed || fail_memory(error);
}

static bool read_file(Place place, const char *path, size_t limit, Buffer *out, Error *error) {
    int fd = openat(place.folder, place.name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    bool ok = fd >= 0 ? file_read_fd(fd, path, limit, out, error)
                      : fail_with(error, "%s: %s", path, strerror(errno));
    file_close(&fd);
    return ok;
}

bool disk_read(const RepoPaths *paths, const char *path, size_t limit, DiskFile *out,
               Error *error) {
    Place place = place_open(paths, path, false);
    struct stat status;
    bool ok = true;
    if (!place_look(place, &status)) {
        ok = errno == ENOENT || errno == ENOTDIR || errno == ELOOP ||
             fail_with(error, "%s: %s", path, strerror(errno));
    } else if (!S_ISDIR(status.st_mode)) {
        *out = (DiskFile){.mode = status.st_mode,
                          .changed_at = file_change_time(&status),
                          .inode = status.st_ino};
        ok = S_ISLNK(status.st_mode)    ? read_link(place, path, &out->bytes, error)
             : !S_ISREG(status.st_mode) ? fail_with(error, "%s is not a regular file", path)
             : (uint64_t)status.st_size > limit
                 ? fail_with(error, "%s is too large: at most %zu MiB are kept for undoing", path,
                             LIMIT_DISCARD_BYTES / MIB)
                 : read_file(place, path, limit, &out->bytes, error);
    }
    file_close(&place.folder);
    return ok;
}

/* The file keeps its owner where we may give it one: root often works in other people's trees. */
static bool write_spare(Place place, const DiskFile *file) {
    unlinkat(place.folder, place.spare, 0);
    if (S_ISLNK(file->mode)) {
        char target[PATH_MAX];
        snprintf(target, sizeof target, "%.*s", SLICE_ARGS(buffer_slice(&file->bytes)));
        return symlinkat(target, place.folder, place.spare) == 0;
    }
    int fd = openat(place.folder, place.spare, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                    file->mode & 0777);
    if (fd < 0)
        return false;
    struct stat owner;
    if (place_look(place, &owner) || (geteuid() == 0 && fstat(place.folder, &owner) == 0))
        (void)!fchown(fd, owner.st_uid, owner.st_gid);
    if (!file->follows_umask)
        fchmod(fd, file->mode & 07777);
    bool ok = file_write_all(fd, buffer_slice(&file->bytes));
    return close(fd) == 0 && ok;
}

static bool is_as_read(Place place, const DiskFile *present) {
    struct stat now;
    if (!place_look(place, &now) || S_ISDIR(now.st_mode))
        return present->mode == 0;
    if (present->mode != now.st_mode || (size_t)now.st_size != present->bytes.len)
        return false;
    if (now.st_ino == present->inode && file_change_time(&now) == present->changed_at)
        return true;
    /* Replacing another name of the same file changes its time too. */
    Buffer bytes = {0};
    bool is_same = S_ISREG(now.st_mode) && read_file(place, "", present->bytes.len, &bytes, NULL) &&
                   slice_equal(buffer_slice(&bytes), buffer_slice(&present->bytes));
    buffer_free(&bytes);
    return is_same;
}

/* As git does, but for the folder that the user's shell is in. */
static void remove_empty_folders(const RepoPaths *paths, const char *path) {
    char *folder = strdup(path);
    bool is_removed = folder != NULL;
    for (char *slash; is_removed && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        Place place = place_open(paths, folder, false);
        is_removed = place.folder >= 0 && !(paths->prefix && strcmp(paths->prefix, folder) == 0) &&
                     unlinkat(place.folder, place.name, AT_REMOVEDIR) == 0;
        file_close(&place.folder);
    }
    free(folder);
}

static bool put_in_place(Place place, const DiskFile *file) {
    if (!file->mode)
        return unlinkat(place.folder, place.name, 0) == 0;
    unlinkat(place.folder, place.name, AT_REMOVEDIR);
    return renameat(place.folder, place.spare, place.folder, place.name) == 0;
}

bool disk_replace(const RepoPaths *paths, const char *path, const DiskFile *present,
                  const DiskFile *file, Error *error) {
    if (!present->mode && !file->mode)
        return true;
    Place place = place_open(paths, path, file->mode != 0);
    bool is_ready = place.folder >= 0 && (!file->mode || write_spare(place, file));
    bool is_stale = is_ready && !is_as_read(place, present);
    bool ok = is_ready && !is_stale && put_in_place(place, file);
    if (is_stale)
        error_set(error, "%s has just changed", path);
    else if (!ok)
        error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (!ok && place.folder >= 0)
        unlinkat(place.folder, place.spare, 0);
    file_close(&place.folder);
    if (ok && !file->mode)
        remove_empty_folders(paths, path);
    return ok;
}

void disk_tidy(const RepoPaths *paths, const char *path) {
    Place place = place_open(paths, path, false);
    if (place.folder >= 0 && unlinkat(place.folder, place.spare, 0) == 0)
        remove_empty_folders(paths, path);
    file_close(&place.folder);
}
