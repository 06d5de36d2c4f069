#include "panes/diff/running.h"

#include "app/terminal.h"
#include "base/limits.h"
#include "io/file.h"
#include "panes/diff/picked_patch.h"
#include "panes/diff/state.h"
#include "view/move/locate.h"

/* Gathers the facts. It is awaited, so the program never starts after another key. Owns its parts,
 * and the temporary folder. */
typedef struct {
    Task task;
    Git git;
    const UserCommand *command;
    Source *source;
    bool has_file, has_patch;
    FilePatch file;
    PickedPatch picked;
    const char *work_tree; /* or NULL */
    Buffer facts[FACT_COUNT];
    Buffer folder;
} Running;

static bool stays_inside(Slice path) {
    return !slice_starts(path, "/") && slice_index_in(SLICE(".."), path.ptr, '/') == NONE;
}

/* From the top of the work tree if it can be, and never so that it passes for an option. */
static void name_file(Running *running) {
    Origin origin = source_origin(running->source, running->git);
    char *found = origin_find_file(&origin, &running->file, NULL);
    Buffer *named = &running->file.paths[SIDE_NEW];
    Slice path = slice_of(found ? found : buffer_text(named));
    Slice below = path;
    if (found && running->work_tree && slice_skip(&below, running->work_tree) &&
        slice_skip(&below, "/"))
        path = below;
    if (path.len > 0 && (found || stays_inside(path)))
        buffer_printf(&running->facts[FACT_FILE], "%s%.*s", slice_span(path, "-+") ? "./" : "",
                      SLICE_ARGS(path));
    free(found);
}

static bool write_patch(Running *running, Error *error) {
    Buffer text = {0};
    Buffer *path = &running->facts[FACT_PATCH];
    bool ok = picked_patch_write(running->git, &running->picked, &text, error) &&
              folder_make_temporary(&running->folder, error);
    if (ok)
        buffer_printf(path, "%s/selection.patch", running->folder.ptr);
    ok = ok && file_write(buffer_text(path), buffer_slice(&text), error);
    buffer_free(&text);
    return ok;
}

static bool gather(Task *task, Error *error) {
    Running *running = (Running *)task;
    const RepoPaths *paths = git_locate(running->git, NULL);
    running->work_tree = paths ? paths->work_tree : NULL;
    if (running->has_file)
        name_file(running);
    if (running->has_patch && !write_patch(running, error) && running->command->needs[FACT_PATCH])
        return false;
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        if (running->facts[fact].failed ||
            (running->command->needs[fact] && running->facts[fact].len == 0))
            return fail_with(error, "there is no %s here for %s", user_command_fact_name(fact),
                             running->command->text);
    return true;
}

static bool hand_over(App *app, Running *running, Error *error) {
    static const char *const names[FACT_COUNT] = {[FACT_COMMIT] = "TWAIN_COMMIT",
                                                  [FACT_FILE] = "TWAIN_FILE",
                                                  [FACT_LINE] = "TWAIN_LINE",
                                                  [FACT_PATCH] = "TWAIN_PATCH"};
    const UserCommand *command = running->command;
    const char *facts[FACT_COUNT];
    Strings words = {0};
    Strings variables = {0};
    Buffer variable = {0};
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        facts[fact] = buffer_text(&running->facts[fact]);
        variable.len = 0;
        buffer_printf(&variable, "%s=%s", names[fact], facts[fact]);
        strings_add(&variables, buffer_slice(&variable));
    }
    strings_add(&variables, SLICE("GIT_PAGER_IN_USE=false"));
    user_command_expand(command, facts, &words);
    bool ok = (!variable.failed && !variables.failed && !words.failed && vec_push(&words, NULL) &&
               vec_push(&variables, NULL)) ||
              fail_memory(error);
    if (ok) {
        Program program = {.argv = (const char *const *)words.at,
                           .variables = (const char *const *)variables.at,
                           .folder = running->work_tree};
        Handover handover = {.name = words.at[0],
                             .program = program,
                             .input = command->takes_input ? facts[FACT_PATCH] : NULL,
                             .pause = command->pauses ? PAUSE_ALWAYS : PAUSE_ON_FAILURE};
        ok = terminal_hand_over(app, handover, error) == 0;
    }
    strings_free(&words);
    strings_free(&variables);
    buffer_free(&variable);
    return ok;
}

static void run(App *app, Task *task) {
    Running *running = (Running *)task;
    DiffPane *diff = task->job.owner;
    if (task->ok && hand_over(app, running, &task->error))
        app_say(app, "ran %s", running->command->text);
    else
        app_warn(app, task->error.text);
    if (task->ok)
        viewport_unselect(diff_viewport(diff));
    if (task->ok && running->source->type->shows_disk)
        reload_refresh(diff, NULL, NULL);
}

static void release(Task *task) {
    Running *running = (Running *)task;
    if (running->folder.len > 0)
        folder_remove(running->folder.ptr);
    buffer_free(&running->folder);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        buffer_free(&running->facts[fact]);
    picked_patch_free(&running->picked);
    file_patch_free(&running->file);
    source_release(running->source);
}

static void note_place(const DiffPane *diff, Running *running) {
    const View *view = diff_view(diff);
    Item item;
    if (!viewport_item(diff_viewport(diff), &item))
        return;
    size_t commit = diff_commit_of(diff, &item);
    Buffer subject = {0};
    if (commit != NONE)
        reader_commit_title(view_reader(view), commit, &running->facts[FACT_COMMIT], &subject);
    buffer_free(&subject);
    running->has_file = item.file != NONE && file_patch_copy(&running->file, diff_document(diff),
                                                             item.file, LIMIT_SOURCE_BYTES, NULL);
    if (running->has_file)
        buffer_add_number(&running->facts[FACT_LINE], locate_new_number(view, &item));
}

static void act_run(const Call *call) {
    static const TaskType type = {gather, run, release, "preparing the command"};
    DiffPane *diff = call->diff;
    Running *running = task_new(call->app, &type, sizeof *running, diff);
    if (!running)
        return;
    running->git = (Git){diff->repo, &running->task.stop};
    running->command = &app_config(call->app)->commands.at[call->argument];
    running->source = source_hold(diff->reading->feed.source);
    note_place(diff, running);
    running->has_patch = picked_patch_copy(diff, &running->picked, &running->task.error);
    if (running->has_patch || !running->command->needs[FACT_PATCH]) {
        job_await(call->app, &running->task.job);
    } else {
        app_warn(call->app, running->task.error.text);
        task_discard(&running->task);
    }
}

void running_bind_commands(Config *config) {
    UserCommands *commands = &config->commands;
    for (size_t i = 0; i < commands->len; i++)
        commands->rows[i].run = act_run;
    if (commands->len > 0)
        keymap_add_group(&config->keymap, (ActionGroup){"Your commands", commands->rows});
}
