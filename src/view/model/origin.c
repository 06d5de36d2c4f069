#include "view/model/origin.h"

#include "io/file.h"

#include <sys/stat.h>

bool origin_has_files(const Origin *origin) {
    return origin->compared || (origin->repo && origin->repo->git_dir);
}

static char *locate_compared(const Operand *operand, Slice path, Error *error) {
    if (operand->text) {
        error_set(error, "%s is a pipe, not a file", operand->path);
        return NULL;
    }
    struct stat status;
    Buffer joined = {0};
    bool is_tree = stat(operand->path, &status) == 0 && S_ISDIR(status.st_mode);
    /* Against a single file, the diff's path already starts with the folder. */
    Slice inside = path;
    bool is_joined =
        slice_skip(&inside, operand->path) && slice_basename(inside).len + 1 >= inside.len;
    buffer_printf(&joined, "%s/%.*s", operand->path, SLICE_ARGS(path));
    bool exists = stat(buffer_text(&joined), &status) == 0;
    char *found = slice_dup(!is_tree               ? slice_of(operand->path)
                            : is_joined && !exists ? path
                                                   : buffer_slice(&joined));
    buffer_free(&joined);
    if (!found)
        error_set(error, "out of memory");
    return found;
}

char *origin_locate(const Origin *origin, Side side, Slice path, Error *error) {
    if (origin->compared)
        return locate_compared(&origin->compared[side], path, error);
    const char *root = origin->repo ? origin->repo->work_tree : NULL;
    if (!root) {
        error_set(error, "not in a git work tree");
        return NULL;
    }
    char *found = path_inside(root, path, error);
    if (!found && origin->prefix) {
        Buffer relative = {0};
        buffer_printf(&relative, "%s/%.*s", origin->prefix, SLICE_ARGS(path));
        found = path_inside(root, buffer_slice(&relative), NULL);
        buffer_free(&relative);
    }
    if (!found && (slice_skip(&path, "a/") || slice_skip(&path, "b/")))
        found = path_inside(root, path, NULL);
    return found;
}

bool origin_read(const Origin *origin, Supply supply, Side side, Slice path,
                 const HeaderFacts *facts, size_t limit, Buffer *out, Error *error) {
    buffer_clear(out);
    if (supply == FROM_BLOB)
        return !origin->compared &&
               repo_read_blob(origin->repo,
                              slice_of(side == SIDE_OLD ? facts->old_id : facts->new_id), limit,
                              out, NULL);
    if (origin->compared && origin->compared[side].text) {
        Slice text = *origin->compared[side].text;
        if (text.len > limit)
            return fail_with(error, "the file is too large");
        buffer_add(out, text);
        return !out->failed || fail_memory(error);
    }
    char *found = origin_locate(origin, side, path, error);
    bool ok = found && file_read(found, limit, out, error);
    free(found);
    return ok;
}
