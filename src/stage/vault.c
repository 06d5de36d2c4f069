#include "stage/vault.h"

#include "base/glyph.h"
#include "base/limits.h"
#include "review/access.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define SIGNATURE "twain discard 1\n"
enum { SECONDS_IN_DAY = 24 * 60 * 60 };

/* Replaces `path`. With id 0, that is the folder. */
static const char *path_of(Git git, size_t id, const char *suffix, Buffer *path) {
    buffer_clear(path);
    buffer_printf(path, "%s/twain-discards/", git_locate(git, NULL)->git_dir);
    if (id > 0)
        buffer_printf(path, "%zu%s", id, suffix);
    return path->failed ? "" : buffer_text(path);
}

/* Zeroed at first. Owns the ids, which are of the steps that can be undone, the latest first. */
typedef struct {
    VEC(size_t) ids;
    size_t highest;
} Contents;

static int latest_first(const void *a, const void *b) {
    return (*(const size_t *)a < *(const size_t *)b) - (*(const size_t *)a > *(const size_t *)b);
}

static bool read_contents(Git git, bool prunes, Contents *out, Error *error) {
    if (!git_work_tree(git, error))
        return false;
    Buffer path = {0};
    DIR *folder = opendir(path_of(git, 0, "", &path));
    bool ok = folder || errno == ENOENT ||
              fail_with(error, "%s: %s", buffer_text(&path), strerror(errno));
    time_t oldest = time(NULL) - (time_t)LIMIT_DISCARD_DAYS * SECONDS_IN_DAY;
    for (const struct dirent *entry; ok && folder && (entry = readdir(folder));) {
        Slice name = slice_of(entry->d_name);
        size_t id;
        struct stat status;
        if (!slice_take_number(&name, UINT32_MAX, &id) || id == 0 ||
            lstat(path_of(git, id, name.ptr, &path), &status) != 0)
            continue;
        out->highest = max_size(out->highest, id);
        if (prunes && status.st_mtime < oldest)
            folder_remove(path.ptr);
        else if (name.len == 0)
            ok = vec_push(&out->ids, id) || fail_memory(error);
    }
    if (folder)
        closedir(folder);
    if (out->ids.len > 0)
        qsort(out->ids.at, out->ids.len, sizeof(size_t), latest_first);
    ok = ok && (!path.failed || fail_memory(error));
    buffer_free(&path);
    return ok;
}

static void add_side(Buffer *out, const StepPath *path, Side side) {
    const PathState *state = &path->index[side];
    buffer_printf(out, "%u ", state->flags);
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        buffer_printf(out, "%u %s ", state->stages[stage].mode, state->stages[stage].id);
    const DiskFile *file = &path->disk[side];
    buffer_printf(out, "%d %u %zu\n", path->changes_disk, (unsigned)file->mode,
                  path->changes_disk ? file->bytes.len : 0);
}

static bool write_step(int fd, const Step *step) {
    Buffer text = {0};
    buffer_add_text(&text, SIGNATURE);
    buffer_add_field(&text, step->title.text);
    buffer_add_field(&text, step->head);
    bool ok = true;
    for (size_t i = 0; ok && i < step->paths.len; i++) {
        const StepPath *path = &step->paths.at[i];
        buffer_add_field(&text, path->path);
        for (Side side = SIDE_OLD; ok && side <= SIDE_NEW; side++) {
            add_side(&text, path, side);
            ok = !text.failed && file_write_all(fd, buffer_slice(&text)) &&
                 (!path->changes_disk || file_write_all(fd, buffer_slice(&path->disk[side].bytes)));
            buffer_clear(&text);
        }
        buffer_printf(&text, "%zu\n", path->staged.len);
        ok = ok && !text.failed && file_write_all(fd, buffer_slice(&text)) &&
             file_write_all(fd, buffer_slice(&path->staged));
        buffer_clear(&text);
    }
    buffer_free(&text);
    return ok && fsync(fd) == 0;
}

