#include "git/blame.h"

#include "base/limits.h"
#include "git/work.h"

#include <stdarg.h>
#include <stdio.h>

/* A walk of the history may be silent for minutes, and a key can call it off. */
static bool ask_patiently(Git git, const char *const args[], Slice input, Buffer *out,
                          Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (paths && !paths->git_dir)
        return fail_with(error, "this is no git repository");
    Exchange exchange = {.input = input,
                         .out = out,
                         .limit = LIMIT_SOURCE_BYTES,
                         .stop = git.stop,
                         .is_patient = true};
    return paths && command_run((GitCommand){.paths = paths, .args = args}, exchange, error) == 0;
}

static ObjectId id_of(Slice text) {
    ObjectId id = {""};
    if (git_is_id(text))
        snprintf(id.text, sizeof id.text, "%.*s", SLICE_ARGS(text));
    return id;
}

/* The name goes in on standard input, where it cannot be an option. */
bool git_look_up(Git git, ObjectId *id, Error *error, const char *format, ...) {
    char name[8 * KIB];
    va_list args;
    va_start(args, format);
    int len = vsnprintf(name, sizeof name, format, args);
    va_end(args);
    *id = (ObjectId){""};
    if (len <= 0 || (size_t)len >= sizeof name || strpbrk(name, "\r\n"))
        return true;
    name[len] = '\n';
    Buffer out = {0};
    bool ok = ask_patiently(git, GIT_ARGS("cat-file", "--batch-check=%(objectname)"),
                            (Slice){name, (size_t)len + 1}, &out, error);
    if (ok)
        *id = id_of(slice_trim(buffer_slice(&out)));
    buffer_free(&out);
    return ok;
}

static Slice shortened(Slice name) {
    enum { SHOWN_DIGITS = 12 };
    return git_is_id(name) ? slice_head(name, SHOWN_DIGITS) : name;
}

bool git_find_commit(Git git, Slice name, ObjectId *commit, Error *error) {
    return git_look_up(git, commit, error, "%.*s^{commit}", SLICE_ARGS(name)) &&
           (commit->text[0] ||
            fail_with(error, "this repository lacks commit %.*s", SLICE_ARGS(shortened(name))));
}

/* In a shallow clone the oldest commits still name their parents, though git will not go there. */
static bool explain_lack_of_parent(Git git, const ObjectId *commit, size_t which, Error *error) {
    Buffer text = {0};
    ask_patiently(git, GIT_ARGS("cat-file", "commit", commit->text), SLICE(""), &text, NULL);
    Slice rest = buffer_slice(&text);
    Slice parent = SLICE("");
    slice_cut(&rest, '\n');
    size_t count = 0;
    for (; count < which && slice_skip(&rest, "parent "); count++)
        parent = slice_cut(&rest, '\n');
    Slice name = shortened(slice_of(commit->text));
    if (count == which)
        error_set(error, "this repository lacks commit %.*s, the parent of %.*s",
                  SLICE_ARGS(shortened(parent)), SLICE_ARGS(name));
    else if (count == 0)
        error_set(error, "commit %.*s has no parent", SLICE_ARGS(name));
    else
        error_set(error, "commit %.*s has no parent number %zu", SLICE_ARGS(name), which);
    buffer_free(&text);
    return false;
}

bool git_find_parent(Git git, Slice name, size_t which, ObjectId *parent, Error *error) {
    ObjectId commit;
    return git_find_commit(git, name, &commit, error) &&
           git_look_up(git, parent, error, "%s^%zu^{commit}", commit.text, which) &&
           (parent->text[0] || explain_lack_of_parent(git, &commit, which, error));
}

ObjectId git_commit_changing_blob(Git git, const ObjectId *blob, const char *path) {
    Buffer out = {0};
    ask_patiently(git,
                  GIT_ARGS("--literal-pathspecs", "log", "--all", "-1", "-s", "--no-follow",
                           "--no-show-signature", "--format=%H", "--find-object", blob->text, "--",
                           path),
                  SLICE(""), &out, NULL);
    ObjectId commit = id_of(slice_trim(buffer_slice(&out)));
    buffer_free(&out);
    return commit;
}

static bool read_blame(Slice output, Blame *blame, Error *error) {
    blame->commit = id_of(slice_cut(&output, ' '));
    if (!slice_take_number(&output, UINT32_MAX, &blame->line))
        return fail_with(error, "git blame gave no answer");
    buffer_clear(&blame->path);
    while (output.len > 0) {
        Slice line = slice_cut(&output, '\n');
        if (slice_skip(&line, "filename "))
            buffer_add(&blame->path, line);
    }
    return !blame->path.failed || fail_memory(error);
}

bool git_blame(Git git, BlameQuestion question, Blame *blame, Error *error) {
    char range[48];
    snprintf(range, sizeof range, "-L%zu,%zu", question.line, question.line);
    const char *args[8] = {"blame", "--porcelain", range};
    size_t count = 3;
    if (question.ignores_space)
        args[count++] = "-w";
    if (question.commit.text[0] || question.contents)
        args[count++] = question.commit.text[0] ? question.commit.text : "--contents=-";
    args[count++] = "--";
    args[count] = question.path;
    Buffer out = {0};
    bool ok =
        ask_patiently(git, args, question.contents ? *question.contents : SLICE(""), &out, error) &&
        read_blame(buffer_slice(&out), blame, error);
    buffer_free(&out);
    return ok;
}

void git_files_changing(Git git, Slice commit, Slice text, Buffer *paths) {
    ObjectId id = id_of(commit);
    char *sought = slice_dup(text);
    if (sought && id.text[0])
        ask_patiently(git,
                      GIT_ARGS("diff-tree", "-r", "-m", "--root", "-z", "--name-only",
                               "--no-commit-id", "-S", sought, id.text, "--"),
                      SLICE(""), paths, NULL);
    free(sought);
}

void git_files_holding(Git git, Slice text, Buffer *paths) {
    char *sought = slice_dup(text);
    if (sought)
        ask_patiently(git, GIT_ARGS("grep", "--no-color", "-F", "-l", "-z", "-e", sought),
                      SLICE(""), paths, NULL);
    free(sought);
}

bool git_describe_commits(Git git, Slice ids, bool sizes, Buffer *out, Error *error) {
    return ask_patiently(git,
                         GIT_ARGS("log", "--no-walk=unsorted", "--ignore-missing", "--no-color",
                                  "--no-show-signature", "--date=short",
                                  "--format=%x00%H%x09%ad%x09%aN", sizes ? "--shortstat" : "-s",
                                  "--stdin", "--"),
                         ids, out, error);
}

bool git_start_show(const ObjectId *commit, ChildStreams streams, pid_t *pid, Error *error) {
    GitCommand command = {.args =
                              GIT_ARGS("-c", "diff.relative=false", "show", "--no-color",
                                       "--no-ext-diff", "--no-show-signature", "--pretty=medium",
                                       "--decorate", "--root", "-M", "-m", "--first-parent",
                                       "--src-prefix=a/", "--dst-prefix=b/", commit->text, "--")};
    return command_start(command, streams, pid, error);
}
