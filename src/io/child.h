/* Child processes. Arguments go to the program as they are: no shell ever reads them. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/sink.h"
#include "io/stop.h"

#include <sys/types.h>

/* The child's standard streams: a descriptor of ours, or one of these. */
enum { CHILD_INHERIT = -1, CHILD_NULL = -2 };
typedef struct {
    int in, out, err;
} ChildStreams;

/* All borrowed. Both lists end with NULL. */
typedef struct {
    const char *const *argv;      /* the first is found through PATH */
    const char *const *variables; /* "NAME=value", laid over our environment; or NULL */
    /* In a process group of its own, it is out of reach of the terminal and its signals. */
    bool is_apart;
    const char *folder; /* to run in; NULL for ours */
} Program;

/* A pipe that children do not inherit by accident. */
bool child_pipe(int ends[2], Error *error);

/* Starts it with default signal handling. The caller must child_wait, or end it. */
bool child_start(Program program, ChildStreams streams, pid_t *pid, Error *error);
/* Waits for the child, and returns its status as a shell would. Unless that is 0, `error` says
 * how `name` ended. */
int child_wait(pid_t pid, const char *name, Error *error);
/* Whether child_wait would return at once. */
bool child_has_ended(pid_t pid);
/* Asks the child to end, insists if it has not soon done so, and waits for it. */
void child_end(pid_t pid);
/* Kills a child that is apart, with all that it started, and waits for it. */
void child_kill(pid_t pid);

/* Waits for any of `count` pipes to a child. False, with the cause, once `stop` is due or the
 * child has been silent for several seconds. */
struct pollfd;
bool child_await(struct pollfd *ends, size_t count, const char *name, const Stop *stop,
                 Error *error);

/* What goes to a child and what comes back. Output without a buffer is discarded. */
typedef struct {
    Slice input;
    Buffer *out; /* added to, by at most `limit` bytes */
    size_t limit;
    Buffer *errors; /* the start of its standard error */
    const Stop *stop;
    Sink sink;       /* if it has a function, it is given what arrives in `out`, which is emptied */
    bool is_patient; /* the work may be long, so no silence is taken for a hang */
} Exchange;

enum { CHILD_MISSING = -1, CHILD_GIVEN_UP = -2, CHILD_SIGNALLED = 128 };

/* Runs a program to its end, apart, and returns its status as child_wait does, or one of the first
 * two above. SIGPIPE must be ignored. */
int child_run(Program program, Exchange exchange, Error *error);
