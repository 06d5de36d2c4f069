#include "git/work.h"

#include "base/limits.h"

#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>

bool work_run(Git git, GitCommand command, Exchange exchange, Error *error) {
    Buffer passing = {0};
    command.paths = git_work_tree(git, error);
    exchange.stop = git.stop;
    exchange.is_patient = true;
    exchange.limit = LIMIT_COMPARED_BYTES;
    if (exchange.sink.write)
        exchange.out = &passing;
    bool ok = command.paths &&
              (!command.pathspec || !command.pathspec->failed || fail_memory(error)) &&
              command_run(command, exchange, error) == 0;
    buffer_free(&passing);
    return ok;
}

bool work_run_on(Git git, GitCommand command, const Strings *paths, Error *error) {
    Buffer input = {.failed = paths->failed};
    for (size_t i = 0; i < paths->len; i++)
        buffer_add_field(&input, paths->at[i]);
    bool ok = input.failed
                  ? fail_memory(error)
                  : paths->len == 0 ||
                        work_run(git, command, (Exchange){.input = buffer_slice(&input)}, error);
    buffer_free(&input);
    return ok;
}

bool work_ask(Git git, const char *const args[], Slice input, size_t limit, Buffer *out) {
    Error error;
    bool ok = git_run(git, args, input, limit, out, &error);
    out->failed |= !ok && error_blames_memory(&error);
    return ok;
}

bool work_take_missing(Slice answers, Strings *out, Error *error) {
    while (answers.len > 0) {
        Slice answer = slice_cut(&answers, '\n');
        if (slice_chop(&answer, " missing"))
            strings_add(out, answer);
    }
    strings_sort(out);
    return !out->failed || fail_memory(error);
}

mode_t work_file_mode(Git git, const char *path) {
    char whole[PATH_MAX];
    struct stat status;
    int len = snprintf(whole, sizeof whole, "%s/%s", git_locate(git, NULL)->work_tree, path);
    return len < PATH_MAX && lstat(whole, &status) == 0 ? status.st_mode : 0;
}
