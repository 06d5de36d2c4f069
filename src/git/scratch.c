#include "git/scratch.h"

#include "git/index.h"
#include "git/work.h"
#include "io/file.h"

/* Each of these would write to the repository, run the user's programs, or leave files out. */
#define ISOLATED                                                                                   \
    "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "-c",                             \
        "core.untrackedCache=false", "-c", "core.hooksPath=/dev/null", "-c",                       \
        "core.sparseCheckout=false", "-c", "core.ignoreStat=false"

/* Owns the folder. The others are variables for git. */
typedef struct {
    Buffer folder, index, objects;
} Scratch;

static bool scratch_open(Scratch *scratch, Git git, Slice records, Error *error) {
    if (!folder_make_temporary(&scratch->folder, error))
        return false;
    buffer_printf(&scratch->index, "GIT_INDEX_FILE=%s/index", scratch->folder.ptr);
    buffer_printf(&scratch->objects, "GIT_OBJECT_DIRECTORY=%s", scratch->folder.ptr);
    if (scratch->index.failed || scratch->objects.failed)
        return fail_memory(error);
    GitCommand command = {.args = GIT_ARGS(ISOLATED, "update-index", "-z", "--index-info"),
                          .variables = GIT_ARGS(scratch->index.ptr)};
    return records.len == 0 || work_run(git, command, (Exchange){.input = records}, error);
}

static void scratch_close(Scratch *scratch) {
    if (scratch->folder.len > 0)
        folder_remove(scratch->folder.ptr);
    buffer_free(&scratch->folder);
    buffer_free(&scratch->index);
    buffer_free(&scratch->objects);
}

/* What the index has decides the mode where the file system has none, and whether CRs are kept. */
bool git_hash_files(Git git, const PathListing *index, const Strings *paths, Hashing hashing,
                    PathListing *out, Error *error) {
    if (paths->len == 0)
        return !paths->failed || fail_memory(error);
    Buffer records = {0};
    for (size_t i = 0; i < paths->len; i++) {
        const PathState *now = path_listing_find(index, paths->at[i]);
        PathState merged = {
            {path_state_is_unmerged(now) ? now->stages[STAGE_OURS] : path_state_entry(now)}, 0};
        /* git would not put a repository in the place of a file's entry. */
        if (merged.stages[STAGE_MERGED].mode == GIT_SUBMODULE ||
            !S_ISDIR(work_file_mode(git, paths->at[i])))
            index_add_records(&records, paths->at[i], &merged);
    }
    Scratch scratch = {0};
    bool ok = (!records.failed || fail_memory(error)) &&
              scratch_open(&scratch, git, buffer_slice(&records), error);
    const char *const args[] = {"-c",
                                "core.safecrlf=false",
                                ISOLATED,
                                "update-index",
                                "--add",
                                "--replace",
                                hashing == HASH_ONLY ? "--info-only" : "--add",
                                "-z",
                                "--stdin",
                                NULL};
    GitCommand command = {.args = hashing == HASH_AND_ADD ? &args[2] : args,
                          .variables = GIT_ARGS(scratch.index.ptr)};
    ok = ok && work_run_on(git, command, paths, error) &&
         git_list_other_index(git, scratch.index.ptr, paths, out, error);
    scratch_close(&scratch);
    buffer_free(&records);
    return ok;
}

bool git_check_out(Git git, Slice records, const char *folder, Error *error) {
    Scratch scratch = {0};
    Buffer prefix = {0};
    buffer_printf(&prefix, "--prefix=%s/", folder);
    bool ok = (!prefix.failed || fail_memory(error)) && scratch_open(&scratch, git, records, error);
    GitCommand command = {.args = GIT_ARGS(ISOLATED, "checkout-index", "--all", prefix.ptr),
                          .variables = GIT_ARGS(scratch.index.ptr)};
    ok = ok && work_run(git, command, (Exchange){0}, error);
    scratch_close(&scratch);
    buffer_free(&prefix);
    return ok;
}

/* To git, a path that is intended to be added is a new file. Adding it so writes the empty blob,
 * which goes to the temporary folder. */
bool git_diff_arrived(Git git, const PathListing *deleted, const Strings *arrived, size_t context,
                      Sink sink, Error *error) {
    Buffer records = {0};
    for (size_t i = 0; i < deleted->len; i++)
        index_add_records(&records, deleted->at[i].path, &deleted->at[i].state);
    Scratch scratch = {0};
    bool ok = (!records.failed || fail_memory(error)) &&
              scratch_open(&scratch, git, buffer_slice(&records), error);
    GitCommand command = {.args = GIT_ARGS(ISOLATED, "add", "-N", "-f", "--pathspec-from-file=-",
                                           "--pathspec-file-nul"),
                          .pathspec = &(Strings){0},
                          .variables = GIT_ARGS(scratch.index.ptr, scratch.objects.ptr)};
    ok = ok && work_run_on(git, command, arrived, error) &&
         git_diff(git, (DiffRequest){DIFF_ARRIVED, context, NULL, scratch.index.ptr}, sink, error);
    scratch_close(&scratch);
    buffer_free(&records);
    return ok;
}
