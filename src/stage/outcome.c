#include "stage/outcome.h"

#include "base/limits.h"
#include "git/content.h"
#include "stage/compose.h"

void outcome_free(Outcome *outcome) {
    buffer_free(&outcome->texts[SIDE_OLD]);
    buffer_free(&outcome->texts[SIDE_NEW]);
}

static bool refuse_part(const Planning *planning, const char *path, const char *reason) {
    return fail_with(planning->error, "%s %s, so it goes whole or not at all", path, reason);
}

bool outcome_require_lines(const Planning *planning, const char *path) {
    const char *reason;
    return git_find_conversion(planning->git, path, &reason, planning->error) &&
           (!reason || refuse_part(planning, path, reason));
}

/* Sets `*reason` if the file cannot be taken apart. */
static bool find_obstacle(const Planning *planning, const FilePick *file, const GitEntry *sides,
                          const char **reason) {
    *reason = NULL;
    for (size_t side = 0; side < SIDE_COUNT; side++)
        if (sides[side].mode && !entry_is_file(&sides[side]))
            *reason = sides[side].mode == GIT_LINK ? "is a link" : "is a submodule";
    return *reason ||
           git_find_conversion(planning->git, file->paths[SIDE_NEW], reason, planning->error);
}

static bool read_side(const Planning *planning, const FilePick *file, Side side, Outcome *out,
                      Lines *lines) {
    Error *error = planning->error;
    const GitEntry *entry = &out->sides[side];
    return (!entry->mode || git_read_blob(planning->git, slice_of(entry->id), LIMIT_COMPARED_BYTES,
                                          &out->texts[side], error)) &&
           (lines_split(buffer_slice(&out->texts[side]), lines) || fail_memory(error)) &&
           (pick_matches(file, side, lines) ||
            fail_with(error, "the diff does not show the real lines of %s", file->paths[side]));
}

/* Taking every line of a deletion deletes the file. */
static bool compose_entry(const Planning *planning, const FilePick *file, Side from, Outcome *out) {
    Side to = other_side(from);
    Lines lines[SIDE_COUNT] = {0};
    Buffer text = {0};
    bool ok = read_side(planning, file, SIDE_OLD, out, &lines[SIDE_OLD]) &&
              read_side(planning, file, SIDE_NEW, out, &lines[SIDE_NEW]);
    if (ok)
        compose((Composition){file, {0, file->rows.len}, from, &lines[from], 0, &lines[to], false},
                &text);
    bool takes_mode = (file->takes_header && out->sides[to].mode) || !out->sides[from].mode;
    out->entry = out->sides[takes_mode ? to : from];
    if (!out->sides[to].mode && text.len == 0 && !text.failed)
        out->entry = (GitEntry){0};
    else if (ok)
        ok = text.failed
                 ? fail_memory(planning->error)
                 : git_write_blob(planning->git, buffer_slice(&text), &out->entry, planning->error);
    lines_free(&lines[SIDE_OLD]);
    lines_free(&lines[SIDE_NEW]);
    buffer_free(&text);
    return ok;
}

/* A hunk of a renamed file brings the rename with it, since the index must have it somewhere, but
 * taking the hunk back leaves the rename. */
bool outcome_find(const Planning *planning, const FilePick *file, Side from, Outcome *out) {
    for (Side side = SIDE_OLD; side <= SIDE_NEW; side++)
        out->sides[side] = standing_entry(planning->standing, planning->picks->section, file, side);
    const char *obstacle = NULL;
    if (!file->is_whole && !find_obstacle(planning, file, out->sides, &obstacle))
        return false;
    /* A link's one hunk is all of it, but a converted file may change where its diff shows nothing.
     */
    bool is_converted =
        entry_is_file(&out->sides[SIDE_OLD]) && entry_is_file(&out->sides[SIDE_NEW]);
    if (obstacle && (!file->takes_all_rows || is_converted))
        return refuse_part(planning, file->paths[SIDE_NEW], obstacle);
    out->is_whole = file->is_whole || obstacle;
    bool renames_back =
        from == SIDE_NEW && file->is_rename && (out->is_whole || file->takes_header);
    out->named = renames_back ? SIDE_OLD : SIDE_NEW;
    out->entry = file->is_copy && from == SIDE_NEW ? (GitEntry){0} : out->sides[other_side(from)];
    return out->is_whole || compose_entry(planning, file, from, out);
}

static bool put_entry(const Planning *planning, const char *path, GitEntry entry) {
    StepPath *added = step_add(planning->step, path, &planning->standing->index, planning->error);
    if (added)
        added->index[SIDE_NEW] = (PathState){
            {entry}, entry.mode ? added->index[SIDE_OLD].flags & ~(unsigned)PATH_INTENDED : 0};
    return added != NULL;
}

bool outcome_put_in_index(const Planning *planning, const FilePick *file, Side from,
                          const Outcome *outcome) {
    bool moves = file->is_rename && outcome->named != from;
    return (!moves || put_entry(planning, file->paths[from], (GitEntry){0})) &&
           put_entry(planning, file->paths[outcome->named], outcome->entry);
}
