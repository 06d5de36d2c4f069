#include "panes/diff/naming.h"

#include "origin/listed.h"
#include "panes/diff/state.h"
#include "view/model/listing.h"

typedef struct {
    Task task;
    Git git;
    BlameSample sample;
    ListedFile file;
} Asking;

static bool ask(Task *task, Error *error) {
    Asking *asking = (Asking *)task;
    return listed_find_blamed(asking->git, &asking->sample, 1, SLICE(""), &asking->file, error);
}

static void take_name(App *app, Task *task) {
    DiffPane *diff = task->job.owner;
    diff->naming.is_asking = false;
    if (listing_lacks_name(diff_view(diff)))
        listing_name(diff_view(diff), buffer_slice(&((Asking *)task)->file.path));
    app_redraw(app);
}

static void release(Task *task) {
    blame_sample_free(&((Asking *)task)->sample);
    listed_file_free(&((Asking *)task)->file);
}

static JobProgress step(App *app, Job *job, int64_t until) {
    static const TaskType type = {ask, take_name, release, "finding the file"};
    (void)until;
    DiffPane *diff = job->owner;
    if (!diff->was_drawn || diff->naming.is_asking || !listing_lacks_name(diff_view(diff)))
        return JOB_IDLE;
    Asking *asking = task_new(app, &type, sizeof *asking, diff);
    if (!asking)
        return JOB_DONE;
    asking->git = (Git){diff->repo, &asking->task.stop};
    /* A file's first lines are often a licence that every other file has too. */
    listing_sample(diff_view(diff), min_size(diff_document(diff)->line_count / 2, 100),
                   &asking->sample);
    diff->naming.is_asking = true;
    job_start(app, &asking->task.job);
    return JOB_WORKED;
}

void naming_start(DiffPane *diff) {
    static const JobType type = {.step = step};
    diff->naming.job = (Job){.type = &type, .owner = diff};
    job_start(diff_app(diff), &diff->naming.job);
}
