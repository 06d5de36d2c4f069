#include "diff/compare.h"

#include "diff/tree.h"
#include "io/file.h"

#include <sys/mman.h>
#include <sys/stat.h>

static bool is_folder(Operand operand) {
    struct stat status;
    return !operand.text && stat(operand.path, &status) == 0 && S_ISDIR(status.st_mode);
}

static const char *label_of(Operand operand) {
    return operand.label ? operand.label : operand.path;
}

/* Faulting in small pages takes longer than reading a large file into them. */
static void prefer_huge_pages(const char *path, Buffer *storage) {
#ifdef MADV_HUGEPAGE
    const size_t page = 2 * MIB;
    struct stat status;
    if (stat(path, &status) != 0 || (uint64_t)status.st_size > LIMIT_COMPARED_BYTES ||
        !buffer_reserve(storage, (size_t)status.st_size + 1))
        return;
    size_t skipped = -(uintptr_t)storage->ptr % page;
    if (storage->cap >= skipped + page)
        madvise(storage->ptr + skipped, (storage->cap - skipped) / page * page, MADV_HUGEPAGE);
#else
    (void)path;
    (void)storage;
#endif
}

/* Files are read, not mapped: a mapped file that shrinks would kill the process. */
static bool read_operand(Report *report, Operand operand, Buffer *storage, Slice *text) {
    if (operand.text || strcmp(operand.path, NO_FILE) == 0) {
        *text = operand.text ? *operand.text : SLICE("");
        return true;
    }
    prefer_huge_pages(operand.path, storage);
    Error error;
    if (!file_read(operand.path, LIMIT_COMPARED_BYTES, storage, &error))
        return report_problem(report, NULL, error.text);
    *text = buffer_slice(storage);
    return true;
}

static void compare_files(Report *report, Operand old_side, Operand new_side) {
    Buffer old_storage = {0};
    Buffer new_storage = {0};
    Slice old_text = {0};
    Slice new_text = {0};
    Difference difference = {0};
    if (read_operand(report, old_side, &old_storage, &old_text) &&
        read_operand(report, new_side, &new_storage, &new_text) &&
        difference_find(report, label_of(new_side), old_text, new_text, &difference))
        report_difference(report, (PatchName){"", label_of(old_side)},
                          (PatchName){"", label_of(new_side)}, &difference);
    difference_free(&difference);
    buffer_free(&old_storage);
    buffer_free(&new_storage);
}

static void compare_with_namesake(Report *report, Operand file, Operand folder, bool file_is_old) {
    if (file.text) {
        report_problem(report, label_of(file), "a stream cannot be compared with a folder");
        return;
    }
    Buffer path = {0};
    buffer_add_text(&path, folder.path);
    if (!slice_ends(slice_of(folder.path), "/"))
        buffer_add_byte(&path, '/');
    buffer_add(&path, slice_basename(slice_of(file.path)));
    Operand namesake = {.path = buffer_text(&path)};
    if (path.failed)
        report_no_memory(report);
    else
        compare_files(report, file_is_old ? file : namesake, file_is_old ? namesake : file);
    buffer_free(&path);
}

static void compare_trees(Report *report, const char *old_root, const char *new_root) {
    Trees trees = {.report = report, .roots = {old_root, new_root}};
    tree_walk(&trees);
    tree_find_renames(&trees);
    tree_write_sections(&trees);
    for (size_t i = 0; i < trees.pairs.len; i++)
        free(trees.pairs.at[i].path);
    vec_free(&trees.pairs);
    for (int side = 0; side < SIDE_COUNT; side++)
        buffer_free(&trees.texts[side]);
}

CompareResult compare_paths(Operand old_side, Operand new_side, CompareOptions options, Sink out,
                            Sink problems) {
    Report report = {.options = options, .writer.sink = out, .problems = problems};
    bool old_folder = is_folder(old_side);
    bool new_folder = is_folder(new_side);
    if (old_folder && new_folder)
        compare_trees(&report, old_side.path, new_side.path);
    else if (old_folder)
        compare_with_namesake(&report, new_side, old_side, false);
    else if (new_folder)
        compare_with_namesake(&report, old_side, new_side, true);
    else
        compare_files(&report, old_side, new_side);
    writer_flush(&report.writer);
    if (report.writer.pending.failed)
        report_problem(&report, NULL, "out of memory");
    buffer_free(&report.writer.pending);
    return report.trouble ? COMPARE_TROUBLE : report.different ? COMPARE_DIFFERENT : COMPARE_SAME;
}
