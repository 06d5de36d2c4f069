#include "source/command.h"

#include "git/looking.h"
#include "source/process.h"
#include "source/watch.h"

/* Outside a repository, the folder that we are in may be all of a home or a disk. */
enum { DEPTH_WITHOUT_REPOSITORY = 2 };

typedef struct {
    Source source;
    const char *const *argv;
} Command;

static bool launch_to_look(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    return git_start_looker(((const Command *)source)->argv, streams, pid, error);
}

static bool launch_as_typed(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    return child_start((Program){.argv = ((const Command *)source)->argv}, streams, pid, error);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    return process_start(source, launch_to_look, gathers_errors, run, error);
}

static int pass_through(Source *source) {
    return process_pass_through(source, launch_as_typed);
}

/* A command may depend on anything. */
static bool add_folders(const Source *source, Git git, Folders *folders) {
    (void)source;
    const RepoPaths *paths = git_locate(git, NULL);
    if (paths && paths->git_dir)
        folders_add_repository(folders, paths);
    else
        folders_add(folders, ".", DEPTH_WITHOUT_REPOSITORY);
    return false;
}

Source *command_source_new(const char *const argv[], Error *error) {
    static const SourceType type = {.start = start,
                                    .has_ended = process_has_ended,
                                    .judge = process_judge,
                                    .abandon = process_abandon,
                                    .pass_through = pass_through,
                                    .can_reload = source_always,
                                    .add_folders = add_folders};
    Command *command = source_new(&type, sizeof *command, argv[0], error);
    if (command)
        command->argv = argv;
    return (Source *)command;
}
