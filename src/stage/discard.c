#include "stage/discard.h"

#include "base/limits.h"
#include "git/content.h"
#include "stage/compose.h"
#include "stage/merge.h"

/* One file's discard. Owns the outcome. */
typedef struct {
    const Planning *planning;
    const FilePick *file;
    Outcome outcome;
    StepPath *source, *target; /* where the file is, and where it will be */
    GitEntry on_disk;
} Discard;

static mode_t with_execution(mode_t mode, bool is_program) {
    return is_program ? mode | (mode & 0444) >> 2 : mode & ~(mode_t)0111;
}

/* A file keeps its permissions, but for what git tracks of them. */
static void choose_mode(const DiskFile *present, const GitEntry *was, const GitEntry *entry,
                        DiskFile *out) {
    if (present->mode && was->mode == entry->mode) {
        out->mode = present->mode;
    } else if (entry->mode == GIT_LINK) {
        out->mode = S_IFLNK | 0777;
    } else {
        out->follows_umask = !S_ISREG(present->mode);
        out->mode = with_execution(out->follows_umask ? S_IFREG | 0666 : present->mode,
                                   entry->mode == GIT_PROGRAM);
    }
}

bool discard_check_out(const Planning *planning, StepPath *path, const GitEntry *entry) {
    DiskFile *file = &path->disk[SIDE_NEW];
    GitEntry was = path_state_entry(path_listing_find(&planning->standing->disk, path->path));
    path->changes_disk = path->disk[SIDE_OLD].mode || entry->mode;
    if (!entry->mode)
        return true;
    choose_mode(&path->disk[SIDE_OLD], &was, entry, file);
    return git_check_out(planning->git, path->path, entry, &file->bytes, planning->error);
}

/* The file's own lines are kept as they are, with whatever endings they have. */
static bool compose_file(const Discard *discard, Buffer *out) {
    const FilePick *file = discard->file;
    Slice present = buffer_slice(&discard->source->disk[SIDE_OLD].bytes);
    bool adds_cr = !slice_equal(present, buffer_slice(&discard->outcome.texts[SIDE_NEW]));
    Lines own = {0};
    Lines old = {0};
    bool ok = (lines_split(present, &own) &&
               lines_split(buffer_slice(&discard->outcome.texts[SIDE_OLD]), &old)) ||
              fail_memory(discard->planning->error);
    ok = ok && (pick_matches(file, SIDE_NEW, &own) ||
                fail_with(discard->planning->error, "%s has just changed", file->paths[SIDE_NEW]));
    if (ok)
        compose((Composition){file, {0, file->rows.len}, SIDE_NEW, &own, 0, &old, adds_cr}, out);
    lines_free(&own);
    lines_free(&old);
    return ok && (!out->failed || fail_memory(discard->planning->error));
}

/* For a staged change in a file that has unstaged ones too. */
static bool merge_file(const Discard *discard, Buffer *out) {
    enum { INDEX, DISK, OUTCOME, MERGED, TEXTS };
    const Planning *planning = discard->planning;
    const char *path = discard->source->path;
    const GitEntry *entries[] = {[INDEX] = &discard->outcome.sides[SIDE_NEW],
                                 [DISK] = &discard->on_disk,
                                 [OUTCOME] = &discard->outcome.entry};
    Buffer texts[TEXTS] = {0};
    bool ok = outcome_require_lines(planning, path);
    for (size_t i = 0; ok && i < COUNT_OF(entries); i++)
        ok = entry_is_file(entries[i])
                 ? git_read_blob(planning->git, slice_of(entries[i]->id), LIMIT_DISCARD_BYTES,
                                 &texts[i], planning->error)
                 : fail_with(planning->error, "%s has unstaged changes too; discard those first",
                             path);
    ok = ok && (merge_texts(buffer_slice(&texts[INDEX]), buffer_slice(&texts[DISK]),
                            buffer_slice(&texts[OUTCOME]), &texts[MERGED]) ||
                fail_with(planning->error,
                          "%s has unstaged changes to the same lines; discard those first", path));
    bool adds_cr = discard->source->disk[SIDE_OLD].bytes.len != texts[DISK].len;
    Lines lines = {0};
    ok = ok && (lines_split(buffer_slice(&texts[MERGED]), &lines) || fail_memory(planning->error));
    for (size_t i = 0; i < lines.count; i++)
        compose_add_line(out, lines_at(&lines, i), adds_cr);
    lines_free(&lines);
    for (size_t i = 0; i < TEXTS; i++)
        buffer_free(&texts[i]);
    return ok && (!out->failed || fail_memory(planning->error));
}

