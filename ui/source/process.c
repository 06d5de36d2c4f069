#include "source/process.h"

#include "cli/report.h"
#include "io/file.h"
#include "io/thread.h"
#include "term/signals.h"

#include <unistd.h>

bool run_open_pipes(SourceRun *run, bool gathers_errors, ChildStreams *ends, Error *error) {
    int out[2] = {-1, -1};
    int errors[2] = {-1, CHILD_INHERIT};
    bool ok = child_pipe(out, error) && (!gathers_errors || child_pipe(errors, error));
    run->fd = out[0];
    run->error_fd = errors[0];
    /* The keys are ours, but a piped input is the command's. */
    *ends = (ChildStreams){isatty(STDIN_FILENO) ? CHILD_NULL : CHILD_INHERIT, out[1], errors[1]};
    return ok;
}

bool process_start(const Source *source, Launch *launch, bool gathers_errors, SourceRun *run,
                   Error *error) {
    ChildStreams ends;
    bool ok = run_open_pipes(run, gathers_errors, &ends, error) &&
              launch(source, ends, &run->own.pid, error);
    file_close(&ends.out);
    file_close(&ends.err);
    if (ok)
        signals_own_child(run->own.pid, true);
    return ok;
}

int process_pass_through(const Source *source, Launch *launch) {
    pid_t pid;
    Error error;
    if (!launch(source, (ChildStreams){CHILD_INHERIT, CHILD_INHERIT, CHILD_INHERIT}, &pid, &error))
        return report(error.text);
    return child_wait(pid, source->name, NULL);
}

bool process_has_ended(const SourceRun *run) {
    return child_has_ended(run->own.pid);
}

/* diff and its kin exit with 1 to say that there are differences. */
bool process_judge(Source *source, SourceRun *run, RunOutput output, Error *error) {
    signals_own_child(run->own.pid, false);
    Error ending;
    int status = child_wait(run->own.pid, source->name, &ending);
    Slice said = slice_trim(output.errors);
    said = slice_cut(&said, '\n');
    return status == 0 || (status == 1 && output.had_lines && output.errors.len == 0) ||
           fail_with(error, "%s%s%.*s", ending.text, said.len ? ": " : "", SLICE_ARGS(said));
}

static void *end_child(void *pid) {
    child_end(*(pid_t *)pid);
    free(pid);
    return NULL;
}

/* Closing the pipe ends the child at its next write; one that never writes needs a signal. */
void process_abandon(Source *source, SourceRun *run, bool may_wait) {
    (void)source;
    signals_own_child(run->own.pid, false);
    pid_t *pid = may_wait ? NULL : malloc(sizeof *pid);
    if (pid) {
        *pid = run->own.pid;
        if (thread_start(end_child, pid, NULL))
            return;
    }
    free(pid);
    child_end(run->own.pid);
}
