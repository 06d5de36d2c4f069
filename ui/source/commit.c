#include "source/commit.h"

#include "source/process.h"

typedef struct {
    Source source;
    ObjectId id;
} ShownCommit;

static bool launch(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    streams.in = CHILD_NULL;
    return git_start_show(&((const ShownCommit *)source)->id, streams, pid, error);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    return process_start(source, launch, gathers_errors, run, error);
}

Source *commit_source_new(const ObjectId *id, Error *error) {
    static const SourceType type = {.start = start,
                                    .has_ended = process_has_ended,
                                    .judge = process_judge,
                                    .abandon = process_abandon,
                                    .can_reload = source_always,
                                    .is_trusted = true};
    ShownCommit *commit = source_new(&type, sizeof *commit, "git show", error);
    if (commit)
        commit->id = *id;
    return (Source *)commit;
}
