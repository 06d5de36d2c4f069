/* git has no command that swaps entries only if they are as expected, in an index that may have
 * conflicts. But `update-index --index-info` takes the lock before it reads its input, so the index
 * can be checked while it waits. It refuses an input that ends inside a record, so each write ends
 * one byte into the next: if twain is killed, nothing is changed and no lock is left. */
#include "git/index.h"

#include "base/limits.h"
#include "git/work.h"
#include "io/file.h"

#include <poll.h>
#include <sys/stat.h>

/* Past FEW_ENTRIES, refreshing the whole index costs less than matching each against the paths. */
enum { FEW_ENTRIES = 32, LOCKING_MS = 10000 };

/* git reads a relative name from the top of the work tree. */
void git_add_index_path(const RepoPaths *paths, Buffer *path) {
    const char *named = getenv("GIT_INDEX_FILE");
    if (named && named[0] != '/' && paths->work_tree)
        buffer_printf(path, "%s/", paths->work_tree);
    buffer_printf(path, "%s%s", named ? named : paths->git_dir, named ? "" : "/index");
}

static bool stat_index(const RepoPaths *paths, const char *suffix, struct stat *status) {
    Buffer path = {0};
    git_add_index_path(paths, &path);
    buffer_add_text(&path, suffix);
    bool exists = stat(buffer_text(&path), status) == 0;
    buffer_free(&path);
    return exists;
}

int64_t git_index_time(const RepoPaths *paths) {
    struct stat status;
    return stat_index(paths, "", &status) ? file_change_time(&status) : 0;
}

void index_add_records(Buffer *out, const char *path, const PathState *state) {
    for (size_t stage = 0; stage < STAGE_COUNT; stage++)
        if (state->stages[stage].mode) {
            buffer_printf(out, "%o %s %zu\t", state->stages[stage].mode, state->stages[stage].id,
                          stage);
            buffer_add_field(out, path);
        }
}

static bool is_rewritten(const IndexSwap *swap) {
    return !swap->before->flags || !path_state_equal(swap->before, swap->after);
}

/* Removals come first, so that a file can take the place of a folder. */
static void add_all_records(Buffer *out, const IndexSwap *swaps, size_t count) {
    for (size_t i = 0; i < count; i++)
        for (size_t stage = 0; is_rewritten(&swaps[i]) && stage < STAGE_COUNT; stage++)
            if (swaps[i].before->stages[stage].mode) {
                buffer_printf(out, "0 %s 0\t", swaps[i].before->stages[stage].id);
                buffer_add_field(out, swaps[i].path);
            }
    for (size_t i = 0; i < count; i++)
        if (is_rewritten(&swaps[i]) && !(swaps[i].after->flags & PATH_INTENDED))
            index_add_records(out, swaps[i].path, swaps[i].after);
}

