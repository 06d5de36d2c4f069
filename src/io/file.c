#include "io/file.h"

#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/vfs.h>
/* Part of the kernel's interface, but only its own headers name them, and musl comes without. */
#define TMPFS_MAGIC 0x01021994U
#define RAMFS_MAGIC 0x858458F6U
#endif

static bool refuse_size(const char *name, size_t limit, Error *error) {
    bool in_mib = limit >= MIB;
    return fail_with(error, "%s: larger than the limit of %zu %s", name,
                     limit / (in_mib ? MIB : KIB), in_mib ? "MiB" : "KiB");
}

bool file_read_fd(int fd, const char *name, size_t limit, Buffer *out, Error *error) {
    struct stat status;
    size_t room = 64 * KIB;
    if (fstat(fd, &status) == 0 && S_ISREG(status.st_mode)) {
        if ((uint64_t)status.st_size > limit)
            return refuse_size(name, limit, error);
        room = (size_t)status.st_size + 1;
    }
    for (size_t start = out->len; out->len - start <= limit; room = 1) {
        if (!buffer_reserve(out, room))
            return fail_with(error, "%s: out of memory", name);
        ssize_t got = read(fd, out->ptr + out->len, out->cap - out->len - 1);
        if (got == 0)
            return true;
        if (got < 0 && errno != EINTR)
            return fail_with(error, "%s: %s", name, strerror(errno));
        out->len += got > 0 ? (size_t)got : 0;
    }
    return refuse_size(name, limit, error);
}

bool file_read(const char *path, size_t limit, Buffer *out, Error *error) {
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (fd < 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    struct stat status;
    bool ok = fstat(fd, &status) == 0 && S_ISREG(status.st_mode)
                  ? file_read_fd(fd, path, limit, out, error)
                  : fail_with(error, "%s: not a regular file", path);
    close(fd);
    return ok;
}

void file_close(int *fd) {
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool file_write_all(int fd, Slice bytes) {
    while (bytes.len > 0) {
        ssize_t wrote = write(fd, bytes.ptr, bytes.len);
        if (wrote >= 0)
            bytes = slice_from(bytes, (size_t)wrote);
        else if (errno == EAGAIN)
            poll(&(struct pollfd){.fd = fd, .events = POLLOUT}, 1, -1);
        else if (errno != EINTR)
            return false;
    }
    return true;
}

static bool is_in_memory(const char *folder) {
#ifdef __linux__
    struct statfs system;
    return statfs(folder, &system) == 0 &&
           ((uint32_t)system.f_type == TMPFS_MAGIC || (uint32_t)system.f_type == RAMFS_MAGIC);
#else
    (void)folder;
    return false;
#endif
}

static int open_unlinked_in(const char *folder) {
    char path[4096];
    snprintf(path, sizeof path, "%s/twain-XXXXXX", folder);
    int fd = mkstemp(path);
    if (fd >= 0) {
        unlink(path);
        fcntl(fd, F_SETFD, FD_CLOEXEC);
    }
    return fd;
}

/* A RAM-backed /tmp would only hide the memory, so such a folder is the last resort. */
int file_open_unlinked(void) {
    const char *folders[] = {getenv("TMPDIR"), "/var/tmp", "/tmp"};
    for (int last_resort = 0; last_resort < 2; last_resort++)
        for (size_t i = 0; i < COUNT_OF(folders); i++) {
            if (!folders[i] || !folders[i][0] || (!last_resort && is_in_memory(folders[i])))
                continue;
            int fd = open_unlinked_in(folders[i]);
            if (fd >= 0)
                return fd;
        }
    return -1;
}

static bool is_below(const char *root, const char *real) {
    Slice rest = slice_of(real);
    if (strcmp(root, "/") != 0 && !slice_skip(&rest, root))
        return false;
    return slice_starts(rest, "/") && slice_find(rest, SLICE("/.git/")) == NONE &&
           !slice_ends(rest, "/.git");
}

bool path_resolve_inside(const char *root, Slice relative, char real[PATH_MAX], Error *error) {
    char joined[PATH_MAX];
    char real_root[PATH_MAX];
    int len = snprintf(joined, sizeof joined, "%s/%.*s", root, SLICE_ARGS(relative));
    errno = ENAMETOOLONG;
    if (len < 0 || len >= PATH_MAX || !realpath(root, real_root) || !realpath(joined, real))
        return fail_with(error, "%.*s: %s", SLICE_ARGS(relative), strerror(errno));
    return (slice_find_byte(relative, '\0') == NONE && is_below(real_root, real)) ||
           fail_with(error, "%.*s: outside the work tree", SLICE_ARGS(relative));
}

char *path_inside(const char *root, Slice relative, Error *error) {
    char real[PATH_MAX];
    if (!path_resolve_inside(root, relative, real, error))
        return NULL;
    char *copy = strdup(real);
    if (!copy)
        error_set(error, "out of memory");
    return copy;
}

bool file_read_inside(const char *root, Slice relative, size_t limit, Buffer *out, Error *error) {
    char real[PATH_MAX];
    return path_resolve_inside(root, relative, real, error) && file_read(real, limit, out, error);
}

char *path_xdg(const char *variable, const char *fallback) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    Buffer path = {0};
    if (base && base[0] == '/')
        buffer_printf(&path, "%s/twain", base);
    else if (home && home[0])
        buffer_printf(&path, "%s/%s/twain", home, fallback);
    return path.ptr;
}

bool folder_make_temporary(Buffer *path, Error *error) {
    const char *folder = getenv("TMPDIR");
    buffer_clear(path);
    buffer_printf(path, "%s/twain-XXXXXX", folder && folder[0] == '/' ? folder : "/tmp");
    if (!path->failed && mkdtemp(path->ptr))
        return true;
    error_set(error, "cannot make a temporary folder: %s", strerror(errno));
    buffer_clear(path);
    return false;
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    remove(path);
    return 0;
}

void folder_remove(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_one, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

bool folder_make_way(const char *path, mode_t mode) {
    char *way = strdup(path);
    bool ok = way != NULL;
    for (char *slash = way; ok && (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        ok = access(way, F_OK) == 0 || mkdir(way, mode) == 0 || errno == EEXIST;
    }
    free(way);
    return ok;
}

bool file_write(const char *path, Slice bytes, Error *error) {
    int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
    bool ok = (fd >= 0 && file_write_all(fd, bytes)) ||
              fail_with(error, "cannot write %s: %s", path, strerror(errno));
    file_close(&fd);
    return ok;
}

int64_t file_change_time(const struct stat *status) {
#ifdef __APPLE__
    struct timespec changed = status->st_ctimespec;
#else
    struct timespec changed = status->st_ctim;
#endif
    return (int64_t)changed.tv_sec * 1000000000 + changed.tv_nsec;
}
