#include "git/listing.h"

#include "git/work.h"

#include <stdio.h>

bool path_state_equal(const PathState *a, const PathState *b) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (!entry_equal(&a->stages[stage], &b->stages[stage]))
            return false;
    return (a->flags & PATH_INTENDED) == (b->flags & PATH_INTENDED);
}

bool path_state_is_unmerged(const PathState *state) {
    return state->stages[STAGE_BASE].mode || state->stages[STAGE_OURS].mode ||
           state->stages[STAGE_THEIRS].mode;
}

GitEntry path_state_entry(const PathState *state) {
    return state->flags & PATH_INTENDED ? (GitEntry){0} : state->stages[STAGE_MERGED];
}

static int compare_listed(const void *path, const void *listed) {
    return strcmp(path, ((const Listed *)listed)->path);
}

const PathState *path_listing_find(const PathListing *listing, const char *path) {
    static const PathState nothing;
    const Listed *found =
        listing->len ? bsearch(path, listing->at, listing->len, sizeof *found, compare_listed)
                     : NULL;
    return found ? &found->state : &nothing;
}

bool path_listing_add(PathListing *listing, Slice path, Slice mode, Slice id, Stage stage) {
    if (listing->len == 0 || !slice_is(path, vec_last(listing)->path)) {
        char *copy = vec_reserve(listing, 1) ? slice_dup(path) : NULL;
        if (!copy)
            return false;
        listing->at[listing->len++] = (Listed){.path = copy};
    }
    GitEntry *entry = &vec_last(listing)->state.stages[stage];
    entry->mode = (unsigned)strtoul(mode.ptr, NULL, 8);
    snprintf(entry->id, sizeof entry->id, "%.*s", SLICE_ARGS(id));
    return true;
}

void path_listing_free(PathListing *listing) {
    for (size_t i = 0; i < listing->len; i++)
        free(listing->at[i].path);
    vec_free(listing);
}

/* "MODE ID STAGE\tPATH\0", then lines of which the last ends with the flags. Nothing else tells an
 * intended file that has been deleted from an empty one. */
static bool read_index_record(Slice *rest, const Strings *paths, PathListing *out, Error *error) {
    Slice mode = slice_cut(rest, ' ');
    Slice id = slice_cut(rest, ' ');
    Slice stage = slice_cut(rest, '\t');
    Slice path = slice_cut(rest, '\0');
    size_t flags_at = slice_find(*rest, SLICE("flags: "));
    size_t number;
    if (flags_at == NONE || !slice_take_number(&stage, STAGE_COUNT - 1, &number))
        return fail_with(error, "cannot understand git's listing of the index");
    *rest = slice_from(*rest, flags_at + strlen("flags: "));
    unsigned long flags = strtoul(slice_cut(rest, '\n').ptr, NULL, 16);
    if (!strings_cover(paths, path))
        return true;
    if (!path_listing_add(out, path, mode, id, (Stage)number))
        return fail_memory(error);
    vec_last(out)->state.flags = flags & (PATH_ASSUMED | PATH_INTENDED | PATH_SKIPPED);
    return true;
}

bool git_list_other_index(Git git, const char *file, const Strings *paths, PathListing *out,
                          Error *error) {
    GitCommand command = {.args = GIT_ARGS("ls-files", "-z", "--stage", "--debug"),
                          .pathspec = paths,
                          .variables = GIT_ARGS(file)};
    Buffer text = {0};
    bool ok = (paths->len == 0 && !paths->failed) ||
              work_run(git, command, (Exchange){.out = &text}, error);
    buffer_text(&text);
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;)
        ok = read_index_record(&rest, paths, out, error);
    buffer_free(&text);
    return ok;
}

bool git_list_index(Git git, const Strings *paths, PathListing *out, Error *error) {
    return git_list_other_index(git, NULL, paths, out, error);
}

bool git_find_head(Git git, char id[GIT_ID_BYTES], Error *error) {
    Buffer text = {0};
    bool ok = work_run(
        git, (GitCommand){.args = GIT_ARGS("rev-list", "-1", "--ignore-missing", "HEAD", "--")},
        (Exchange){.out = &text}, error);
    snprintf(id, GIT_ID_BYTES, "%.*s", SLICE_ARGS(slice_trim(buffer_slice(&text))));
    buffer_free(&text);
    return ok;
}

bool git_list_head(Git git, const Strings *paths, PathListing *out, Error *error) {
    char head[GIT_ID_BYTES] = "";
    GitCommand command = {.args = GIT_ARGS("ls-tree", "-r", "-z", head), .pathspec = paths};
    Buffer text = {0};
    bool ok = (paths->len == 0 || git_find_head(git, head, error)) &&
              (!head[0] || work_run(git, command, (Exchange){.out = &text}, error));
    for (Slice rest = buffer_slice(&text); ok && rest.len > 0;) {
        Slice mode = slice_cut(&rest, ' ');
        slice_cut(&rest, ' ');
        Slice id = slice_cut(&rest, '\t');
        Slice path = slice_cut(&rest, '\0');
        ok = !strings_cover(paths, path) || path_listing_add(out, path, mode, id, STAGE_MERGED) ||
             fail_memory(error);
    }
    buffer_free(&text);
    return ok;
}
