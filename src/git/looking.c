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
bool git_find_base(Git git, Uncommitted *uncommitted, Error *error) {
    static const char *const head[] = {"rev-parse", "--quiet", "--verify", "HEAD", NULL};
    static const char *const empty_tree[] = {"hash-object", "-t", "tree", "--stdin", NULL};
    Buffer tree = {0};
    int status = command_run((GitCommand){.args = head}, (Exchange){.stop = git.stop}, error);
    bool ok =
        status == 0 || (status == 1 && git_run(git, empty_tree, SLICE(""), KIB, &tree, error));
    if (ok)
        snprintf(uncommitted->base, sizeof uncommitted->base, "%.*s",
                 SLICE_ARGS(status == 0 ? SLICE("HEAD") : slice_trim(buffer_slice(&tree))));
    buffer_free(&tree);
    return ok;
}

bool git_start_uncommitted(const Uncommitted *uncommitted, ChildStreams streams, pid_t *pid,
                           Error *error) {
    const char *args[12] = {"-c", "diff.relative=false", "diff", "--no-color", "--no-ext-diff"};
    const char **next = args;
    while (*next)
        next++;
    char context[24];
    snprintf(context, sizeof context, "-U%zu", uncommitted->context);
    if (uncommitted->context != NONE)
        *next++ = context;
    if (uncommitted->space != SPACE_EXACT)
        *next++ = uncommitted->space == SPACE_IGNORE_ALL ? "-w" : "-b";
    *next++ = uncommitted->base;
    *next = "--";
    GitCommand command = {
        .args = args, .may_fetch = true, .sets_context = uncommitted->context != NONE};
    return command_start(command, streams, pid, error);
}
