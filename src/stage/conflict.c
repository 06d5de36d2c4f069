#include "stage/conflict.h"

#include "base/limits.h"
#include "git/content.h"
#include "stage/checkout.h"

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

/* The conflict at a line is the first that does not end before it, or else the last. Says whose
 * lines now end the file, if a side's do. */
static Stage settle(const Lines *lines, size_t number, bool ours, bool theirs, Buffer *out) {
    size_t copied = 0;
    Stage last = STAGE_MERGED;
    for (Markers markers = {.close = NONE};
         find_markers(lines, step_index(markers.close, true), &markers);) {
        if (markers.close + 1 < number && find_markers(lines, markers.close + 1, &(Markers){0}))
            continue;
        add_lines(out, lines, copied, markers.open);
        if (ours)
            add_lines(out, lines, markers.open + 1, markers.base);
        if (theirs)
            add_lines(out, lines, markers.middle + 1, markers.close);
        last = theirs && markers.middle + 1 < markers.close ? STAGE_THEIRS
               : ours && markers.open + 1 < markers.base    ? STAGE_OURS
                                                            : STAGE_MERGED;
        copied = markers.close + 1;
        if (number > 0)
            break;
    }
    add_lines(out, lines, copied, lines->count);
    return copied == lines->count ? last : STAGE_MERGED;
}

static bool read_lines(const Planning *planning, const char *path, DiskFile *file, Lines *lines) {
    return disk_read(git_locate(planning->git, NULL), path, LIMIT_DISCARD_BYTES, file,
                     planning->error) &&
           (lines_split(S_ISREG(file->mode) ? buffer_slice(&file->bytes) : SLICE(""), lines) ||
            fail_memory(planning->error));
}

static bool read_stage(const Planning *planning, const StepPath *path, Stage stage, Buffer *out) {
    const GitEntry *entry = &path->index[SIDE_OLD].stages[stage];
    return !entry_is_file(entry) || git_read_blob(planning->git, slice_of(entry->id),
                                                  LIMIT_DISCARD_BYTES, out, planning->error);
}

/* git ends a side's last line to put a marker below it. */
static bool restore_ending(const Planning *planning, StepPath *path, Stage last) {
    Buffer blob = {0};
    bool ok = read_stage(planning, path, last, &blob);
    Buffer *bytes = &path->disk[SIDE_NEW].bytes;
    Slice text = buffer_slice(bytes);
    if (blob.len > 0 && !slice_ends(buffer_slice(&blob), "\n") && slice_chop(&text, "\n") &&
        !slice_ends(buffer_slice(&blob), "\r"))
        slice_chop(&text, "\r");
    bytes->len = text.len;
    buffer_free(&blob);
    return ok;
}

/* If git wrote markers and they have gone, a whole side would drop what merged cleanly. */
static bool find_had_markers(const Planning *planning, const StepPath *path, bool *had) {
    enum { SNIFFED_BY_GIT = 8000 };
    const GitEntry *stages = path->index[SIDE_OLD].stages;
    *had = path->disk[SIDE_OLD].mode && entry_is_file(&stages[STAGE_OURS]) &&
           entry_is_file(&stages[STAGE_THEIRS]) &&
           strcmp(stages[STAGE_OURS].id, stages[STAGE_THEIRS].id) != 0;
    bool ok = !*had || git_merges_lines(planning->git, path->path, had, planning->error);
    for (Stage stage = STAGE_BASE; ok && *had && stage <= STAGE_THEIRS; stage++) {
        Buffer blob = {0};
        ok = read_stage(planning, path, stage, &blob);
        *had = slice_find_byte(slice_head(buffer_slice(&blob), SNIFFED_BY_GIT), '\0') == NONE;
        buffer_free(&blob);
    }
    return ok;
}

/* Among several files, one that is settled already is passed over. */
static bool take_unmarked(const Planning *planning, StepPath *path, bool ours, bool theirs) {
    bool is_settled;
    if (!find_had_markers(planning, path, &is_settled))
        return false;
    if (is_settled && planning->picks->files.len > 1)
        return true;
    if (is_settled || (ours && theirs))
        return fail_with(planning->error, "%s has no conflict markers%s", path->path,
                         is_settled ? " left" : "");
    const GitEntry *entry = &path->index[SIDE_OLD].stages[ours ? STAGE_OURS : STAGE_THEIRS];
    if (entry->mode == GIT_SUBMODULE)
        return fail_with(planning->error,
                         "%s is a submodule: check out the commit in it that you want", path->path);
    GitEntry was = path_state_entry(path_listing_find(&planning->standing->disk, path->path));
    checkout_ask(path, &was, entry);
    return true;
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
        Stage last = settle(&lines, file->line, ours, theirs, &settled->bytes);
        ok = settled->bytes.failed ? fail_memory(planning->error)
                                   : restore_ending(planning, path, last);
    } else if (ok) {
        ok = take_unmarked(planning, path, ours, theirs);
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
