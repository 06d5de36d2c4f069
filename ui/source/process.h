/* What the sources that run a child process share. The child writes to a pipe, so it stalls when
 * we have read enough. */
#pragma once

#include "source/source.h"

/* Makes the run's pipes, and gives their other ends, which the caller closes. */
bool run_open_pipes(SourceRun *run, bool gathers_errors, ChildStreams *ends, Error *error);

typedef bool Launch(const Source *source, ChildStreams streams, pid_t *pid, Error *error);
bool process_start(const Source *source, Launch *launch, bool gathers_errors, SourceRun *run,
                   Error *error);
int process_pass_through(const Source *source, Launch *launch);

/* For a SourceType. */
bool process_has_ended(const SourceRun *run);
bool process_judge(Source *source, SourceRun *run, RunOutput output, Error *error);
void process_abandon(Source *source, SourceRun *run, bool may_wait);
