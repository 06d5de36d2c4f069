#include "origin/compared.h"

#include "base/hash.h"
#include "base/side.h"
#include "io/file.h"
#include "review/note_path.h"

#include <errno.h>
#include <sys/stat.h>

char *compared_file(const Operand *operand, Slice path, Error *error) {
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
    char *found = joined.failed ? NULL
                                : slice_dup(!is_tree               ? slice_of(operand->path)
                                            : is_joined && !exists ? path
                                                                   : buffer_slice(&joined));
    buffer_free(&joined);
    if (!found)
        error_set(error, "out of memory");
    return found;
}

void compared_add_note_path(const Operand *operand, const RepoPaths *paths, Slice path,
                            Buffer *out) {
    char *found = compared_file(operand, path, NULL);
    char *kept = found ? note_path_of(paths, found, NULL) : NULL;
    out->failed |= !operand->text && !kept && errno == ENOMEM;
    /* git difftool's copies do not outlast it, so the name in the diff serves better. */
    bool is_copy = kept && (strstr(kept, "/git-blob-") || strstr(kept, "/git-difftool."));
    buffer_add(out, kept && !is_copy ? slice_of(kept) : path);
    free(found);
    free(kept);
}

void compared_add_mark_path(const Operand *compared, const RepoPaths *paths, Slice path,
                            Buffer *out) {
    if (compared)
        compared_add_note_path(&compared[SIDE_NEW], paths, path, out);
    else
        buffer_add(out, path);
}

uint64_t compared_stamp(const Operand *operand, Slice path) {
    char *found = compared_file(operand, path, NULL);
    struct stat status;
    bool exists = found && stat(found, &status) == 0;
    free(found);
    if (!exists)
        return 0;
    int64_t facts[] = {status.st_size, file_change_time(&status)};
    return hash_bytes((Slice){(const char *)facts, sizeof facts});
}
