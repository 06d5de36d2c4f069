#include "panes/diff/picked_patch.h"

#include "base/limits.h"
#include "panes/diff/selecting.h"
#include "panes/diff/state.h"
#include "stage/as_patch.h"

void picked_patch_free(PickedPatch *picked) {
    for (size_t i = 0; i < picked->files.len; i++)
        file_patch_free(&picked->files.at[i].patch);
    vec_free(&picked->files);
    picking_free(&picked->picking);
    source_release(picked->source);
}

/* The marker can only follow the last line of a side, and so is in the last run or at the end. */
static bool old_lacks_newline(const View *view, const File *file) {
    for (size_t line = file->end; line-- > file->body + 1;) {
        unsigned kind = reader_line(view_reader(view), line)->is.kind;
        if (kind == TW_NO_NEWLINE && reader_line(view_reader(view), line - 1)->is.kind != TW_ADD)
            return true;
        if (kind != TW_NO_NEWLINE && kind != TW_ADD)
            break;
    }
    return false;
}

static bool copy_file(const DiffPane *diff, size_t index, PickedPatch *out, Error *error) {
    const FilePick *pick = &out->picking.picks.files.at[index];
    size_t file = out->picking.files.at[index];
    const File *record = view_file(diff_view(diff), file);
    const char *obstacle = pick->is_binary                     ? "is binary"
                           : pick->is_unseen                   ? "is folded, a merge or a conflict"
                           : (record->flags & FILE_MISCOUNTED) ? "has a damaged hunk"
                           : !pick->paths[SIDE_NEW][0]         ? "a file with no name"
                                                               : NULL;
    if (obstacle)
        return fail_with(error, "no patch can be made: %s%s%s", pick->paths[SIDE_NEW],
                         pick->paths[SIDE_NEW][0] ? " " : "", obstacle);
    PatchedFile copy = {.old_lacks_newline = old_lacks_newline(diff_view(diff), record)};
    if (!vec_push(&out->files, copy))
        return fail_memory(error);
    FilePatch *patch = &vec_last(&out->files)->patch;
    return file_patch_copy(patch, diff_document(diff), file, LIMIT_COPY_BYTES, error) &&
           (!patch->omission.text[0] || fail_with(error, "%s", patch->omission.text));
}

bool picked_patch_copy(const DiffPane *diff, PickedPatch *out, Error *error) {
    out->source = source_hold(diff->reading->feed.source);
    out->picking.for_patch = true;
    bool ok = picking_make(tree_pointer(diff), &out->picking, error);
    for (size_t i = 0; ok && i < out->picking.files.len; i++)
        ok = copy_file(diff, i, out, error);
    return ok;
}

bool picked_patch_write(Git git, const PickedPatch *picked, Buffer *out, Error *error) {
    Origin origin = source_origin(picked->source, git);
    for (size_t i = 0; i < picked->files.len && out->len <= LIMIT_COPY_BYTES; i++)
        as_patch_add(&origin, &picked->picking.picks.files.at[i], &picked->files.at[i].patch,
                     picked->files.at[i].old_lacks_newline, out);
    if (out->len > LIMIT_COPY_BYTES)
        return fail_with(error, "the patch is over the limit of %zu MiB", LIMIT_COPY_BYTES / MIB);
    return out->failed ? fail_memory(error)
                       : out->len > 0 || fail_with(error, "there is no change here");
}

typedef struct {
    Task task;
    Git git;
    PickedPatch picked;
    Buffer text;
} Writing;

static bool write_text(Task *task, Error *error) {
    Writing *writing = (Writing *)task;
    return picked_patch_write(writing->git, &writing->picked, &writing->text, error);
}

static void copy_text(App *app, Task *task) {
    Writing *writing = (Writing *)task;
    Error success;
    error_set(&success, "copied %s as a patch", writing->picked.picking.what.text);
    if (task->ok)
        selecting_copy(app, &writing->text, &success);
    else
        app_warn(app, task->error.text);
}

static void release(Task *task) {
    picked_patch_free(&((Writing *)task)->picked);
    buffer_free(&((Writing *)task)->text);
}

void act_copy_patch(const Call *call) {
    static const TaskType type = {write_text, copy_text, release, "making the patch"};
    Writing *writing = task_new(call->app, &type, sizeof *writing, call->diff);
    if (!writing)
        return;
    writing->git = (Git){call->diff->repo, &writing->task.stop};
    writing->task.job.holds_quit = true;
    if (picked_patch_copy(call->diff, &writing->picked, &writing->task.error)) {
        viewport_unselect(diff_viewport(call->diff));
        job_await(call->app, &writing->task.job);
    } else {
        app_warn(call->app, writing->task.error.text);
        task_discard(&writing->task);
    }
}
