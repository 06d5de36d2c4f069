/* A job that may wait, for git, a lock or the disk, and so runs on a thread of its own. */
#pragma once

#include "app/job.h"
#include "base/error.h"
#include "io/stop.h"

typedef struct Task Task;

typedef struct {
    /* On the thread. It may use only what the task owns or holds, and what outlasts the loop. */
    bool (*work)(Task *task, Error *error);
    /* On the loop, unless the task was cancelled. */
    void (*done)(App *app, Task *task);
    /* Optional, on the loop, last of all: frees what it owns beyond itself. */
    void (*release)(Task *task);
    const char *activity; /* for the status line, while it is awaited */
} TaskType;

/* The first member of each kind's own struct. It frees itself when it ends. */
struct Task {
    Job job;
    const TaskType *type;
    const void *lane; /* tasks with the same one run in turn, in order; NULL for none */
    Stop stop;        /* raised when it is cancelled */
    bool ok;          /* what `work` returned, with its error */
    Error error;
    bool was_awaited; /* to the end: no key has been pressed since it started */

    bool has_begun;
    atomic_bool has_worked;
    int wake[2];
};

/* A zeroed struct of `size` bytes, to fill in and then give to job_start or job_await. Says so, and
 * returns NULL, when memory runs out. */
void *task_new(App *app, const TaskType *type, size_t size, void *owner);
/* Frees one that was never started. */
void task_discard(Task *task);
