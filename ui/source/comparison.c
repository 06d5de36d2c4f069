#include "source/comparison.h"

#include "base/limits.h"
#include "cli/report.h"
#include "io/file.h"
#include "source/production.h"
#include "source/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

typedef struct {
    Source source;
    Operand operands[SIDE_COUNT];
    CompareOptions options;
    Buffer piped[SIDE_COUNT]; /* a pipe can be read only once, and we may need its text again */
    Slice piped_text[SIDE_COUNT];
} Comparison;

typedef struct {
    int fd;
    int failure; /* an errno */
} Outlet;

static bool write_patch(void *context, Slice bytes) {
    Outlet *outlet = context;
    bool ok = file_write_all(outlet->fd, bytes);
    outlet->failure = ok ? 0 : errno;
    return ok;
}

static bool write_problem(void *context, Slice problem) {
    Error error;
    error_set(&error, "%.*s", SLICE_ARGS(problem));
    report_to(((Outlet *)context)->fd, error.text);
    return true;
}

/* A reader that stops early must not be told that the operands were the same. */
static int compare_to(const Comparison *comparison, int out, int errors) {
    Outlet patch = {.fd = out};
    Outlet problems = {.fd = errors};
    CompareOptions options = comparison->options;
    options.space = comparison->source.drops_space ? options.space : SPACE_EXACT;
    CompareResult result =
        compare_paths(comparison->operands[SIDE_OLD], comparison->operands[SIDE_NEW], options,
                      (Sink){write_patch, &patch}, (Sink){write_problem, &problems});
    return patch.failure == 0       ? (int)result
           : patch.failure == EPIPE ? COMPARE_DIFFERENT
                                    : report_unwritten(patch.failure);
}

static int pass_through(Source *source) {
    return compare_to((Comparison *)source, STDOUT_FILENO, STDERR_FILENO);
}

static bool produce(Production *production) {
    return compare_to((Comparison *)production->source, production->ends.out,
                      production->ends.err) != COMPARE_TROUBLE;
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    Production *production = calloc(1, sizeof *production);
    if (!production)
        return fail_memory(error);
    production->produce = produce;
    return production_start(production, source, gathers_errors, run, error);
}

static uint64_t stamp(const Source *source) {
    uint64_t both = 0;
    for (size_t side = 0; side < SIDE_COUNT; side++) {
        const Operand *operand = &source->compared[side];
        uint64_t own = operand->text ? 1 : watch_stamp_of(operand->path);
        if (own == 0)
            return 0;
        both = both * 31 + own;
    }
    return both | 1;
}

static bool add_folders(const Source *source, Git git, Folders *folders) {
    (void)git;
    bool has_old = folders_add(folders, source->compared[SIDE_OLD].path, LIMIT_TREE_DEPTH);
    return folders_add(folders, source->compared[SIDE_NEW].path, LIMIT_TREE_DEPTH) && has_old;
}

static void release(Source *source) {
    for (size_t side = 0; side < SIDE_COUNT; side++)
        buffer_free(&((Comparison *)source)->piped[side]);
}

static bool open_operand(Comparison *comparison, Side side, const char *path, const char *label,
                         Error *error) {
    Operand *operands = comparison->operands;
    operands[side] = (Operand){.path = path, .label = label && label[0] ? label : NULL};
    bool is_stdin = strcmp(path, "-") == 0;
    struct stat status;
    if (!is_stdin && stat(path, &status) != 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    if (!is_stdin &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode) || strcmp(path, "/dev/null") == 0))
        return true;
    if (side == SIDE_NEW && strcmp(path, operands[SIDE_OLD].path) == 0) {
        operands[side].text = operands[SIDE_OLD].text;
        return true;
    }
    int fd = is_stdin ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY);
    if (fd < 0)
        return fail_with(error, "%s: %s", path, strerror(errno));
    bool ok = file_read_fd(fd, path, LIMIT_COMPARED_BYTES, &comparison->piped[side], error);
    comparison->piped_text[side] = buffer_slice(&comparison->piped[side]);
    operands[side].text = &comparison->piped_text[side];
    if (!is_stdin)
        close(fd);
    return ok;
}

Source *comparison_source_new(char *const paths[SIDE_COUNT], const char *const labels[SIDE_COUNT],
                              CompareOptions options, Error *error) {
    static const SourceType type = {.start = start,
                                    .judge = production_judge,
                                    .abandon = production_abandon,
                                    .pass_through = pass_through,
                                    .can_reload = source_always,
                                    .stamp = stamp,
                                    .add_folders = add_folders,
                                    .release = release,
                                    .shows_disk = true};
    Comparison *comparison = source_new(&type, sizeof *comparison, "the comparison", error);
    if (!comparison)
        return NULL;
    comparison->options = options;
    comparison->source.drops_space = options.space != SPACE_EXACT;
    comparison->source.compared = comparison->operands;
    if (open_operand(comparison, SIDE_OLD, paths[SIDE_OLD], labels[SIDE_OLD], error) &&
        open_operand(comparison, SIDE_NEW, paths[SIDE_NEW], labels[SIDE_NEW], error))
        return &comparison->source;
    source_release(&comparison->source);
    return NULL;
}