static bool check(Git git, const IndexSwap *swaps, size_t count, Error *error) {
    Strings paths = {0};
    PathListing now = {0};
    for (size_t i = 0; i < count; i++)
        strings_add(&paths, slice_of(swaps[i].path));
    strings_sort(&paths);
    bool ok = git_list_index(git, &paths, &now, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = path_state_equal(path_listing_find(&now, swaps[i].path), swaps[i].before) ||
             fail_with(error, "%s has just changed in the index", swaps[i].path);
    strings_free(&paths);
    path_listing_free(&now);
    return ok;
}

/* Once git has taken the first byte from the pipe, it has the lock, or will fail for lack of it. */
static bool await_lock(pid_t pid, int unread, const Stop *stop, Error *error) {
    int64_t until = now_ms() + LOCKING_MS;
    while (poll(&(struct pollfd){.fd = unread, .events = POLLIN}, 1, 0) != 0 &&
           !child_has_ended(pid)) {
        if (stop_is_due(stop) || now_ms() > until)
            return fail_with(error, "git did not answer in time");
        poll(NULL, 0, 1);
    }
    return true;
}

static void send_records(int fd, Slice unsent) {
    for (size_t end; (end = slice_find_byte(unsent, '\0')) != NONE;
         unsent = slice_from(unsent, end + 2))
        if (!file_write_all(fd, slice_head(unsent, end + 2)))
            return;
}

static bool finish(pid_t pid, int errors, Error *error) {
    Buffer said = {0};
    file_read_fd(errors, "git", MIB, &said, NULL);
    bool ok = child_wait(pid, "git", error) == 0;
    if (!ok)
        command_quote(buffer_slice(&said), error);
    buffer_free(&said);
    return ok;
}

static bool write_records(Git git, const IndexSwap *swaps, size_t count, Slice records,
                          Error *error) {
    /* With core.ignoreStat, git would take the files to be as these entries are. */
    GitCommand command = {
        .paths = git_locate(git, NULL),
        .args = GIT_ARGS("-c", "core.ignoreStat=false", "update-index", "-z", "--index-info")};
    int to[2] = {-1, -1};
    int errors[2] = {-1, -1};
    pid_t pid;
    bool is_started =
        child_pipe(to, error) && child_pipe(errors, error) &&
        file_write_all(to[1], slice_head(records, 1)) &&
        command_start(command, (ChildStreams){to[0], CHILD_NULL, errors[1]}, &pid, error);
    file_close(&errors[1]);
    bool ok =
        is_started && await_lock(pid, to[0], git.stop, error) && check(git, swaps, count, error);
    file_close(&to[0]);
    if (ok)
        send_records(to[1], slice_from(records, 1));
    file_close(&to[1]);
    if (ok)
        ok = finish(pid, errors[0], error);
    else if (is_started)
        child_end(pid);
    file_close(&errors[0]);
    return ok;
}

bool git_swap_index(Git git, const IndexSwap *swaps, size_t count, Error *error) {
    const RepoPaths *paths = git_work_tree(git, error);
    if (!paths)
        return false;
    if (stat_index(paths, ".lock", &(struct stat){0}))
        return fail_with(error, "another git command holds index.lock");
    Buffer records = {0};
    add_all_records(&records, swaps, count);
    bool ok = records.failed     ? fail_memory(error)
              : records.len == 0 ? check(git, swaps, count, error)
                                 : write_records(git, swaps, count, buffer_slice(&records), error);
    buffer_free(&records);
    return ok;
}

/* git cannot be told to intend a file that is not there. */
static bool restore_flag(Git git, const IndexSwap *swaps, size_t count, unsigned flag,
                         const char *const args[], Error *error) {
    Strings paths = {0};
    for (size_t i = 0; i < count; i++)
        if (is_rewritten(&swaps[i]) && (swaps[i].after->flags & flag) &&
            (flag != PATH_INTENDED || work_file_mode(git, swaps[i].path) != 0))
            strings_add(&paths, slice_of(swaps[i].path));
    bool ok = work_run_on(
        git, (GitCommand){.args = args, .pathspec = flag == PATH_INTENDED ? &(Strings){0} : NULL},
        &paths, error);
    strings_free(&paths);
    return ok;
}

/* Entries are written without their files' timestamps. Until they have them, `git diff-index` and
 * `git apply --index` take the files to be modified. */
static void refresh(Git git, const IndexSwap *swaps, size_t count) {
    Strings paths = {0};
    for (size_t i = 0; i < count; i++)
        if (swaps[i].after->stages[STAGE_MERGED].mode && !swaps[i].after->flags &&
            !swaps[i].stays_modified)
            strings_add(&paths, slice_of(swaps[i].path));
    GitCommand some = {.args = GIT_ARGS("add", "--refresh"), .pathspec = &paths};
    GitCommand all = {.args = GIT_ARGS("update-index", "-q", "--unmerged", "--refresh")};
    if (paths.len > 0)
        work_run(git, paths.len > FEW_ENTRIES ? all : some, (Exchange){0}, NULL);
    strings_free(&paths);
}

/* Without a stop, since a git that is killed would leave its lock behind. */
bool git_restore_flags(Git git, const IndexSwap *swaps, size_t count, Error *error) {
    git.stop = NULL;
    bool ok =
        restore_flag(git, swaps, count, PATH_INTENDED,
                     GIT_ARGS("add", "-N", "-f", "--pathspec-from-file=-", "--pathspec-file-nul"),
                     error) &&
        restore_flag(git, swaps, count, PATH_SKIPPED,
                     GIT_ARGS("update-index", "--skip-worktree", "-z", "--stdin"), error) &&
        restore_flag(git, swaps, count, PATH_ASSUMED,
                     GIT_ARGS("update-index", "--assume-unchanged", "-z", "--stdin"), error);
    if (ok)
        refresh(git, swaps, count);
    return ok;
}
