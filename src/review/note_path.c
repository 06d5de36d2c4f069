#include "review/note_path.h"

#include "base/limits.h"
#include "io/file.h"

#include <errno.h>
#include <stdlib.h>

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

bool note_read_file(const RepoPaths *paths, const char *path, Buffer *out, Error *error) {
    if (path[0] == '/')
        return file_read(path, LIMIT_SOURCE_BYTES, out, error);
    if (paths->git_dir && !paths->work_tree)
        return fail_with(error, "%s: this repository has no work tree", path);
    return file_read_inside(paths->work_tree ? paths->work_tree : ".", slice_of(path),
                            LIMIT_SOURCE_BYTES, out, error);
}
