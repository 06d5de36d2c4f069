#include "app/task.h"

#include "app/state.h"
#include "base/require.h"
#include "io/child.h"
#include "io/file.h"
#include "io/thread.h"

static void *work(void *context) {
    Task *task = context;
    int wake = task->wake[1];
    task->ok = task->type->work(task, &task->error);
    task->has_worked = true; /* from here on, the loop may free it */
    file_close(&wake);
    return NULL;
}

static bool awaits_its_turn(const App *app, const Task *task) {
    for (const Job *job = app->jobs.first; task->lane && job != &task->job; job = job->next)
        if (job->type == task->job.type && ((const Task *)job)->lane == task->lane)
            return true;
    return false;
}

static void begin(Task *task) {
    task->has_begun = true;
    if (child_pipe(task->wake, &task->error) && thread_start(work, task, &task->error))
        return;
    file_close(&task->wake[1]);
    task->has_worked = true;
}

static JobProgress step(App *app, Job *job, int64_t until) {
    (void)until;
    Task *task = (Task *)job;
    if (!task->has_begun && !awaits_its_turn(app, task))
        begin(task);
    job->fds[0] = task->wake[0];
    task->was_awaited = job_is_awaited(app, job);
    return task->has_worked ? JOB_DONE : JOB_IDLE;
}

/* What must finish still runs and reports, but no longer waits for anything. */
static bool cancel(App *app, Job *job) {
    (void)app;
    Task *task = (Task *)job;
    task->stop.raised = true;
    return !task->has_begun && !job->must_finish;
}

void task_discard(Task *task) {
    REQUIRE(!task->job.is_running && task->has_begun == task->has_worked);
    if (task->type->release)
        task->type->release(task);
    file_close(&task->wake[0]);
    free(task);
}

static void end(App *app, Job *job) {
    Task *task = (Task *)job;
    if (!job->is_cancelled || job->must_finish)
        task->type->done(app, task);
    task_discard(task);
}

static void describe(const Job *job, Buffer *out) {
    buffer_printf(out, "%s...", ((const Task *)job)->type->activity);
}

void *task_new(App *app, const TaskType *type, size_t size, void *owner) {
    static const JobType job_type = {step, cancel, end, describe};
    Task *task = calloc(1, size);
    if (!task) {
        app_warn(app, "out of memory");
        return NULL;
    }
    task->job = (Job){.type = &job_type, .owner = owner};
    task->type = type;
    task->wake[0] = task->wake[1] = -1;
    return task;
}
