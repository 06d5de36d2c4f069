/* Slow work that the loop polls. A job never waits: it does a slice, and says what would let it do
 * more. The loop steps every job on every turn, and sleeps after one in which none worked. */
#pragma once

#include "base/buffer.h"

typedef struct App App;
typedef struct Job Job;

typedef enum { JOB_IDLE, JOB_WORKED, JOB_DONE } JobProgress;

typedef struct {
    /* Works until about `until`, and at least a little. */
    JobProgress (*step)(App *app, Job *job, int64_t until);
    /* Optional: it is no longer wanted. False if it must be stepped until it is done even so. */
    bool (*cancel)(App *app, Job *job);
    /* Optional: the last call, when it is done or cancelled. It may free the job. */
    void (*end)(App *app, Job *job);
    /* Optional: for the status line, while it is awaited. */
    void (*describe)(const Job *job, Buffer *out);
} JobType;

enum { JOB_DESCRIPTORS = 2 };

/* A member of its owner's state, zeroed but for the first five. */
struct Job {
    const JobType *type;
    void *owner;
    bool must_finish; /* a key does not cancel it, and quitting gives it a moment */
    bool holds_quit;  /* even `q` waits briefly for it, as other keys do */
    bool is_absolute; /* its key, pressed again, would only start it over */

    /* What wakes the loop for it. Both are cleared before each step, which sets them anew. */
    int fds[JOB_DESCRIPTORS];
    int64_t deadline; /* 0 for none */
    bool is_ready;    /* one of them was readable */

    bool is_running, is_cancelled;
    int64_t started;
    Job *next;
};

/* Zeroed at first. Borrows the jobs, which stay in the order in which they were started. */
typedef struct {
    Job *first;
    Job *awaited;  /* what the last key started; or NULL */
    Job *upcoming; /* in the turn that is under way */
} Jobs;

void job_start(App *app, Job *job);
/* Starts it as the work of the last key. Frames and further keys wait briefly for it; after that
 * the status line describes it, and a key cancels it. */
void job_await(App *app, Job *job);
bool job_is_awaited(App *app, const Job *job);
/* Does nothing to a job that is not running. */
void job_cancel(App *app, Job *job);
void jobs_cancel_owned(App *app, const void *owner);

/* For the loop. The first two say whether anything was done. */
bool job_step(App *app, Job *job, int64_t until);
bool jobs_step_others(App *app, int64_t until);
/* Stops awaiting. True if a job was awaited. */
bool jobs_interrupt(App *app);
