#include "source/git_diff.h"

#include "source/process.h"
#include "source/watch.h"

typedef struct {
    Source source;
    GitComparison comparison;
} GitDiff;

static bool prepare(Source *source, Git git, Error *error) {
    return git_find_base(git, &((GitDiff *)source)->comparison, error);
}

static bool launch(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    return git_start_comparison(&((const GitDiff *)source)->comparison, streams, pid, error);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    return process_start(source, launch, gathers_errors, run, error);
}

static int pass_through(Source *source) {
    return process_pass_through(source, launch);
}

#define GIT_DIFF_TYPE                                                                              \
    .start = start, .has_ended = process_has_ended, .judge = process_judge,                        \
    .abandon = process_abandon, .pass_through = pass_through, .can_reload = source_always,         \
    .add_folders = folders_add_work_tree, .shows_disk = true, .is_trusted = true

Source *git_diff_source_new(GitComparison comparison, Error *error) {
    static const SourceType named = {GIT_DIFF_TYPE};
    static const SourceType uncommitted = {GIT_DIFF_TYPE, .prepare = prepare,
                                           .if_empty = "no uncommitted changes"};
    bool is_named = comparison.is_staged || comparison.revision || comparison.folder;
    GitDiff *diff = source_new(is_named ? &named : &uncommitted, sizeof *diff, "git diff", error);
    if (diff)
        diff->comparison = comparison;
    return (Source *)diff;
}
