#include "stage/discard.h"

#include "base/limits.h"
#include "diff/script.h"
#include "stage/checkout.h"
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

/* Makes the edits from `blob` to `merged` in the `present` file, which is that blob but for CRs. */
static bool carry_edits(Slice present, Slice blob, Slice merged, Buffer *out) {
    Script script = {0};
    Lines own = {0};
    bool ok = lines_split(present, &own) &&
              script_find(blob, merged, SPACE_EXACT, SIZE_MAX, &script) == TW_OK;
    size_t next = 0;
    for (size_t i = 0; ok && i < script.edits.len; i++) {
        const Edit *edit = &script.edits.at[i];
        while (next < min_size(edit->old_start, own.count))
            compose_add_line(out, lines_at(&own, next++), false);
        for (size_t line = edit->new_start; line < edit->new_start + edit->new_len; line++)
            compose_add_line(out, lines_at(&script.new_lines, line), present.len != blob.len);
        next += edit->old_len;
    }
    while (ok && next < own.count)
        compose_add_line(out, lines_at(&own, next++), false);
    script_free(&script);
    lines_free(&own);
    return ok;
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
    ok = ok && (carry_edits(buffer_slice(&discard->source->disk[SIDE_OLD].bytes),
                            buffer_slice(&texts[DISK]), buffer_slice(&texts[MERGED]), out) ||
                fail_memory(planning->error));
    for (size_t i = 0; i < TEXTS; i++)
        buffer_free(&texts[i]);
    return ok && (!out->failed || fail_memory(planning->error));
}

static bool plan_file(Discard *discard) {
    const Outcome *outcome = &discard->outcome;
    const GitEntry *shown = &outcome->sides[SIDE_NEW];
    StepPath *target = discard->target;
    bool is_as_shown = strcmp(discard->on_disk.id, shown->id) == 0 &&
                       entry_is_file(&discard->on_disk) == entry_is_file(shown);
    /* A staged file that has since gone, or come back, is not the discard's business. */
    if (!is_as_shown && (!discard->on_disk.mode || !shown->mode))
        return true;
    if (target != discard->source && target->disk[SIDE_OLD].mode)
        return fail_with(discard->planning->error, "%s is in the way", target->path);
    discard->source->changes_disk = true;
    /* Only git knows what endings the lines should have, if the file has none to go by. */
    bool has_endings =
        slice_find_byte(buffer_slice(&discard->source->disk[SIDE_OLD].bytes), '\n') != NONE;
    if (is_as_shown && (outcome->is_whole || !has_endings || !outcome->entry.mode)) {
        checkout_ask(target, shown, &outcome->entry);
        return true;
    }
    DiskFile *file = &target->disk[SIDE_NEW];
    target->changes_disk = true;
    checkout_choose_mode(&discard->source->disk[SIDE_OLD], shown, &outcome->entry, file);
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
