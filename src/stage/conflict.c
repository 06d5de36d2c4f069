#include "stage/conflict.h"

#include "base/limits.h"
#include "git/content.h"
#include "stage/checkout.h"
#include "stage/markers.h"

/* An unmerged file. Borrows the path, whose old side it has read, and owns the rest. */
typedef struct {
    const Planning *planning;
    StepPath *path;
    Lines lines;
    Buffer versions[STAGE_COUNT];
    Merging merging;
    Merged merged;
} Conflict;

static bool conflict_read(const Planning *planning, const FilePick *file, Conflict *out) {
    Error *error = planning->error;
    StepPath *path =
        step_add(planning->step, file->paths[SIDE_NEW], &planning->standing->index, error);
    *out = (Conflict){.planning = planning, .path = path};
    if (!path)
        return false;
    DiskFile *present = &path->disk[SIDE_OLD];
    bool ok = disk_read(git_locate(planning->git, NULL), path->path, LIMIT_DISCARD_BYTES, present,
                        error) &&
              (lines_split(S_ISREG(present->mode) ? buffer_slice(&present->bytes) : SLICE(""),
                           &out->lines) ||
               fail_memory(error));
    for (Stage stage = STAGE_BASE; ok && stage <= STAGE_THEIRS; stage++) {
        const GitEntry *entry = &path->index[SIDE_OLD].stages[stage];
        ok = !entry_is_file(entry) ||
             git_read_blob(planning->git, slice_of(entry->id), LIMIT_DISCARD_BYTES,
                           &out->versions[stage], error);
    }
    ok = ok && git_find_merging(planning->git, path->path, &out->merging, error);
    out->merged =
        (Merged){&out->lines, buffer_slice(&out->versions[STAGE_OURS]),
                 buffer_slice(&out->versions[STAGE_THEIRS]), out->merging.shortest_marker};
    return ok;
}

static void conflict_free(Conflict *conflict) {
    lines_free(&conflict->lines);
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        buffer_free(&conflict->versions[stage]);
}

static void add_lines(Buffer *out, const Lines *lines, size_t start, size_t end) {
    buffer_add(out, slice_range(lines->text, lines->starts[start], lines->starts[end]));
}

/* git ends a version's last line to put a marker below it. */
static void restore_ending(Slice version, Buffer *bytes) {
    Slice text = buffer_slice(bytes);
    if (version.len > 0 && !slice_ends(version, "\n") && slice_chop(&text, "\n") &&
        !slice_ends(version, "\r"))
        slice_chop(&text, "\r");
    bytes->len = text.len;
}

/* The conflict at a line is the first that does not end before it, or else the last. A selection
 * also has those that start within it. */
static bool settle(const Conflict *conflict, const FilePick *file, bool ours, bool theirs) {
    Merged merged = conflict->merged;
    const Lines *lines = merged.lines;
    StepPath *path = conflict->path;
    Buffer *out = &path->disk[SIDE_NEW].bytes;
    size_t copied = 0;
    for (Markers markers = {.close = NONE};
         markers_find(merged, step_index(markers.close, true), &markers);) {
        if (markers.close + 1 < file->line &&
            markers_find(merged, markers.close + 1, &(Markers){0}))
            continue;
        if (copied > 0 && file->line > 0 && markers.open >= file->last_line)
            break;
        if (markers.is_unsure)
            return fail_with(conflict->planning->error,
                             "the conflict at %s:%zu has several lines that could part its sides",
                             path->path, markers.open + 1);
        bool adds_ours = ours && markers.open + 1 < markers.base;
        bool adds_theirs = theirs && markers.middle + 1 < markers.close;
        add_lines(out, lines, copied, markers.open);
        if (adds_ours)
            add_lines(out, lines, markers.open + 1, markers.base);
        if (adds_theirs)
            add_lines(out, lines, markers.middle + 1, markers.close);
        copied = markers.close + 1;
        if (copied == lines->count && (adds_ours || adds_theirs))
            restore_ending(adds_theirs ? merged.theirs : merged.ours, out);
    }
    add_lines(out, lines, copied, lines->count);
    path->changes_disk = true;
    path->disk[SIDE_NEW].mode = path->disk[SIDE_OLD].mode;
    return !out->failed || fail_memory(conflict->planning->error);
}

