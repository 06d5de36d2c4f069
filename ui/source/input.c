#include "source/input.h"

#include "base/limits.h"
#include "cli/report.h"
#include "io/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool open_operand(Input *input, Side side, const char *path, const char *label,
                         Error *error) {
    input->operands[side] = (Operand){.path = path, .label = label && label[0] ? label : NULL};
    bool is_stdin = strcmp(path, "-") == 0;
    struct stat status;
    if (!is_stdin && stat(path, &status) != 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    if (!is_stdin &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || strcmp(path, "/dev/null") == 0))
        return true;
    input->operands[side].text = &input->piped_text[side];
    if (side == SIDE_NEW && strcmp(path, input->operands[SIDE_OLD].path) == 0) {
        input->piped_text[side] = input->piped_text[SIDE_OLD];
        return true;
    }
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    bool ok = file_read_fd(fd, path, LIMIT_COMPARED_BYTES, &input->piped[side], error);
    input->piped_text[side] = buffer_slice(&input->piped[side]);
    if (!is_stdin)
        close(fd);
    return ok;
}

/* Staged and unstaged changes together. Before the first commit they are against the empty tree. */
static bool open_uncommitted(Input *input, const Options *options) {
    if (!input->repo.work_tree)
        return false;
    const char *const head[] = {"rev-parse", "--verify", "-q", "HEAD", NULL};
    const char *const empty_tree[] = {"hash-object", "-t", "tree", "--stdin", NULL};
    bool unborn = !repo_git(&input->repo, head, KIB, NULL, NULL) &&
                  repo_git(&input->repo, empty_tree, KIB, &input->base, NULL);
    input->base.len = slice_trim(buffer_slice(&input->base)).len;
    snprintf(input->context_flag, sizeof input->context_flag, "-U%zu", options->context);
    const char **next = input->git_argv;
    *next++ = "git";
    *next++ = "-c";
    *next++ = "diff.autoRefreshIndex=false"; /* or it would lock the index under the user's feet */
    *next++ = "diff";
    *next++ = "--no-color";
    *next++ = "--no-ext-diff";
    if (options->context != DEFAULT_CONTEXT)
        *next++ = input->context_flag;
    if (options->space != SPACE_EXACT)
        *next++ = options->space == SPACE_IGNORE_ALL ? "-w" : "-b";
    *next++ = unborn ? buffer_text(&input->base) : "HEAD";
    *next = "--";
    input->kind = INPUT_COMMAND;
    input->argv = input->git_argv;
    input->is_uncommitted = true;
    return true;
}

/* git runs its pager at the top of the work tree, and says where it was; a shell does neither. */
static const char *find_prefix(const Repo *repo, Buffer *holder) {
    const char *given = getenv("GIT_PREFIX");
    char *here = realpath(".", NULL);
    Slice below = slice_of(here);
    if (given && given[0])
        buffer_add_text(holder, given);
    else if (repo->work_tree && slice_skip(&below, repo->work_tree) && slice_skip(&below, "/"))
        buffer_add(holder, below);
    free(here);
    return holder->len ? buffer_text(holder) : NULL;
}

bool input_open(Input *input, const Options *options, Error *error) {
    *input = (Input){.compare = {options->context, (SpaceMode)options->space}};
    error->text[0] = '\0';
    repo_find(&input->repo);
    input->origin =
        (Origin){.repo = &input->repo, .prefix = find_prefix(&input->repo, &input->prefix)};
    char **operands = options->operands;
    if (options->is_command) {
        input->kind = INPUT_COMMAND;
        input->argv = (const char *const *)operands;
        return options->operand_count > 0 || fail_with(error, "no command follows --");
    }
    if (options->operand_count == 0)
        return !isatty(STDIN_FILENO) || open_uncommitted(input, options);
    if (options->operand_count == 1) {
        input->kind = strcmp(operands[0], "-") == 0 ? INPUT_STDIN : INPUT_FILE;
        input->path = operands[0];
        return true;
    }
    if (options->operand_count > 2)
        return fail_with(error, "too many operands; to show a command's output, put -- before it");
    input->kind = INPUT_COMPARE;
    input->origin.compared = input->operands;
    return open_operand(input, SIDE_OLD, operands[0], options->labels[0], error) &&
           open_operand(input, SIDE_NEW, operands[1], options->labels[1], error);
}

void input_free(Input *input) {
    repo_free(&input->repo);
    buffer_free(&input->piped[0]);
    buffer_free(&input->piped[1]);
    buffer_free(&input->base);
    buffer_free(&input->prefix);
}

bool input_can_reload(const Input *input) {
    struct stat status;
    return input->kind == INPUT_FILE ? stat(input->path, &status) != 0 || S_ISREG(status.st_mode)
                                     : input->kind != INPUT_STDIN;
}

/* A reader that stops early must not be told that the operands were the same. */
static bool write_patch(void *failure, Slice bytes) {
    bool ok = file_write_all(STDOUT_FILENO, bytes);
    *(int *)failure = ok ? 0 : errno;
    return ok;
}

static bool write_problem(void *context, Slice problem) {
    (void)context;
    Error error;
    error_set(&error, "%.*s", SLICE_ARGS(problem));
    report(error.text);
    return true;
}

int input_write_comparison(const Input *input) {
    int failure = 0;
    CompareResult result =
        compare_paths(input->operands[SIDE_OLD], input->operands[SIDE_NEW], input->compare,
                      (Sink){write_patch, &failure}, (Sink){write_problem, NULL});
    return failure == 0       ? (int)result
           : failure == EPIPE ? COMPARE_DIFFERENT
                              : report_unwritten(failure);
}
