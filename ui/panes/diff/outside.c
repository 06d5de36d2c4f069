#include "panes/diff/outside.h"

#include "app/terminal.h"
#include "io/file.h"
#include "panes/diff/pipe_range.h"
#include "panes/diff/state.h"
#include "panes/line_prompt.h"
#include "view/move/selection.h"

void outside_free(Outside *outside) {
    history_free(&outside->commands);
    history_free(&outside->pipes);
    buffer_free(&outside->command);
    buffer_free(&outside->folder);
}

/* git runs its pager at the top of the work tree, but the user thinks from where they were. */
static const char *users_folder(void) {
    const char *prefix = getenv("GIT_PREFIX");
    struct stat status;
    return prefix && stat(prefix, &status) == 0 && S_ISDIR(status.st_mode) ? prefix : NULL;
}

/* With no command, the shell itself is what was asked for. */
static void run(DiffPane *diff, const char *command, const char *input) {
    static const char *const variables[] = {"GIT_PAGER_IN_USE=false", NULL};
    const char *shell = slice_of(getenv("SHELL")).len > 0 ? getenv("SHELL") : "/bin/sh";
    const char *const argv[] = {shell, command[0] ? "-c" : NULL, command, NULL};
    Handover handover = {
        .name = command[0] ? command : shell,
        .program = {.argv = argv, .variables = variables, .folder = users_folder()},
        .input = input,
        .pause = command[0] ? PAUSE_ALWAYS : PAUSE_NEVER};
    Error error;
    if (terminal_hand_over(diff_app(diff), handover, &error) != 0)
        app_warn(diff_app(diff), error.text);
    if (reload_source(diff)->type->shows_disk)
        reload_refresh(diff, NULL, NULL);
}

static bool take_command(DiffPane *diff, Slice command) {
    Outside *outside = &diff->outside;
    buffer_clear(&outside->command);
    buffer_add(&outside->command, slice_trim(command));
    if (outside->command.failed)
        app_warn(diff_app(diff), "out of memory");
    return !outside->command.failed;
}

static void take_shell_line(DiffPane *diff, Slice line) {
    history_add(&diff->outside.commands, slice_trim(line));
    if (take_command(diff, line))
        run(diff, buffer_text(&diff->outside.command), NULL);
}

void act_shell(const Call *call) {
    line_prompt_open(call->diff, (LineQuestion){.label = "!",
                                                .hint = "Enter alone starts a shell",
                                                .history = &call->diff->outside.commands,
                                                .take = take_shell_line});
}

/* `failure` is NULL if the file is whole. */
static void end_pipe(DiffPane *diff, const char *path, Error *failure) {
    Outside *outside = &diff->outside;
    if (failure) {
        error_set(failure, "nothing was piped: %s", failure->text);
        app_warn(diff_app(diff), failure->text);
    } else {
        run(diff, buffer_text(&outside->command), path);
    }
    if (outside->folder.len > 0)
        folder_remove(buffer_text(&outside->folder));
    buffer_clear(&outside->folder);
}

static void pipe_written(DiffPane *diff) {
    WritingOut *writing = &diff->writing_out;
    end_pipe(diff, buffer_text(&writing->path),
             writing->failure.text[0] ? &writing->failure : NULL);
}

static bool write_selection(DiffPane *diff, const char *path, Error *error) {
    Copied copied = {0};
    bool ok = selection_copy(diff_viewport(diff), &copied, error);
    if (!slice_ends(buffer_slice(&copied.text), "\n"))
        buffer_add_byte(&copied.text, '\n');
    ok = ok && file_write(path, buffer_slice(&copied.text), error);
    buffer_free(&copied.text);
    viewport_unselect(diff_viewport(diff));
    return ok;
}

static bool has_selection(const DiffPane *diff) {
    return diff_viewport(diff)->selection.kind != SELECTED_NOTHING;
}

static void take_pipe_line(DiffPane *diff, Slice line);

static Prompt *ask_for_pipe(DiffPane *diff) {
    return line_prompt_open(
        diff, (LineQuestion){.label = "|",
                             .hint = "a command, for the selection",
                             .describe = has_selection(diff) ? NULL : pipe_range_describe,
                             .history = &diff->outside.pipes,
                             .take = take_pipe_line});
}

/* The command gets a file, since the viewer cannot feed a pipe while it waits. */
static void take_pipe_line(DiffPane *diff, Slice line) {
    Slice command = line;
    Span lines = has_selection(diff) ? (Span){0, 0} : pipe_range_take(diff, &command);
    if (slice_trim(command).len == 0) {
        /* In less, Enter is the mark for the screen, and the command is still to come. */
        Prompt *again = ask_for_pipe(diff);
        if (again)
            prompt_set(again, line.len > 0 || has_selection(diff) ? line : SLICE(". "));
        return;
    }
    history_add(&diff->outside.pipes, line);
    if (!take_command(diff, command))
        return;
    Buffer *folder = &diff->outside.folder;
    Buffer path = {0};
    Error error;
    bool ok = folder_make_temporary(folder, &error);
    folder->len = ok ? folder->len : 0;
    buffer_printf(&path, "%s/input", buffer_text(folder));
    ok = ok && (!path.failed || fail_memory(&error));
    if (ok && has_selection(diff))
        end_pipe(diff, path.ptr, write_selection(diff, buffer_text(&path), &error) ? NULL : &error);
    else if (!ok || !writing_out_start(diff, buffer_text(&path), lines, pipe_written, &error))
        end_pipe(diff, NULL, &error);
    buffer_free(&path);
}

void act_pipe(const Call *call) {
    ask_for_pipe(call->diff);
}

/* Part of an endless input is all that can ever be saved, so it is kept. */
static void report_saved(DiffPane *diff) {
    WritingOut *writing = &diff->writing_out;
    Error *failure = &writing->failure;
    if (!failure->text[0]) {
        app_say(diff_app(diff), "saved %zu line%s to %s", writing->lines.start,
                plural(writing->lines.start), buffer_text(&writing->path));
        return;
    }
    error_set(failure, "%s has only the start of the input: %s", buffer_text(&writing->path),
              failure->text);
    app_warn(diff_app(diff), failure->text);
}

static void take_path(DiffPane *diff, Slice line);

static Prompt *ask_for_path(DiffPane *diff) {
    return line_prompt_open(
        diff, (LineQuestion){.label = "save to: ", .hint = "a new file", .take = take_path});
}

static void take_path(DiffPane *diff, Slice line) {
    Slice name = slice_trim(line);
    const char *home = getenv("HOME");
    const char *folder = users_folder();
    Buffer path = {0};
    Error error = {"out of memory"};
    if (name.len == 0)
        return;
    if (home && slice_skip(&name, "~/"))
        buffer_printf(&path, "%s/", home);
    else if (folder && !slice_starts(name, "/"))
        buffer_printf(&path, "%s%s", folder, slice_ends(slice_of(folder), "/") ? "" : "/");
    buffer_add(&path, name);
    if (path.failed ||
        !writing_out_start(diff, buffer_text(&path), (Span){0, NONE}, report_saved, &error)) {
        Prompt *again = ask_for_path(diff);
        if (again)
            prompt_set(again, line);
        app_warn(diff_app(diff), error.text);
    }
    buffer_free(&path);
}

void act_save(const Call *call) {
    ask_for_path(call->diff);
}
