#include "git/committing.h"

#include "base/limits.h"
#include "git/work.h"
#include "io/file.h"

#include <unistd.h>

void committing_free(Committing *committing) {
    buffer_free(&committing->kept_path);
}

/* Says when it was written, and adds its text to `out` unless that is NULL. */
static int64_t read_message_file(const Committing *committing, Buffer *out) {
    Buffer path = {0};
    struct stat status;
    buffer_printf(&path, "%s/COMMIT_EDITMSG", committing->paths->git_dir);
    bool ok = stat(buffer_text(&path), &status) == 0 &&
              (!out || file_read(path.ptr, LIMIT_COMPARED_BYTES, out, NULL));
    buffer_free(&path);
    return ok ? file_change_time(&status) : 0;
}

/* An amended message is kept for that commit alone. */
bool committing_prepare(Git git, Committing *committing, Error *error) {
    char head[GIT_ID_BYTES] = "";
    committing->paths = git_work_tree(git, error);
    if (!committing->paths || (committing->amends && !git_find_head(git, head, error)))
        return false;
    buffer_printf(&committing->kept_path, "%s/twain-message%s%s", committing->paths->git_dir,
                  head[0] ? "-" : "", head);
    committing->has_kept = access(buffer_text(&committing->kept_path), F_OK) == 0;
    committing->earlier = read_message_file(committing, NULL);
    return !committing->kept_path.failed || fail_memory(error);
}

bool committing_start(const Committing *committing, const char *editor, ChildStreams streams,
                      pid_t *pid, Error *error) {
    Buffer setting = {0};
    buffer_printf(&setting, "GIT_EDITOR=%s", editor);
    GitCommand command = {
        .paths = committing->paths,
        .args =
            GIT_ARGS("commit", committing->amends ? "--amend" : "--no-amend",
                     committing->has_kept ? "--edit" : NULL, "--file", committing->kept_path.ptr),
        .is_users = true,
        /* As git's pager we inherit a variable that would colour what the hooks capture. */
        .variables = GIT_ARGS("GIT_PAGER_IN_USE=false", editor[0] ? setting.ptr : NULL)};
    bool ok = setting.failed ? fail_memory(error) : command_start(command, streams, pid, error);
    buffer_free(&setting);
    return ok;
}

/* Under these, a line that starts with "#" is the user's own. */
static bool keeps_comments(Git git) {
    Buffer value = {0};
    work_run(git, (GitCommand){.args = GIT_ARGS("config", "--get", "commit.cleanup")},
             (Exchange){.out = &value}, NULL);
    Slice mode = slice_trim(buffer_slice(&value));
    bool keeps =
        slice_is(mode, "scissors") || slice_is(mode, "whitespace") || slice_is(mode, "verbatim");
    buffer_free(&value);
    return keeps;
}

/* Without git's comments, and the diff that --verbose puts below the scissors. */
static bool keep_message(Git git, Committing *committing, Slice text, Error *error) {
    size_t scissors =
        slice_find(text, SLICE(" ------------------------ >8 ------------------------\n"));
    text = slice_head(text, scissors);
    while (scissors != NONE && text.len > 0 && !slice_ends(text, "\n"))
        text.len--;
    Buffer message = {0};
    bool is_stripped =
        work_run(git,
                 (GitCommand){.args = GIT_ARGS("stripspace",
                                               keeps_comments(git) ? NULL : "--strip-comments")},
                 (Exchange){.input = text, .out = &message}, NULL);
    text = is_stripped ? buffer_slice(&message) : text;
    committing->has_kept = text.len > 0;
    bool ok = committing->has_kept ? file_write(committing->kept_path.ptr, text, error)
                                   : (unlink(committing->kept_path.ptr), true);
    buffer_free(&message);
    return ok;
}

bool committing_conclude(Git git, Committing *committing, bool succeeded, Buffer *outcome,
                         Error *error) {
    if (succeeded) {
        unlink(committing->kept_path.ptr);
        GitCommand command = {.args =
                                  GIT_ARGS("log", "-1", "--no-show-signature", "--format=%h %s")};
        return work_run(git, command, (Exchange){.out = outcome}, error);
    }
    Buffer text = {0};
    int64_t written = read_message_file(committing, &text);
    bool ok = written == 0 || written == committing->earlier ||
              keep_message(git, committing, buffer_slice(&text), error);
    buffer_free(&text);
    return ok;
}
