/* Child processes. Arguments go to the program as they are: no shell ever reads them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <sys/types.h>

/* The child's standard streams: a descriptor of ours, or one of these. */
enum { CHILD_INHERIT = -1, CHILD_NULL = -2 };
typedef struct {
    int in, out, err;
} ChildStreams;

/* A pipe that children do not inherit by accident. */
bool child_pipe(int ends[2], Error *error);

/* Starts `argv`, found through PATH, with default signal handling. The caller must child_wait. */
bool child_start(const char *const argv[], ChildStreams streams, pid_t *pid, Error *error);
/* Waits for the child, and returns its status as a shell would. Unless that is 0, `error` says
 * how `name` ended. */
int child_wait(pid_t pid, const char *name, Error *error);
/* Whether child_wait would return at once. */
bool child_has_ended(pid_t pid);
/* Asks the child to end, insists if it has not soon done so, and waits for it. */
void child_end(pid_t pid);

/* Runs `argv` with `input`, and adds its output, up to `limit` bytes, to `out` (NULL discards it).
 * A child that is silent for several seconds is killed. SIGPIPE must be ignored. */
bool child_run(const char *const argv[], Slice input, size_t limit, Buffer *out, Error *error);
