/* Reads one pair of a tree comparison, and writes it as git would. */
#include "base/git_objects.h"
#include "diff/tree.h"
#include "io/file.h"

#include <errno.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

static PatchName name_of(const TreePair *pair, Side side) {
    if (side == SIDE_NEW)
        return (PatchName){"b/", pair->path};
    return (PatchName){"a/", pair->renamed_from ? pair->renamed_from : pair->path};
}

static bool read_link(const char *path, Buffer *out, Error *error) {
    char target[PATH_MAX];
    ssize_t len = readlink(path, target, sizeof target);
    if (len < 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    buffer_add(out, (Slice){target, (size_t)len});
    return !out->failed || fail_memory(error);
}

bool tree_read(Trees *trees, const TreePair *pair, Side side, Error *error) {
    Buffer *text = &trees->texts[side];
    buffer_clear(text);
    mode_t mode = pair->files[side].mode;
    if (!mode)
        return true;
    Buffer path = {0};
    buffer_add_text(&path, trees->roots[side]);
    buffer_add_byte(&path, '/');
    buffer_add_text(&path, name_of(pair, side).path);
    text->failed = path.failed;
    bool ok = path.failed     ? fail_memory(error)
              : S_ISLNK(mode) ? read_link(buffer_text(&path), text, error)
                              : file_read(buffer_text(&path), LIMIT_COMPARED_BYTES, text, error);
    buffer_free(&path);
    return ok;
}

/* 0 for no file, and for a kind that git does not track. */
static unsigned git_mode(TreeFile file) {
    if (S_ISREG(file.mode))
        return file.mode & S_IXUSR ? GIT_PROGRAM : GIT_FILE;
    return S_ISLNK(file.mode) ? GIT_LINK : 0;
}

static void add_header(Report *report, const TreePair *pair, bool has_hunks) {
    Buffer *out = &report->writer.pending;
    unsigned old_mode = git_mode(pair->files[SIDE_OLD]);
    unsigned new_mode = git_mode(pair->files[SIDE_NEW]);
    /* With no "---" line to go by, patch can only read a name with spaces if it is quoted. */
    const char *also_quoted = has_hunks ? "" : " ";
    report->different = true;
    writer_add(&report->writer, SLICE("diff --git "));
    report_name(report, name_of(pair, SIDE_OLD), also_quoted);
    buffer_add_byte(out, ' ');
    report_name(report, name_of(pair, SIDE_NEW), also_quoted);
    if (!old_mode)
        buffer_printf(out, "\nnew file mode %o", new_mode);
    else if (!new_mode)
        buffer_printf(out, "\ndeleted file mode %o", old_mode);
    else if (old_mode != new_mode || new_mode == GIT_LINK) /* patch must be told of a link */
        buffer_printf(out, "\nold mode %o\nnew mode %o", old_mode, new_mode);
    /* patch deletes an empty file only when it sees the id of git's empty blob. */
    if (!new_mode && S_ISREG(pair->files[SIDE_OLD].mode) && pair->files[SIDE_OLD].size == 0)
        buffer_add_text(out, "\nindex e69de29..0000000");
    if (pair->renamed_from) {
        buffer_add_text(out, "\nsimilarity index 100%\nrename from ");
        report_name(report, (PatchName){"", pair->renamed_from}, "");
        buffer_add_text(out, "\nrename to ");
        report_name(report, (PatchName){"", pair->path}, "");
    }
    buffer_add_byte(out, '\n');
}

/* Takes the contents from `trees->texts`. */
static void write_change(Trees *trees, const TreePair *pair) {
    Report *report = trees->report;
    Slice texts[SIDE_COUNT];
    PatchName names[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++) {
        bool exists = pair->files[side].mode != 0;
        texts[side] = exists ? buffer_slice(&trees->texts[side]) : SLICE("");
        names[side] = exists ? name_of(pair, side) : (PatchName){"", NO_FILE};
    }
    Difference difference;
    if (difference_find(report, pair->path, texts[SIDE_OLD], texts[SIDE_NEW], &difference) &&
        (difference_exists(&difference) ||
         git_mode(pair->files[SIDE_OLD]) != git_mode(pair->files[SIDE_NEW]))) {
        add_header(report, pair, difference.script.edits.len > 0);
        report_difference(report, names[SIDE_OLD], names[SIDE_NEW], &difference);
    }
    difference_free(&difference);
}

/* git shows a file that became a link, or the reverse, as a deletion and then an addition. */
static void write_type_change(Trees *trees, const TreePair *pair) {
    for (Side side = 0; side < SIDE_COUNT; side++) {
        TreePair half = {.path = pair->path};
        half.files[side] = pair->files[side];
        write_change(trees, &half);
    }
}

static bool is_special(TreeFile file) {
    return file.mode && !git_mode(file);
}

static const char *describe(mode_t mode) {
    return !mode            ? "missing"
           : S_ISREG(mode)  ? "a regular file"
           : S_ISLNK(mode)  ? "a symbolic link"
           : S_ISFIFO(mode) ? "a fifo"
           : S_ISSOCK(mode) ? "a socket"
                            : "a device";
}

/* Opening a special file could block, or worse, so it is only named, in diff's words. */
static void write_special(Report *report, const TreePair *pair) {
    report->different = true;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        writer_add(&report->writer, side == SIDE_OLD ? SLICE("File ") : SLICE(" while file "));
        report_name(report, name_of(pair, side), "");
        buffer_printf(&report->writer.pending, " is %s", describe(pair->files[side].mode));
    }
    buffer_add_byte(&report->writer.pending, '\n');
}

static bool read_both(Trees *trees, const TreePair *pair) {
    bool ok = true;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        Error error;
        if (!tree_read(trees, pair, side, &error))
            ok = report_problem(trees->report, NULL, error.text);
    }
    return ok;
}

void tree_write_section(Trees *trees, const TreePair *pair) {
    TreeFile old_file = pair->files[SIDE_OLD];
    TreeFile new_file = pair->files[SIDE_NEW];
    if (is_special(old_file) || is_special(new_file))
        write_special(trees->report, pair);
    else if (pair->renamed_from)
        add_header(trees->report, pair, false);
    else if (!read_both(trees, pair))
        return;
    else if (S_ISLNK(old_file.mode) != S_ISLNK(new_file.mode))
        write_type_change(trees, pair);
    else
        write_change(trees, pair);
}
