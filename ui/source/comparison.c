/* The engine runs on a thread that writes to a pipe, like any other producer. A forked child would
 * inherit the viewer's signal handlers, and the locks of its other threads. */
#include "source/comparison.h"

#include "base/limits.h"
#include "cli/report.h"
#include "io/file.h"
#include "io/thread.h"
#include "source/process.h"
#include "source/watch.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

typedef struct {
    Source source;
    Operand operands[SIDE_COUNT];
    CompareOptions options;
    Buffer piped[SIDE_COUNT]; /* a pipe can be read only once, and we may need its text again */
    Slice piped_text[SIDE_COUNT];
    atomic_size_t abandoned; /* runs that nobody reads, and whose threads are still at work */
} Comparison;

/* One run. Of its thread and its reader, the second to leave frees it. Holds the source. */
typedef struct Comparing {
    Comparison *comparison;
    ChildStreams ends;
    atomic_int status;
    atomic_bool is_left;
} Comparing;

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

/* The engine stops only when it next writes, so runs that are started and dropped in quick
 * succession take turns, rather than each taking its memory at once. */
static void *work(void *context) {
    Comparing *run = context;
    Comparison *comparison = run->comparison;
    ChildStreams ends = run->ends;
    while (comparison->abandoned > 0 && !run->is_left)
        poll(NULL, 0, STOP_CHECK_MS);
    if (!run->is_left)
        run->status = compare_to(comparison, ends.out, ends.err >= 0 ? ends.err : STDERR_FILENO);
    if (atomic_exchange(&run->is_left, true)) {
        comparison->abandoned--;
        free(run);
    }
    source_release(&comparison->source);
    file_close(&ends.err);
    file_close(&ends.out);
    return NULL;
}

static bool start(Source *source, bool gathers_errors, SourceRun *run, Error *error) {
    Comparing *comparing = run->own.comparing = calloc(1, sizeof *comparing);
    if (!comparing)
        return fail_memory(error);
    comparing->comparison = (Comparison *)source_hold(source);
    if (run_open_pipes(run, gathers_errors, &comparing->ends, error) &&
        thread_start(work, comparing, error))
        return true;
    file_close(&comparing->ends.out);
    file_close(&comparing->ends.err);
    source_release(source);
    free(comparing);
    return false;
}

static void abandon(Source *source, SourceRun *run, bool may_wait) {
    (void)may_wait;
    Comparison *comparison = (Comparison *)source;
    comparison->abandoned++;
    if (atomic_exchange(&run->own.comparing->is_left, true)) {
        comparison->abandoned--;
        free(run->own.comparing);
    }
}

static bool judge(Source *source, SourceRun *run, Yield yield, Error *error) {
    int status = run->own.comparing->status;
    abandon(source, run, false);
    Slice said = slice_cut(&yield.errors, '\n');
    slice_skip(&said, "twain: ");
    return status != COMPARE_TROUBLE || fail_with(error, "%.*s", SLICE_ARGS(said));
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
                                    .judge = judge,
                                    .abandon = abandon,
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
