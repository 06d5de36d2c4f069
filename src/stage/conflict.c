#include "stage/conflict.h"

#include "base/limits.h"
#include "stage/discard.h"

enum { SHORTEST_MARKER = 7 };

/* The lines of its markers. Without a base, that one is the middle one. */
typedef struct {
    size_t open, base, middle, close;
} Markers;

static size_t marker_length(Slice line, const char *sign) {
    size_t len = slice_span(line, sign);
    return len >= SHORTEST_MARKER && (len == line.len || is_white(line.ptr[len])) ? len : 0;
}

/* The first conflict from line `from` on. Markers of another length belong to the text. */
static bool find_markers(const Lines *lines, size_t from, Markers *out) {
    size_t len = 0;
    for (size_t i = from; i < lines->count; i++) {
        Slice line = lines_at(lines, i);
        size_t opening = marker_length(line, "<");
        if (opening > 0 && (len == 0 || opening == len)) {
            len = opening;
            *out = (Markers){i, NONE, NONE, NONE};
        } else if (len > 0 && out->middle == NONE && marker_length(line, "|") == len) {
            out->base = min_size(out->base, i);
        } else if (len > 0 && out->middle == NONE && marker_length(line, "=") == len) {
            out->middle = i;
            out->base = min_size(out->base, i);
        } else if (len > 0 && out->middle != NONE && marker_length(line, ">") == len) {
            out->close = i;
            return true;
        }
    }
    return false;
}

static void add_lines(Buffer *out, const Lines *lines, size_t start, size_t end) {
    buffer_add(out, slice_range(lines->text, lines->starts[start], lines->starts[end]));
}

/* The conflict at a line is the first that does not end before it, or else the last. */
static void settle(const Lines *lines, size_t number, bool ours, bool theirs, Buffer *out) {
    size_t copied = 0;
    for (Markers markers = {.close = NONE};
         find_markers(lines, step_index(markers.close, true), &markers);) {
        if (markers.close + 1 < number && find_markers(lines, markers.close + 1, &(Markers){0}))
            continue;
        add_lines(out, lines, copied, markers.open);
        if (ours)
            add_lines(out, lines, markers.open + 1, markers.base);
        if (theirs)
            add_lines(out, lines, markers.middle + 1, markers.close);
        copied = markers.close + 1;
        if (number > 0)
            break;
    }
    add_lines(out, lines, copied, lines->count);
}

static bool read_lines(const Planning *planning, const char *path, DiskFile *file, Lines *lines) {
    return disk_read(git_locate(planning->git, NULL), path, LIMIT_DISCARD_BYTES, file,
                     planning->error) &&
           (lines_split(S_ISREG(file->mode) ? buffer_slice(&file->bytes) : SLICE(""), lines) ||
            fail_memory(planning->error));
}

static bool take_whole_side(const Planning *planning, StepPath *path, Stage stage) {
    const GitEntry *entry = &path->index[SIDE_OLD].stages[stage];
    if (entry->mode != GIT_SUBMODULE)
        return discard_check_out(planning, path, entry);
    return fail_with(planning->error, "%s is a submodule: check out the commit in it that you want",
                     path->path);
}

bool conflict_take(const Planning *planning, const FilePick *file, bool ours, bool theirs) {
    StepPath *path = step_add(planning->step, file->paths[SIDE_NEW], &planning->standing->index,
                              planning->error);
    Lines lines = {0};
    bool ok = path && read_lines(planning, path->path, &path->disk[SIDE_OLD], &lines);
    if (ok && find_markers(&lines, 0, &(Markers){0})) {
        DiskFile *settled = &path->disk[SIDE_NEW];
        path->changes_disk = true;
        settled->mode = path->disk[SIDE_OLD].mode;
        settle(&lines, file->line, ours, theirs, &settled->bytes);
        ok = !settled->bytes.failed || fail_memory(planning->error);
    } else if (ok) {
        ok = ours && theirs ? fail_with(planning->error, "%s has no conflict markers", path->path)
                            : take_whole_side(planning, path, ours ? STAGE_OURS : STAGE_THEIRS);
    }
    lines_free(&lines);
    return ok;
}

bool conflict_resolve(const Planning *planning, const FilePick *file, bool allows_markers) {
    const char *name = file->paths[SIDE_NEW];
    DiskFile present = {0};
    Lines lines = {0};
    bool ok =
        allows_markers ||
        (read_lines(planning, name, &present, &lines) &&
         (!find_markers(&lines, 0, &(Markers){0}) ||
          fail_with(
              planning->error,
              "%s still has conflict markers; see :take-ours, :take-theirs and :mark-resolved",
              name)));
    StepPath *path =
        ok ? step_add(planning->step, name, &planning->standing->index, planning->error) : NULL;
    if (path)
        path->index[SIDE_NEW] =
            (PathState){{path_state_entry(path_listing_find(&planning->standing->disk, name))}, 0};
    lines_free(&lines);
    buffer_free(&present.bytes);
    return path != NULL;
}
