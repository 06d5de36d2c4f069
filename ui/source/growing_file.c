#include "source/growing_file.h"

#include "source/process.h"

#include <unistd.h>

bool growing_file_suits(const Source *source) {
    struct stat status;
    return source->type->is_file && source_can_reload(source) && stat(source->name, &status) == 0 &&
           access(source->name, R_OK) == 0;
}

/* tail knows how to wait, and what to do when a log is cut short or rotated. */
static bool launch(const Source *source, ChildStreams streams, pid_t *pid, Error *error) {
    const char *const argv[] = {"tail", "-c", "+1", "-F", "--", source->name, NULL};
    streams.in = CHILD_NULL;
    return child_start((Program){.argv = argv, .is_apart = true}, streams, pid, error);
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    return process_start(source, launch, gathers_errors, run, error);
}

Source *growing_file_source_new(const char *path, Error *error) {
    static const SourceType type = {.start = start,
                                    .has_ended = process_has_ended,
                                    .judge = process_judge,
                                    .abandon = process_abandon,
                                    .never_ends = true,
                                    .is_file = true};
    return source_new(&type, sizeof(Source), path, error);
}
