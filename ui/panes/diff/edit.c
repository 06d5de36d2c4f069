#include "panes/diff/edit.h"

#include "app/editor.h"
#include "base/limits.h"
#include "panes/diff/adoption.h"
#include "panes/diff/listed_line.h"
#include "panes/diff/state.h"
#include "source/watch.h"
#include "view/model/file_texts.h"
#include "view/move/locate.h"

/* Finds the file, the line that the current one has become, and the editor. It is awaited, so the
 * editor never opens after another key. Holds the source and the text. */
typedef struct {
    Task task;
    const Config *config;
    Git git;
    Source *source;
    FilePatch patch;
    FileText *text;
    ListedLine listed; /* in place of the patch, if the input is no diff */
    bool is_listed;
    size_t line;
    char *path;
    Buffer command;
    Adoption adoption; /* which only the files as they were before the edit can show */
} Editing;

static bool find_listed(Editing *editing, Error *error) {
    ListedFile file = {0};
    bool ok = listed_line_find(&editing->listed, editing->git, &file, error) &&
              (file.real || fail_with(error, "the work tree no longer has these lines of %s",
                                      buffer_text(&file.path)));
    editing->path = file.real;
    editing->line = file.line;
    buffer_free(&file.path);
    return ok;
}

static bool find_changed(Editing *editing, Error *error) {
    Origin origin = source_origin(editing->source, editing->git);
    if (!(editing->path = origin_find_file(&origin, &editing->patch, error)))
        return false;
    if (!editing->text)
        editing->text = origin_read_text(&origin, &editing->patch, LIMIT_SOURCE_BYTES, NULL);
    if (editing->text)
        editing->line = origin_line_now(editing->text, editing->line, editing->path);
    adoption_find(editing->git, &editing->adoption, NULL);
    return true;
}

static bool find(Task *task, Error *error) {
    Editing *editing = (Editing *)task;
    return (editing->is_listed ? find_listed : find_changed)(editing, error) &&
           editor_find(editing->config, editing->git, &editing->command, error);
}

static void open_editor(App *app, Task *task) {
    Editing *editing = (Editing *)task;
    Error *error = &task->error;
    uint64_t stamp = task->ok ? watch_stamp_of(editing->path) : 0;
    if (!task->ok ||
        !editor_run(app, buffer_text(&editing->command), editing->path, editing->line, error)) {
        error_set(error, "cannot edit: %s", error->text);
        app_warn(app, error->text);
    }
    if (task->ok && editing->listed.named)
        reload_start(task->job.owner, true);
    else if (task->ok)
        adoption_refresh(task->job.owner, &editing->adoption,
                         watch_stamp_of(editing->path) != stamp);
}

static void release(Task *task) {
    Editing *editing = (Editing *)task;
    source_release(editing->source);
    file_patch_free(&editing->patch);
    file_text_release(editing->text);
    listed_line_free(&editing->listed);
    free(editing->path);
    buffer_free(&editing->command);
    adoption_free(&editing->adoption);
}

void act_edit(const Call *call) {
    static const TaskType type = {find, open_editor, release, "finding the file"};
    DiffPane *diff = call->diff;
    Editing *editing = task_new(call->app, &type, sizeof *editing, diff);
    if (!editing)
        return;
    editing->config = app_config(call->app);
    editing->git = (Git){diff->repo, &editing->task.stop};
    editing->source = source_hold(diff->reading->feed.source);
    editing->is_listed = listed_line_take(diff, &editing->listed);
    if (editing->is_listed) {
        job_await(call->app, &editing->task.job);
        return;
    }
    Item item;
    if (!diff_file_item(diff, &item)) {
        task_discard(&editing->task);
        return;
    }
    editing->text = file_text_hold(file_texts_find(diff_view(diff), item.file));
    editing->line = locate_new_number(diff_view(diff), &item);
    if (!editing->source->type->shows_disk)
        adoption_prepare(diff, &editing->adoption);
    Error error;
    if (file_patch_copy(&editing->patch, diff_document(diff), item.file, LIMIT_SOURCE_BYTES,
                        &error)) {
        job_await(call->app, &editing->task.job);
    } else {
        app_warn(call->app, error.text);
        task_discard(&editing->task);
    }
}
