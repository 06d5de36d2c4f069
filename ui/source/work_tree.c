#include "source/work_tree.h"

#include "git/looking.h"
#include "source/process.h"
#include "source/watch.h"

typedef struct {
    Source source;
    Uncommitted changes;
} WorkTree;

static bool prepare(Source *source, Git git, Error *error) {
    return git_find_base(git, &((WorkTree *)source)->changes, error);
}

static bool launch(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    return git_start_uncommitted(&((const WorkTree *)source)->changes, streams, pid, error);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    return process_start(source, launch, gathers_errors, run, error);
}

static int pass_through(Source *source) {
    return process_pass_through(source, launch);
}

static bool add_folders(const Source *source, Git git, Folders *folders) {
    (void)source;
    const RepoPaths *paths = git_locate(git, NULL);
    return paths && folders_add_repository(folders, paths);
}

Source *work_tree_source_new(size_t context, SpaceMode space, Error *error) {
    static const SourceType type = {.prepare = prepare,
                                    .start = start,
                                    .has_ended = process_has_ended,
                                    .judge = process_judge,
                                    .abandon = process_abandon,
                                    .pass_through = pass_through,
                                    .can_reload = source_always,
                                    .add_folders = add_folders,
                                    .shows_disk = true,
                                    .is_trusted = true,
                                    .if_empty = "no uncommitted changes"};
    WorkTree *tree = source_new(&type, sizeof *tree, "git diff", error);
    if (tree)
        tree->changes = (Uncommitted){.context = context, .space = space};
    return (Source *)tree;
}
