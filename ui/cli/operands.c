#include "cli/operands.h"

#include "source/command.h"
#include "source/comparison.h"
#include "source/file.h"
#include "source/git_diff.h"
#include "source/review.h"
#include "source/work_tree.h"

#include <errno.h>
#include <unistd.h>

static Source *open_git_diff(const Options *options, GitComparison comparison, Error *error) {
    comparison.is_staged = options->staged;
    comparison.context = options->context;
    comparison.space = (SpaceMode)options->space;
    return git_diff_source_new(comparison, error);
}

static Source *open_work_tree(const Options *options, Git git, Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (paths && paths->git_dir && !paths->work_tree)
        error_set(error, "the repository has no work tree, and so no uncommitted changes");
    if (paths && !paths->git_dir && options->staged)
        error_set(error, "not in a git repository, so nothing is staged");
    if (!paths || !paths->work_tree)
        return NULL;
    if (options->staged || options->purpose != PURPOSE_VIEW || !isatty(STDOUT_FILENO))
        return open_git_diff(options, (GitComparison){0}, error);
    Sections hidden = options->untracked ? 0 : section_bit(SECTION_UNTRACKED);
    return work_tree_source_new(git.repo, ~hidden, NULL, options->context, error);
}

static bool is_within(const char *work_tree, const char *folder) {
    char *real = work_tree ? realpath(folder, NULL) : NULL;
    Slice below = slice_of(real);
    bool is_inside = real && slice_skip(&below, work_tree) &&
                     (below.len == 0 || below.ptr[0] == '/' || strcmp(work_tree, "/") == 0);
    free(real);
    return is_inside;
}

/* A file that exists is a patch, whatever else its name could mean. */
static Source *open_operand(const Options *options, Git git, const char *word, Error *error) {
    struct stat status;
    bool exists = stat(word, &status) == 0;
    bool is_missing = !exists && (errno == ENOENT || errno == ENOTDIR || errno == ENAMETOOLONG);
    bool is_folder = exists && S_ISDIR(status.st_mode);
    if (!is_missing && !is_folder && !options->staged)
        return file_source_new(word, error);
    const RepoPaths *paths = git_locate(git, NULL);
    if (!paths || !paths->git_dir)
        return options->staged ? open_work_tree(options, git, error) : file_source_new(word, error);
    bool is_revision = git_is_revision(git, word);
    if (is_revision && exists)
        error_set(error, "%s is both a revision and a path; write ./%s or %s~0", word, word, word);
    else if (is_revision)
        return open_git_diff(options, (GitComparison){.revision = word}, error);
    else if (exists && is_within(paths->work_tree, word))
        return open_git_diff(options, (GitComparison){.folder = word}, error);
    else if (exists && !options->staged)
        return file_source_new(word, error);
    else if (exists)
        error_set(error, "%s is outside the repository", word);
    else
        error_set(error, "%s: %s, and no such revision", word, strerror(ENOENT));
    return NULL;
}

static Source *choose(const Options *options, Git git, Error *error) {
    char **operands = options->operands;
    size_t count = options->operand_count;
    if (options->staged && (options->is_command || count > 1)) {
        error_set(error, "--staged takes at most one revision or path");
        return NULL;
    }
    if (options->is_review)
        return review_source_new(options, options->purpose == PURPOSE_VIEW && isatty(STDOUT_FILENO),
                                 error);
    if (options->is_command && count > 0)
        return command_source_new((const char *const *)operands, error);
    if (options->is_command || count > SIDE_COUNT) {
        error_set(error, options->is_command
                             ? "no command follows --"
                             : "too many operands; to show a command's output, put -- before it");
        return NULL;
    }
    if (count == 0 && (options->staged || isatty(STDIN_FILENO)))
        return open_work_tree(options, git, error);
    if (count == 0 || (count == 1 && strcmp(operands[0], "-") == 0))
        return stdin_source_new(error);
    if (count == 1)
        return open_operand(options, git, operands[0], error);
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
