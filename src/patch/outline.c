#include "patch/outline.h"

#include "base/sorted.h"

void outline_free(Outline *outline) {
    paged_free(&outline->files);
    paged_free(&outline->commits);
    vec_free(&outline->long_runs);
    paged_free(&outline->names);
    buffer_free(&outline->scratch);
    header_free(&outline->header);
}

Slice outline_path(const Outline *outline, const File *file) {
    return file->names < outline->names.len ? slice_of(outline->names.at + file->names) : SLICE("");
}

Slice outline_old_path(const Outline *outline, const File *file) {
    Slice path = outline_path(outline, file);
    return file->flags & FILE_TWO_PATHS ? slice_of(outline->names.at + file->names + path.len + 1)
                                        : path;
}

size_t outline_file_before(const Outline *outline, size_t line) {
    return last_at_most(&outline->files, line);
}

size_t outline_commit_before(const Outline *outline, size_t line) {
    return last_at_most(&outline->commits, line);
}

size_t outline_file_at(const Outline *outline, size_t line) {
    size_t file = outline_file_before(outline, line);
    return file != NONE && line < outline->files.at[file].end ? file : NONE;
}

const Run *outline_long_run(const Outline *outline, size_t line) {
    size_t index = last_at_most(&outline->long_runs, line);
    const Run *run = line >= outline->run.first ? &outline->run
                     : index != NONE            ? &outline->long_runs.at[index]
                                                : NULL;
    return run && run->oversized && line < run->end ? run : NULL;
}

bool run_extend(Run *run, unsigned kind) {
    bool marked = run->end > (run->adds ? run->add_first + run->adds : run->first + run->dels);
    if (kind == TW_DEL && run->adds == 0 && !marked)
        run->dels++;
    else if (kind == TW_ADD && (run->adds == 0 || !marked))
        run->adds++;
    else if (kind != TW_NO_NEWLINE || run->end == run->first)
        return false;
    run->end++;
    if (run->adds == 0)
        run->add_first = run->end;
    return true;
}

size_t outline_files_before(const Outline *outline, size_t line) {
    return line == 0 ? 0 : step_index(outline_file_before(outline, line - 1), true);
}
