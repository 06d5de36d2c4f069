#include "origin/origin.h"

#include "base/limits.h"
#include "io/file.h"
#include "origin/compared.h"
#include "origin/vouch.h"

#include <errno.h>
#include <unistd.h>

static FileText *read_compared(const Operand *operand, const FilePatch *patch, Side side,
                               size_t limit, Error *error) {
    Buffer bytes = {0};
    bool ok;
    if (operand->text) {
        ok = operand->text->len <= limit || fail_with(error, "the file is too large");
        buffer_add(&bytes, ok ? *operand->text : SLICE(""));
    } else {
        char *found = compared_file(operand, file_patch_path(patch, side), error);
        ok = found && file_read(found, limit, &bytes, error);
        free(found);
    }
    FileText *text = ok ? file_text_from(patch, side, &bytes, error) : NULL;
    buffer_free(&bytes);
    return text;
}

static FileText *read_blob(Git git, const FilePatch *patch, Side side, size_t limit) {
    Buffer bytes = {0};
    Slice id = slice_of(side == SIDE_OLD ? patch->facts.old_id : patch->facts.new_id);
    FileText *text = git_read_blob(git, id, limit, &bytes, NULL)
                         ? file_text_from(patch, side, &bytes, NULL)
                         : NULL;
    buffer_free(&bytes);
    return text;
}

/* The hunks vouch for a file only if they show some of this side. */
static FileText *read_work_tree(const RepoPaths *paths, const FilePatch *patch, Side side,
                                size_t limit, Error *error) {
    Buffer path = {0};
    Buffer bytes = {0};
    FileText *text = NULL;
    error_set(error, paths->work_tree ? "the diff's file is not in this work tree"
                                      : "the repository lacks the file, and has no work tree");
    bool can_vouch = paths->work_tree && patch->sides[side].numbers.len > 0;
    for (size_t which = 0; can_vouch && !text && which < MOST_READINGS; which++) {
        buffer_clear(&bytes);
        if (vouch_reading(paths, file_patch_path(patch, side), which, &path) &&
            file_read_inside(paths->work_tree, buffer_slice(&path), limit, &bytes,
                             which == 0 ? error : NULL))
            text = file_text_from(patch, side, &bytes, error);
    }
    buffer_free(&path);
    buffer_free(&bytes);
    return text;
}

/* A blob is certain, while the work tree may have changed between the hunks. */
static FileText *read_repository(Git git, const FilePatch *patch, size_t limit, Error *error) {
    bool has_old = !(patch->file.flags & FILE_COMBINED);
    FileText *text = read_blob(git, patch, SIDE_NEW, limit);
    if (!text && has_old)
        text = read_blob(git, patch, SIDE_OLD, limit);
    if (text)
        return text;
    const RepoPaths *paths = git_locate(git, error);
    if (paths && !paths->git_dir)
        error_set(error, "the diff has only its hunks, and this is no git repository");
    if (!paths || !paths->git_dir)
        return NULL;
    text = read_work_tree(paths, patch, SIDE_NEW, limit, error);
    return text || !has_old ? text : read_work_tree(paths, patch, SIDE_OLD, limit, NULL);
}

FileText *origin_read_text(const Origin *origin, const FilePatch *patch, size_t limit,
                           Error *error) {
    const File *file = &patch->file;
    if (patch->omission.text[0]) {
        error_set(error, "%s", patch->omission.text);
        return NULL;
    }
    /* The hunk of a new or deleted file is all of it, unless it was cut short. */
    if ((file->flags & (FILE_CREATED | FILE_DELETED)) &&
        file->added + file->deleted == file->largest_no)
        return file_text_from(patch, file->flags & FILE_CREATED ? SIDE_OLD : SIDE_NEW, &(Buffer){0},
                              error);
    if (!origin->compared)
        return read_repository(origin->git, patch, limit, error);
    FileText *text = read_compared(&origin->compared[SIDE_NEW], patch, SIDE_NEW, limit, error);
    return text ? text : read_compared(&origin->compared[SIDE_OLD], patch, SIDE_OLD, limit, NULL);
}

FileText *origin_read_nearby(const Origin *origin, const FilePatch *patch, size_t limit) {
    char here[PATH_MAX];
    if (origin->compared || patch->omission.text[0] || !getcwd(here, sizeof here))
        return NULL;
    return read_work_tree(&(RepoPaths){.work_tree = here}, patch, SIDE_NEW, limit, NULL);
}

static char *find_compared(const Operand *operand, Slice named, Error *error) {
    char *found = compared_file(operand, named, error);
    char *real = found ? realpath(found, NULL) : NULL;
    if (found && !real)
        error_set(error, "%s: %s", found, strerror(errno));
    free(found);
    return real;
}

char *origin_find_file(const Origin *origin, const FilePatch *patch, Error *error) {
    Slice named = file_patch_path(patch, SIDE_NEW);
    if (origin->compared)
        return find_compared(&origin->compared[SIDE_NEW], named, error);
    const RepoPaths *paths = git_locate(origin->git, error);
    if (paths && !paths->work_tree)
        error_set(error,
                  paths->git_dir ? "the repository has no work tree" : "not in a git work tree");
    if (!paths || !paths->work_tree)
        return NULL;
    Buffer path = {0};
    bool is_vouched = !origin->is_trusted && vouch_for_path(origin->git, paths, patch, &path);
    char *real = path_inside(paths->work_tree, is_vouched ? buffer_slice(&path) : named, error);
    bool ran_out = path.failed;
    buffer_free(&path);
    if (ran_out || (real && !is_vouched && !origin->is_trusted)) {
        if (ran_out)
            error_set(error, "out of memory");
        else
            error_set(error, "%.*s in this work tree is not the file that the diff shows",
                      SLICE_ARGS(named));
        free(real);
        return NULL;
    }
    return real;
}

size_t origin_line_now(const FileText *text, size_t number, const char *path) {
    Buffer now = {0};
    Edits edits = {0};
    size_t moved = number;
    if (file_read(path, LIMIT_SOURCE_BYTES, &now, NULL) &&
        diff_lines(buffer_slice(&text->sides[SIDE_NEW].text), buffer_slice(&now), SPACE_IGNORE_ALL,
                   &edits) == TW_OK)
        for (size_t i = 0; i < edits.len && edits.at[i].old_start < number; i++) {
            Edit edit = edits.at[i];
            size_t into = number - edit.old_start;
            moved =
                edit.new_start + (into > edit.old_len ? into - edit.old_len + edit.new_len
                                                      : max_size(min_size(into, edit.new_len), 1));
        }
    buffer_free(&now);
    vec_free(&edits);
    return moved;
}
