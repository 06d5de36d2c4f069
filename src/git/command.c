#include "git/command.h"

#include "base/require.h"

#include <stdlib.h>

enum { MOST_PATHS = 48, MOST_ARGS = 40 + MOST_PATHS };

/* `git diff` refreshes the index whatever GIT_OPTIONAL_LOCKS says. The setting goes where `git -c`
 * would put it, which reaches scripts and submodules too. */
bool lockless_init(Lockless *lockless, Error *error) {
    const char *given = getenv("GIT_CONFIG_PARAMETERS");
    *lockless = (Lockless){0};
    buffer_printf(&lockless->settings, "GIT_CONFIG_PARAMETERS=%s%s'diff.autoRefreshIndex=false'",
                  given ? given : "", given && given[0] ? " " : "");
    lockless->variables[0] = "GIT_OPTIONAL_LOCKS=0";
    lockless->variables[1] = buffer_text(&lockless->settings);
    return !lockless->settings.failed || fail_memory(error);
}

void lockless_free(Lockless *lockless) {
    buffer_free(&lockless->settings);
}

typedef struct {
    Program program;
    Lockless lockless;
    const char *argv[MOST_ARGS];
} Invocation;

static const char **add_option(const char **next, const char *name, const char *value) {
    if (value) {
        *next++ = name;
        *next++ = value;
    }
    return next;
}

static const char **add_all(const char **next, const char *const *words) {
    while (*words)
        *next++ = *words++;
    return next;
}

static bool prepare(Invocation *invocation, GitCommand command, Error *error) {
    static const char *const literal[] = {"GIT_LITERAL_PATHSPECS=1", "GIT_GLOB_PATHSPECS=0",
                                          "GIT_NOGLOB_PATHSPECS=0", "GIT_ICASE_PATHSPECS=0", NULL};
    *invocation = (Invocation){.argv = {"git"}};
    const char **next = invocation->argv + 1;
    if (command.paths) { /* GIT_DIR may be relative to where we are */
        next = add_option(next, "-C", command.paths->work_tree);
        next = add_option(next, "--git-dir", command.paths->git_dir);
        next = add_option(next, "--work-tree", command.paths->work_tree);
    }
    for (const char *const *arg = command.args; *arg; arg++) {
        REQUIRE(next + 1 < invocation->argv + MOST_ARGS);
        *next++ = *arg;
    }
    if (command.pathspec)
        *next++ = "--";
    for (size_t i = 0;
         command.pathspec && command.pathspec->len <= MOST_PATHS && i < command.pathspec->len;
         i++) {
        REQUIRE(next + 1 < invocation->argv + MOST_ARGS);
        *next++ = command.pathspec->at[i];
    }
    bool ok = lockless_init(&invocation->lockless, error);
    const char **variable = invocation->lockless.variables;
    while (*variable && !command.is_users)
        variable++;
    if (!command.may_fetch && !command.is_users)
        *variable++ = "GIT_ALLOW_PROTOCOL=";
    if (command.sets_context)
        *variable++ = "GIT_DIFF_OPTS=";
    if (command.in_english)
        *variable++ = "LC_ALL=C";
    if (command.pathspec)
        variable = add_all(variable, literal);
    if (command.variables)
        variable = add_all(variable, command.variables);
    *variable = NULL;
    invocation->program = (Program){.argv = invocation->argv,
                                    .variables = invocation->lockless.variables,
                                    .is_apart = !command.may_fetch && !command.is_users};
    return ok;
}

bool command_start(GitCommand command, ChildStreams streams, pid_t *pid, Error *error) {
    Invocation invocation;
    bool ok = prepare(&invocation, command, error) &&
              child_start(invocation.program, streams, pid, error);
    lockless_free(&invocation.lockless);
    return ok;
}

/* git's message on one line, from its cause on: warnings may come first, and advice follows. */
void command_quote(Slice said, Error *error) {
    size_t fatal = slice_find(said, SLICE("fatal: "));
    Buffer line = {0};
    said = slice_trim(slice_from(said, fatal == NONE ? 0 : fatal + strlen("fatal: ")));
    for (const char *separator = ""; said.len > 0;) {
        Slice part = slice_trim(slice_cut(&said, '\n'));
        if (part.len == 0)
            continue;
        buffer_printf(&line, "%s%.*s", separator, SLICE_ARGS(part));
        separator = slice_ends(part, ":") || slice_ends(part, ".") ? " " : ". ";
    }
    if (line.failed)
        error_set(error, "out of memory");
    else if (line.len > 0)
        error_set(error, "git: %s", buffer_text(&line));
    buffer_free(&line);
}

int command_run(GitCommand command, Exchange exchange, Error *error) {
    Invocation invocation;
    Buffer said = {0};
    exchange.errors = &said;
    int status = prepare(&invocation, command, error)
                     ? child_run(invocation.program, exchange, error)
                     : CHILD_GIVEN_UP;
    if (status > 0 && said.failed)
        error_set(error, "out of memory");
    else if (status > 0)
        command_quote(buffer_slice(&said), error);
    lockless_free(&invocation.lockless);
    buffer_free(&said);
    return status;
}
