#include "review/note_path.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

char *note_path_of(const RepoPaths *paths, const char *file, Error *error) {
    char *path = realpath(file, NULL);
    if (!path) {
        error_set(error, "%s: %s", file, strerror(errno));
        return NULL;
    }
    Slice rest = slice_of(path);
    if (paths->work_tree && slice_skip(&rest, paths->work_tree) &&
        (slice_skip(&rest, "/") || strcmp(paths->work_tree, "/") == 0))
        memmove(path, rest.ptr, rest.len + 1);
    return path;
}

bool note_read_link(const RepoPaths *paths, const char *path, Buffer *out) {
    Slice name = slice_basename(slice_of(path));
    Slice folder = slice_head(slice_of(path), strlen(path) - name.len);
    char real[PATH_MAX];
    char link[PATH_MAX];
    if (!paths->work_tree ||
        (folder.len > 0 && !path_resolve_inside(paths->work_tree, folder, real, NULL)) ||
        snprintf(link, sizeof link, "%s/%s", folder.len ? real : paths->work_tree, name.ptr) >=
            PATH_MAX)
        return false;
    ssize_t len = readlink(link, real, sizeof real);
    if (len > 0)
        buffer_add(out, (Slice){real, (size_t)len});
    return len > 0;
}

bool note_read_file(const RepoPaths *paths, const char *path, Buffer *out, Error *error) {
    if (path[0] == '/')
        return file_read(path, LIMIT_SOURCE_BYTES, out, error);
    if (paths->git_dir && !paths->work_tree)
        return fail_with(error, "%s: this repository has no work tree", path);
    return note_read_link(paths, path, out) ||
           file_read_inside(paths->work_tree ? paths->work_tree : ".", slice_of(path),
                            LIMIT_SOURCE_BYTES, out, error);
}
