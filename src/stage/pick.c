#include "stage/pick.h"

#include "origin/file_patch.h"

void file_pick_free(FilePick *file) {
    free(file->paths[SIDE_OLD]);
    free(file->paths[SIDE_NEW]);
    vec_free(&file->rows);
    buffer_free(&file->texts);
}

void picks_free(Picks *picks) {
    for (size_t i = 0; i < picks->files.len; i++)
        file_pick_free(&picks->files.at[i]);
    vec_free(&picks->files);
}

FilePick *picks_add(Picks *picks, Slice old_path, Slice new_path) {
    FilePick file = {.paths = {[SIDE_OLD] = slice_dup(old_path), [SIDE_NEW] = slice_dup(new_path)}};
    if (file.paths[SIDE_OLD] && file.paths[SIDE_NEW] && vec_push(&picks->files, file))
        return vec_last(&picks->files);
    file_pick_free(&file);
    return NULL;
}

bool picks_add_prefix(Picks *picks, const char *folder) {
    for (size_t i = 0; i < picks->files.len; i++)
        for (size_t side = 0; side < SIDE_COUNT; side++) {
            char **path = &picks->files.at[i].paths[side];
            Buffer longer = {0};
            buffer_printf(&longer, "%s/%s", folder, *path);
            if (longer.failed)
                return false;
            free(*path);
            *path = longer.ptr;
        }
    return true;
}

static Slice comparable(Slice line) {
    slice_chop(&line, "\n");
    return comparable_line(line);
}

bool pick_matches(const FilePick *file, Side side, const Lines *lines) {
    for (size_t i = 0; i < file->rows.len; i++) {
        const PickedRow *row = &file->rows.at[i];
        Slice drawn =
            slice_range(buffer_slice(&file->texts), row->text[side].start, row->text[side].end);
        if ((size_t)row->at[side] + row->has[side] > lines->count ||
            (row->has[side] &&
             !slice_equal(comparable(drawn), comparable(lines_at(lines, row->at[side])))))
            return false;
    }
    return true;
}