static bool plan_file(Discard *discard) {
    const Outcome *outcome = &discard->outcome;
    const GitEntry *shown = &outcome->sides[SIDE_NEW];
    StepPath *target = discard->target;
    bool is_as_shown = strcmp(discard->on_disk.id, shown->id) == 0;
    /* A staged file that has since gone, or come back, is not the discard's business. */
    if (!is_as_shown && (!discard->on_disk.mode || !shown->mode))
        return true;
    if (target != discard->source && target->disk[SIDE_OLD].mode)
        return fail_with(discard->planning->error, "%s is in the way", target->path);
    discard->source->changes_disk = true;
    if (is_as_shown && (outcome->is_whole || !shown->mode || !outcome->entry.mode))
        return discard_check_out(discard->planning, target, &outcome->entry);
    DiskFile *file = &target->disk[SIDE_NEW];
    target->changes_disk = true;
    choose_mode(&discard->source->disk[SIDE_OLD], shown, &outcome->entry, file);
    return is_as_shown ? compose_file(discard, &file->bytes) : merge_file(discard, &file->bytes);
}

/* The index stays, but for the entry of a file that was only intended to be added. */
static bool add_unstaged_paths(const Discard *discard) {
    const Planning *planning = discard->planning;
    const Outcome *outcome = &discard->outcome;
    char *const *paths = discard->file->paths;
    const PathListing *index = &planning->standing->index;
    StepPath *source = step_add(planning->step, paths[SIDE_NEW], index, planning->error);
    if (source && (source->index[SIDE_OLD].flags & PATH_INTENDED) &&
        (outcome->named == SIDE_OLD || !outcome->entry.mode))
        source->index[SIDE_NEW] = (PathState){0};
    return source && (outcome->named == SIDE_NEW ||
                      step_add(planning->step, paths[SIDE_OLD], index, planning->error));
}

static bool read_present(const Discard *discard, StepPath *path, size_t *room) {
    const Planning *planning = discard->planning;
    bool ok = disk_read(git_locate(planning->git, NULL), path->path, *room, &path->disk[SIDE_OLD],
                        planning->error);
    *room = sub_size(*room, path->disk[SIDE_OLD].bytes.len);
    /* It may have changed between git's reading and ours, as far as the two clocks agree. */
    int64_t changed_at = path->disk[SIDE_OLD].changed_at;
    return ok && (changed_at <= planning->began_at || changed_at > wall_ns() ||
                  fail_with(planning->error, "%s has just changed", path->path));
}

bool discard_plan(const Planning *planning, const FilePick *file, size_t *room) {
    Discard discard = {.planning = planning, .file = file};
    Step *step = planning->step;
    size_t first = step->paths.len;
    discard.on_disk =
        path_state_entry(path_listing_find(&planning->standing->disk, file->paths[SIDE_NEW]));
    bool ok = outcome_find(planning, file, SIDE_NEW, &discard.outcome);
    const GitEntry *sides = discard.outcome.sides;
    if (ok && (sides[SIDE_OLD].mode == GIT_SUBMODULE || sides[SIDE_NEW].mode == GIT_SUBMODULE)) {
        step->left_out++;
        return true;
    }
    ok = ok && (planning->picks->section == SECTION_STAGED
                    ? outcome_put_in_index(planning, file, SIDE_NEW, &discard.outcome)
                    : add_unstaged_paths(&discard));
    for (size_t i = first; ok && i < step->paths.len; i++)
        ok = read_present(&discard, &step->paths.at[i], room);
    if (ok) {
        discard.source = &step->paths.at[first];
        discard.target = vec_last(&step->paths);
        ok = plan_file(&discard);
        *room = sub_size(*room, discard.target->disk[SIDE_NEW].bytes.len);
    }
    outcome_free(&discard.outcome);
    return ok;
}
