#include "panes/diff/commit.h"

#include "app/terminal.h"
#include "git/committing.h"
#include "panes/diff/adoption.h"
#include "panes/diff/state.h"
#include "source/work_tree.h"

/* One task before git has the terminal, and another after. Each owns its parts. */
typedef struct {
    Task task;
    Git git;
    Committing committing;
    const char *editor;
    Adoption adoption;
    Error failure; /* empty if git succeeded */
    Buffer outcome;
} CommitTask;

static void release(Task *task) {
    CommitTask *own = (CommitTask *)task;
    committing_free(&own->committing);
    adoption_free(&own->adoption);
    buffer_free(&own->outcome);
}

static bool conclude(Task *task, Error *error) {
    CommitTask *own = (CommitTask *)task;
    return committing_conclude(own->git, &own->committing, !own->failure.text[0], &own->outcome,
                               error);
}

static void report_outcome(App *app, Task *task) {
    CommitTask *own = (CommitTask *)task;
    Error *failure = &own->failure;
    if (!failure->text[0]) {
        app_say(app, "%s %.*s", own->committing.amends ? "amended" : "committed",
                SLICE_ARGS(slice_trim(buffer_slice(&own->outcome))));
        return;
    }
    error_set(failure, "nothing committed: %s%s%s", failure->text,
              !task->ok                  ? "; "
              : own->committing.has_kept ? "; the message is kept for the next try"
                                         : "",
              task->ok ? "" : task->error.text);
    app_warn(app, failure->text);
}

static bool prepare(Task *task, Error *error) {
    CommitTask *own = (CommitTask *)task;
    adoption_find(own->git, &own->adoption, NULL);
    return committing_prepare(own->git, &own->committing, error);
}

static bool start_git(const void *context, ChildStreams streams, pid_t *pid, Error *error) {
    const CommitTask *own = context;
    return committing_start(&own->committing, own->editor, streams, pid, error);
}

static void run_git(App *app, Task *task) {
    static const TaskType type = {conclude, report_outcome, release, "committing"};
    CommitTask *before = (CommitTask *)task;
    DiffPane *diff = task->job.owner;
    if (!task->ok)
        app_warn(app, task->error.text);
    CommitTask *after = task->ok ? task_new(app, &type, sizeof *after, NULL) : NULL;
    if (!after)
        return;
    Handover handover = {
        .name = "git commit", .start = start_git, .context = before, .pause = PAUSE_ON_FAILURE};
    bool succeeded = terminal_hand_over(app, handover, &after->failure) == 0;
    after->git = (Git){.repo = diff->repo}; /* with no stop: typed text is at stake */
    after->committing = before->committing;
    before->committing = (Committing){0};
    after->task.job.must_finish = true;
    job_await(app, &after->task.job);
    if (reload_source(diff)->type->has_sections && succeeded)
        work_tree_keep_heading(reload_source(diff), NO_SECTION);
    adoption_refresh(diff, &before->adoption, before->adoption.found.section != NO_SECTION);
}

static MotionState await_steps(DiffPane *diff, Motion *motion) {
    (void)motion;
    return acting_is_busy(diff) ? MOTION_WAITING : MOTION_ARRIVED;
}

static void begin(DiffPane *diff, const Motion *motion) {
    static const TaskType type = {prepare, run_git, release, "committing"};
    App *app = diff_app(diff);
    CommitTask *own = task_new(app, &type, sizeof *own, diff);
    if (!own)
        return;
    own->git = (Git){diff->repo, &own->task.stop};
    own->committing.amends = motion->argument == COMMIT_AMENDED;
    own->editor = app_config(app)->options.editor;
    adoption_prepare(diff, &own->adoption);
    job_await(app, &own->task.job);
}

void act_commit(const Call *call) {
    static const MotionType type = {.step = await_steps, .arrive = begin, .outlasts_reload = true};
    motion_start(call->diff, (Motion){.type = &type, .argument = call->argument}, true);
}
