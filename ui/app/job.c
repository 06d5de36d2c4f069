#include "app/job.h"

#include "app/state.h"
#include "base/require.h"

static void clear_wait(Job *job) {
    for (size_t i = 0; i < JOB_DESCRIPTORS; i++)
        job->fds[i] = -1;
    job->deadline = 0;
}

void job_start(App *app, Job *job) {
    REQUIRE(app_is_on_loop(app) && !job->is_running);
    Job **link = &app->jobs.first;
    while (*link)
        link = &(*link)->next;
    *link = job;
    job->next = NULL;
    job->is_running = true;
    job->is_cancelled = job->is_ready = false;
    job->started = now_ms();
    clear_wait(job);
    app->has_news = true;
}

void job_await(App *app, Job *job) {
    jobs_interrupt(app);
    job_start(app, job);
    app->jobs.awaited = job;
}

bool job_is_awaited(App *app, const Job *job) {
    return app->jobs.awaited == job;
}

static void stop_awaiting(App *app, const Job *job) {
    if (app->jobs.awaited != job)
        return;
    app->jobs.awaited = NULL;
    app->dirty = true;
}

static void retire(App *app, Job *job) {
    Jobs *jobs = &app->jobs;
    for (Job **link = &jobs->first; *link; link = &(*link)->next)
        if (*link == job) {
            *link = job->next;
            break;
        }
    if (jobs->upcoming == job)
        jobs->upcoming = job->next;
    job->is_running = false;
    app->has_news = true;
    if (job->type->end)
        job->type->end(app, job);
}

void job_cancel(App *app, Job *job) {
    if (!job->is_running || job->is_cancelled)
        return;
    job->is_cancelled = true;
    bool is_over = !job->type->cancel || job->type->cancel(app, job);
    stop_awaiting(app, job);
    if (is_over)
        retire(app, job);
}

void jobs_cancel_owned(App *app, const void *owner) {
    for (Job *job = app->jobs.first; job;)
        if (job->owner == owner && !job->is_cancelled) {
            job_cancel(app, job);
            job = app->jobs.first;
        } else {
            job = job->next;
        }
}

bool job_step(App *app, Job *job, int64_t until) {
    clear_wait(job);
    JobProgress progress = job->type->step(app, job, until);
    job->is_ready = false;
    if (progress == JOB_DONE) {
        stop_awaiting(app, job);
        retire(app, job);
    }
    return progress != JOB_IDLE;
}

bool jobs_step_others(App *app, int64_t until) {
    Jobs *jobs = &app->jobs;
    bool worked = false;
    for (Job *job = jobs->first; job; job = jobs->upcoming) {
        jobs->upcoming = job->next;
        if (job != jobs->awaited)
            worked |= job_step(app, job, until);
    }
    return worked;
}

bool jobs_interrupt(App *app) {
    Job *job = app->jobs.awaited;
    if (job && job->must_finish)
        stop_awaiting(app, job);
    else if (job)
        job_cancel(app, job);
    return job != NULL;
}