/* If git wrote markers and they have gone, a whole side would drop what merged cleanly. */
static bool had_markers(const Conflict *conflict) {
    const StepPath *path = conflict->path;
    const GitEntry *stages = path->index[SIDE_OLD].stages;
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (text_is_binary(buffer_slice(&conflict->versions[stage])))
            return false;
    return conflict->merging.is_by_lines && path->disk[SIDE_OLD].mode &&
           entry_is_file(&stages[STAGE_OURS]) && entry_is_file(&stages[STAGE_THEIRS]) &&
           strcmp(stages[STAGE_OURS].id, stages[STAGE_THEIRS].id) != 0;
}

/* Among several files, one that is settled already is passed over. */
static bool take_unmarked(const Conflict *conflict, bool ours, bool theirs) {
    const Planning *planning = conflict->planning;
    StepPath *path = conflict->path;
    bool is_settled = had_markers(conflict);
    if (is_settled && planning->picks->files.len > 1)
        return true;
    if (is_settled || (ours && theirs))
        return fail_with(planning->error, "%s has no conflict markers%s", path->path,
                         is_settled && !text_is_binary(buffer_slice(&path->disk[SIDE_OLD].bytes))
                             ? " left"
                         : is_settled ? " that twain can read"
                                      : "");
    const GitEntry *entry = &path->index[SIDE_OLD].stages[ours ? STAGE_OURS : STAGE_THEIRS];
    if (entry->mode == GIT_SUBMODULE)
        return fail_with(planning->error,
                         "%s is a submodule: check out the commit in it that you want", path->path);
    GitEntry was = path_state_entry(path_listing_find(&planning->standing->disk, path->path));
    checkout_ask(path, &was, entry);
    return true;
}

bool conflict_take(const Planning *planning, const FilePick *file, bool ours, bool theirs) {
    Conflict conflict;
    bool ok =
        conflict_read(planning, file, &conflict) &&
        (markers_find(conflict.merged, 0, &(Markers){0}) ? settle(&conflict, file, ours, theirs)
                                                         : take_unmarked(&conflict, ours, theirs));
    conflict_free(&conflict);
    return ok;
}

/* In another encoding, markers show only in the blob. */
static bool find_marked(const Conflict *conflict, bool *is_marked) {
    const Planning *planning = conflict->planning;
    GitEntry entry =
        path_state_entry(path_listing_find(&planning->standing->disk, conflict->path->path));
    *is_marked = markers_find(conflict->merged, 0, &(Markers){0});
    if (*is_marked || !entry_is_file(&entry) || !had_markers(conflict))
        return true;
    Buffer blob = {0};
    Lines lines = {0};
    Merged stored = conflict->merged;
    stored.lines = &lines;
    bool ok = git_read_blob(planning->git, slice_of(entry.id), LIMIT_DISCARD_BYTES, &blob,
                            planning->error) &&
              (lines_split(buffer_slice(&blob), &lines) || fail_memory(planning->error));
    *is_marked = ok && markers_find(stored, 0, &(Markers){0});
    lines_free(&lines);
    buffer_free(&blob);
    return ok;
}

static bool add_unless_marked(const Planning *planning, const FilePick *file) {
    Conflict conflict;
    bool is_marked;
    bool ok =
        conflict_read(planning, file, &conflict) && find_marked(&conflict, &is_marked) &&
        (!is_marked ||
         fail_with(planning->error,
                   "%s still has conflict markers; see :take-ours, :take-theirs and :mark-resolved",
                   file->paths[SIDE_NEW]));
    if (ok)
        buffer_free(&conflict.path->disk[SIDE_OLD].bytes);
    conflict_free(&conflict);
    return ok;
}

bool conflict_resolve(const Planning *planning, const FilePick *file, bool allows_markers) {
    const char *name = file->paths[SIDE_NEW];
    if (allows_markers
            ? !step_add(planning->step, name, &planning->standing->index, planning->error)
            : !add_unless_marked(planning, file))
        return false;
    vec_last(&planning->step->paths)->index[SIDE_NEW] =
        (PathState){{path_state_entry(path_listing_find(&planning->standing->disk, name))}, 0};
    return true;
}
