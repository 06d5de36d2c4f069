#include "git/looking.h"

#include "base/limits.h"
#include "git/command.h"

#include <stdio.h>

bool git_start_looker(const char *const argv[], ChildStreams streams, pid_t *pid, Error *error) {
    Lockless lockless;
    bool ok =
        lockless_init(&lockless, error) &&
        child_start((Program){.argv = argv, .variables = lockless.variables}, streams, pid, error);
    lockless_free(&lockless);
    return ok;
}

/* Any failure but that of a branch with no commits must not make every file look new. */
bool git_find_base(Git git, GitComparison *comparison, Error *error) {
    static const char *const head[] = {"rev-parse", "--quiet", "--verify", "HEAD", NULL};
    static const char *const empty_tree[] = {"hash-object", "-t", "tree", "--stdin", NULL};
    Buffer tree = {0};
    int status = command_run((GitCommand){.args = head}, (Exchange){.stop = git.stop}, error);
    bool ok =
        status == 0 || (status == 1 && git_run(git, empty_tree, SLICE(""), KIB, &tree, error));
    if (ok)
        snprintf(comparison->base, sizeof comparison->base, "%.*s",
                 SLICE_ARGS(status == 0 ? SLICE("HEAD") : slice_trim(buffer_slice(&tree))));
    buffer_free(&tree);
    return ok;
}

bool git_start_comparison(const GitComparison *comparison, ChildStreams streams, pid_t *pid,
                          Error *error) {
    const char *args[16] = {"--literal-pathspecs", "-c",           "diff.relative=false", "diff",
                            "--no-color",          "--no-ext-diff"};
    const char **next = args;
    while (*next)
        next++;
    char context[24];
    snprintf(context, sizeof context, "-U%zu", comparison->context);
    if (comparison->context != NONE)
        *next++ = context;
    if (comparison->space != SPACE_EXACT)
        *next++ = comparison->space == SPACE_IGNORE_ALL ? "-w" : "-b";
    if (comparison->is_staged)
        *next++ = "--cached";
    if (comparison->revision || comparison->base[0])
        *next++ = comparison->revision ? comparison->revision : comparison->base;
    *next++ = "--";
    *next = comparison->folder;
    GitCommand command = {
        .args = args, .may_fetch = true, .sets_context = comparison->context != NONE};
    return command_start(command, streams, pid, error);
}

/* Given one blob, git diff prints its usage. */
static bool is_blob(Git git, const char *word) {
    Buffer type = {0};
    command_run((GitCommand){.args = GIT_ARGS("cat-file", "-t", word)},
                (Exchange){.out = &type, .limit = KIB, .stop = git.stop}, NULL);
    bool is_one = slice_starts(buffer_slice(&type), "blob");
    buffer_free(&type);
    return is_one;
}

bool git_is_revision(Git git, const char *word) {
    return word[0] && word[0] != '-' &&
           command_run((GitCommand){.args = GIT_ARGS("rev-parse", word, "--")},
                       (Exchange){.stop = git.stop}, NULL) == 0 &&
           !is_blob(git, word);
}
