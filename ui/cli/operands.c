#include "cli/operands.h"

#include "source/command.h"
#include "source/comparison.h"
#include "source/file.h"
#include "source/work_tree.h"

#include <unistd.h>

static Source *open_work_tree(const Options *options, Git git, Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (paths && paths->git_dir && !paths->work_tree)
        error_set(error, "the repository has no work tree, and so no uncommitted changes");
    return paths && paths->work_tree
               ? work_tree_source_new(options->context, (SpaceMode)options->space, error)
               : NULL;
}

static Source *choose(const Options *options, Git git, Error *error) {
    char **operands = options->operands;
    size_t count = options->operand_count;
    if (options->is_command && count > 0)
        return command_source_new((const char *const *)operands, error);
    if (options->is_command || count > SIDE_COUNT) {
        error_set(error, options->is_command
                             ? "no command follows --"
                             : "too many operands; to show a command's output, put -- before it");
        return NULL;
    }
    if (count == 0 && isatty(STDIN_FILENO))
        return open_work_tree(options, git, error);
    if (count == 0 || (count == 1 && strcmp(operands[0], "-") == 0))
        return stdin_source_new(error);
    if (count == 1)
        return file_source_new(operands[0], error);
    CompareOptions compare = {options->context == NONE ? DEFAULT_CONTEXT : options->context,
                              (SpaceMode)options->space};
    return comparison_source_new(operands, options->labels, compare, error);
}

Source *operands_open(const Options *options, Git git, Error *error) {
    error->text[0] = '\0';
    Source *source = choose(options, git, error);
    if (!source || source_prepare(source, git, error))
        return source;
    source_release(source);
    return NULL;
}
