#include "stage/untracked.h"

#include "base/limits.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file, or a folded folder: the first `len` bytes of the path of its first file. */
typedef struct {
    size_t first, count, len;
    bool is_folder;
} Shown;

typedef struct {
    Untracked untracked;
    VEC(Shown) rows; /* with room for a row for each file */
    size_t files_left, bytes_left;
} Choice;

static bool leads_to_opened(const Choice *choice, Slice folder) {
    const Strings *opened = choice->untracked.opened;
    for (size_t i = 0; i < opened->len; i++)
        if (slice_equal(slice_head(slice_of(opened->at[i]), folder.len), folder))
            return true;
    return false;
}

/* Folds from the bottom up, so that one huge folder does not hide its neighbours. `files` all start
 * with the same `len` bytes. A folder with more than `most` rows is folded. */
static void add_rows(Choice *choice, Span files, size_t len, size_t most) {
    char *const *paths = choice->untracked.files->at;
    for (size_t first = files.start, end; first < files.end; first = end) {
        const char *slash = strchr(paths[first] + len, '/');
        end = first + 1;
        if (!slash || !slash[1]) {
            choice->rows.at[choice->rows.len++] = (Shown){first, 1, strlen(paths[first]), false};
            continue;
        }
        Slice folder = {paths[first], (size_t)(slash + 1 - paths[first])};
        while (end < files.end && strncmp(paths[end], folder.ptr, folder.len) == 0)
            end++;
        size_t before = choice->rows.len;
        add_rows(choice, (Span){first, end}, folder.len, most);
        if (choice->rows.len - before <= most)
            continue;
        if (!leads_to_opened(choice, folder)) {
            choice->rows.len = before;
            choice->rows.at[choice->rows.len++] = (Shown){first, end - first, folder.len, true};
        } else if (choice->rows.len - before > LIMIT_UNTRACKED_FILES && most > 1) {
            choice->rows.len = before;
            add_rows(choice, (Span){first, end}, folder.len, 1);
        }
    }
}

/* Says why the file at `full` is folded, unless it is not. False if it has gone. */
static bool judge_file(Choice *choice, const char *full, bool is_opened, Error *why) {
    struct stat status;
    if (lstat(full, &status) != 0)
        return false;
    size_t size = (size_t)status.st_size;
    if (S_ISDIR(status.st_mode))
        error_set(why, "another repository");
    else if (!S_ISLNK(status.st_mode) && access(full, R_OK) != 0)
        error_set(why, "unreadable");
    else if (!is_opened && size > LIMIT_UNTRACKED_FILE_BYTES && choice->untracked.deleted == 0)
        error_set(why, "%.1f MB", (double)size / 1e6);
    else if (!is_opened && (choice->files_left == 0 || size > choice->bytes_left))
        error_set(why, "%zu bytes", size);
    if (!why->text[0]) {
        choice->files_left = sub_size(choice->files_left, 1);
        choice->bytes_left = sub_size(choice->bytes_left, size);
    }
    return true;
}

static bool add_folded(Chunks *out, Slice path, const char *why, Error *error) {
    Error lines;
    error_set(&lines, "new file mode 100644\nfolded %s", why);
    char *name = slice_dup(path);
    bool ok = name ? chunks_add_header(out, name, lines.text, error) : fail_memory(error);
    free(name);
    return ok;
}

bool untracked_add_chunk(const Strings *opened, ChunkText chunk, Chunks *out, Error *error) {
    if (chunk.text.len <= LIMIT_UNTRACKED_FILE_BYTES || strings_have(opened, chunk.path))
        return chunks_add(out, chunk, error);
    Error why;
    error_set(&why, "%.1f MB of diff", (double)chunk.text.len / 1e6);
    return add_folded(out, chunk.path, why.text, error);
}

static bool add_row(Choice *choice, Shown row, Strings *shown, Chunks *folded, Error *error) {
    Slice path = {choice->untracked.files->at[row.first], row.len};
    Buffer full = {0};
    buffer_printf(&full, "%s/%.*s", choice->untracked.root, SLICE_ARGS(path));
    Error why = {""};
    bool ok = !full.failed || fail_memory(error);
    if (row.is_folder)
        error_set(&why, "%zu files", row.count);
    else if (ok &&
             judge_file(choice, full.ptr, strings_have(choice->untracked.opened, path), &why) &&
             !why.text[0])
        strings_add(shown, path);
    ok = ok && (!why.text[0] || add_folded(folded, path, why.text, error));
    buffer_free(&full);
    return ok;
}

bool untracked_choose(Untracked untracked, Strings *shown, Chunks *folded, Error *error) {
    Choice choice = {.untracked = untracked,
                     .files_left = LIMIT_UNTRACKED_FILES + untracked.deleted,
                     .bytes_left = LIMIT_UNTRACKED_BYTES};
    if (!vec_reserve(&choice.rows, max_size(untracked.files->len, 1)))
        return fail_memory(error);
    add_rows(&choice, (Span){0, untracked.files->len}, 0,
             LIMIT_UNTRACKED_IN_FOLDER + untracked.deleted);
    bool ok = true;
    for (size_t i = 0; ok && i < choice.rows.len; i++)
        ok = add_row(&choice, choice.rows.at[i], shown, folded, error);
    vec_free(&choice.rows);
    return ok && (!shown->failed || fail_memory(error));
}