/* Another twain may be storing too. */
static int claim(Git git, size_t *id, Buffer *path) {
    for (;; ++*id) {
        int fd =
            open(path_of(git, *id, ".part", path), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
        if (fd < 0 ? errno != EEXIST : access(path_of(git, *id, "", path), F_OK) != 0)
            return fd;
        if (fd >= 0)
            unlink(path_of(git, *id, ".part", path));
        file_close(&fd);
    }
}

static bool sync_folder(const char *path) {
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    bool ok = fd >= 0 && (fsync(fd) == 0 || errno == EINVAL);
    file_close(&fd);
    return ok;
}

bool vault_store(Git git, const Step *step, size_t *id, Error *error) {
    Contents contents = {0};
    Buffer part = {0};
    Buffer path = {0};
    bool is_read = read_contents(git, true, &contents, error);
    *id = contents.highest + 1;
    int fd =
        is_read && folder_make_way(path_of(git, 0, "", &path), 0700) ? claim(git, id, &path) : -1;
    bool ok = fd >= 0 && write_step(fd, step) &&
              rename(path_of(git, *id, ".part", &part), path_of(git, *id, "", &path)) == 0 &&
              sync_folder(path_of(git, 0, "", &part));
    if (is_read && !ok)
        error_set(error, "cannot keep a copy for undoing: %s", strerror(errno));
    if (ok)
        access_follow_repository(git, path.ptr);
    else if (fd >= 0)
        unlink(path_of(git, *id, ".part", &part));
    file_close(&fd);
    vec_free(&contents.ids);
    buffer_free(&part);
    buffer_free(&path);
    return ok;
}

static bool take_number(Slice *rest, size_t *value) {
    return slice_take_number(rest, UINT32_MAX, value) &&
           (slice_skip(rest, " ") || slice_skip(rest, "\n"));
}

static bool take_entry(Slice *rest, GitEntry *entry) {
    size_t mode;
    if (!take_number(rest, &mode))
        return false;
    Slice id = slice_cut(rest, ' ');
    entry->mode = (unsigned)mode;
    snprintf(entry->id, sizeof entry->id, "%.*s", SLICE_ARGS(id));
    return mode ? git_is_id(id) : id.len == 0;
}

static bool take_bytes(Slice *rest, Buffer *out) {
    size_t len;
    if (!take_number(rest, &len) || len > rest->len)
        return false;
    buffer_add(out, slice_head(*rest, len));
    *rest = slice_from(*rest, len);
    return true;
}

static bool take_side(Slice *rest, StepPath *path, Side side) {
    size_t flags;
    size_t changes;
    size_t mode;
    bool ok = take_number(rest, &flags);
    for (size_t stage = 0; ok && stage < STAGE_COUNT; stage++)
        ok = take_entry(rest, &path->index[side].stages[stage]);
    if (!ok || !take_number(rest, &changes) || !take_number(rest, &mode))
        return false;
    path->index[side].flags = (unsigned)flags;
    path->changes_disk = changes;
    path->disk[side].mode = (mode_t)mode;
    return take_bytes(rest, &path->disk[side].bytes);
}

static bool take_step(Slice rest, const char *name, Step *step, Error *error) {
    bool ok = slice_skip(&rest, SIGNATURE);
    Slice title = slice_cut(&rest, '\0');
    Slice head = slice_cut(&rest, '\0');
    error_set(&step->title, "%.*s", SLICE_ARGS(title));
    snprintf(step->head, sizeof step->head, "%.*s", SLICE_ARGS(head));
    while (ok && rest.len > 0) {
        StepPath *path = step_add(step, slice_cut(&rest, '\0').ptr, &(PathListing){0}, error);
        if (!path)
            return false;
        ok = take_side(&rest, path, SIDE_OLD) && take_side(&rest, path, SIDE_NEW) &&
             take_bytes(&rest, &path->staged);
        if (path->disk[SIDE_OLD].bytes.failed || path->disk[SIDE_NEW].bytes.failed ||
            path->staged.failed)
            return fail_memory(error);
    }
    return (ok && step->paths.len > 0) ||
           fail_with(error, "%s is damaged, or from a newer twain", name);
}

bool vault_load(Git git, size_t *id, Step *step, Error *error) {
    Contents contents = {0};
    Buffer path = {0};
    Buffer text = {0};
    bool ok = read_contents(git, false, &contents, error);
    if (*id == 0 && contents.ids.len > 0)
        *id = contents.ids.at[0];
    if (ok && *id == 0)
        ok = fail_with(error, "there is no discard to undo");
    else if (ok && access(path_of(git, *id, "", &path), F_OK) != 0)
        ok = fail_with(error, "there is no discard %zu to undo", *id);
    ok = ok && file_read(path.ptr, 4 * LIMIT_DISCARD_BYTES, &text, error) && buffer_text(&text) &&
         take_step(buffer_slice(&text), path.ptr, step, error);
    vec_free(&contents.ids);
    buffer_free(&path);
    buffer_free(&text);
    return ok;
}

void vault_retire(Git git, size_t id) {
    Buffer from = {0};
    Buffer to = {0};
    rename(path_of(git, id, "", &from), path_of(git, id, ".undone", &to));
    buffer_free(&from);
    buffer_free(&to);
}

static void add_summary(const char *path, size_t id, Buffer *out) {
    char start[sizeof SIGNATURE + sizeof(Error)] = "";
    char when[32] = "";
    struct stat status;
    struct tm local;
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd >= 0 && fstat(fd, &status) == 0 && read(fd, start, sizeof start - 1) > 0)
        strftime(when, sizeof when, "%Y-%m-%d %H:%M", localtime_r(&status.st_mtime, &local));
    file_close(&fd);
    Slice title = slice_of(start);
    buffer_printf(out, "%zu\t%s\t", id, when);
    glyph_add_safe(out, slice_skip(&title, SIGNATURE) ? title : SLICE("(unreadable)"), "");
    buffer_add_byte(out, '\n');
}

bool vault_list(Git git, Buffer *out, Error *error) {
    Contents contents = {0};
    Buffer path = {0};
    bool ok = read_contents(git, false, &contents, error);
    for (size_t i = 0; ok && i < contents.ids.len; i++)
        add_summary(path_of(git, contents.ids.at[i], "", &path), contents.ids.at[i], out);
    vec_free(&contents.ids);
    buffer_free(&path);
    return ok && (!out->failed || fail_memory(error));
}

bool vault_copy_out(Git git, size_t id, const Step *step, Buffer *folder, Error *error) {
    folder_remove(path_of(git, id, ".files", folder));
    bool ok = mkdir(buffer_text(folder), 0700) == 0 ||
              fail_with(error, "cannot make %s: %s", buffer_text(folder), strerror(errno));
    RepoPaths copy = {.work_tree = folder->ptr};
    for (size_t i = 0; ok && i < step->paths.len; i++) {
        const StepPath *path = &step->paths.at[i];
        DiskFile staged = {.mode = path->staged.len > 0 ? S_IFREG | 0600 : 0,
                           .bytes = path->staged};
        ok = disk_replace(&copy, path->path, &(DiskFile){0},
                          path->changes_disk ? &path->disk[SIDE_OLD] : &staged, error);
    }
    return ok;
}
