#include "source/watch.h"

#include "base/hash.h"
#include "base/limits.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <sys/inotify.h>
#endif

enum {
    STAMP_MS = 300,
    SHORTEST_REST_MS = 100,
    LONGEST_REST_MS = 1600, /* a command that stirs its own folder settles at this pace */
    RERUN_MS = 2000,
    COVERED_RERUN_MS = 30000,
    RERUN_COST_FACTOR = 200, /* rerunning takes at most this small a share of the time */
    MOST_FOLDERS = 8192,
};

/* 0 if the path is a folder. */
static uint64_t stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 1;
#ifdef __APPLE__
    struct timespec changed = status.st_ctimespec;
#else
    struct timespec changed = status.st_ctim;
#endif
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, changed.tv_sec, changed.tv_nsec};
    return S_ISDIR(status.st_mode) ? 0 : hash_bytes((Slice){(const char *)facts, sizeof facts}) | 1;
}

static uint64_t input_stamp(const Input *input) {
    if (input->kind != INPUT_COMPARE)
        return input->kind == INPUT_FILE ? stamp_of(input->path) : 0;
    uint64_t stamps[2];
    for (size_t i = 0; i < 2; i++)
        stamps[i] = input->operands[i].text ? 1 : stamp_of(input->operands[i].path);
    return stamps[0] && stamps[1] ? hash_bytes((Slice){(const char *)stamps, sizeof stamps}) | 1
                                  : 0;
}

#ifdef __linux__
static bool watch_folders(int fd, Buffer *path, size_t depth, size_t *budget) {
    uint32_t events = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE;
    if (*budget == 0 || path->failed || inotify_add_watch(fd, buffer_text(path), events) < 0)
        return false;
    --*budget;
    DIR *folder = depth > 0 ? opendir(buffer_text(path)) : NULL;
    bool whole = true;
    size_t len = path->len;
    for (const struct dirent *entry; folder && (entry = readdir(folder)); path->len = len) {
        Slice name = slice_of(entry->d_name);
        whole &= entry->d_type != DT_UNKNOWN;
        if (entry->d_type != DT_DIR || slice_is(name, ".") || slice_is(name, "..") ||
            slice_is(name, ".git"))
            continue;
        buffer_printf(path, "/%s", entry->d_name);
        whole &= watch_folders(fd, path, depth - 1, budget);
    }
    if (folder)
        closedir(folder);
    return whole;
}

static bool watch_root(Watch *watch, const char *root, size_t depth) {
    size_t budget = MOST_FOLDERS;
    Buffer path = {0};
    buffer_add_text(&path, root);
    bool whole = watch_folders(watch->fd, &path, depth, &budget);
    buffer_free(&path);
    return whole;
}

static void walk(Watch *watch) {
    const Input *input = watch->input;
    if (watch->fd < 0 && (watch->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) < 0)
        return;
    if (input->kind == INPUT_COMPARE) {
        watch->covers = watch_root(watch, input->operands[0].path, LIMIT_TREE_DEPTH);
        watch->covers &= watch_root(watch, input->operands[1].path, LIMIT_TREE_DEPTH);
        return;
    }
    const Repo *repo = &input->repo;
    watch->covers = watch_root(watch, repo->work_tree ? repo->work_tree : ".",
                               repo->work_tree ? LIMIT_TREE_DEPTH : 2) &&
                    input->is_uncommitted;
    if (repo->git_dir)
        watch_root(watch, repo->git_dir, 0);
}

void watch_take_events(Watch *watch) {
    _Alignas(struct inotify_event) char bytes[4096];
    for (ssize_t got; (got = read(watch->fd, bytes, sizeof bytes)) > 0; watch->stirred = true)
        for (const char *at = bytes; at < bytes + got;) {
            const struct inotify_event *event = (const void *)at;
            watch->needs_walk |= (event->mask & (IN_ISDIR | IN_Q_OVERFLOW)) != 0;
            at += sizeof *event + event->len;
        }
}
#else
static void walk(Watch *watch) {
    watch->covers = false;
}

void watch_take_events(Watch *watch) {
    watch->stirred = true;
}
#endif

void watch_init(Watch *watch, const Input *input, int64_t now) {
    *watch = (Watch){.input = input,
                     .fd = -1,
                     .stamp = input_stamp(input),
                     .finished = now,
                     .rest = SHORTEST_REST_MS};
    /* Folders are walked after the first screen, and so may have changed by then. */
    watch->needs_walk = watch->stirred = watch->stamp == 0;
}

void watch_free(Watch *watch) {
    if (watch->input && watch->fd >= 0)
        close(watch->fd);
}

int64_t watch_deadline(const Watch *watch) {
    if (watch->stamp)
        return watch->finished + STAMP_MS;
    if (watch->stirred)
        return watch->finished + watch->rest + 2 * watch->cost;
    int64_t least = watch->covers ? COVERED_RERUN_MS : RERUN_MS;
    int64_t affordable = watch->cost * RERUN_COST_FACTOR;
    return watch->finished + (affordable > least ? affordable : least);
}

bool watch_is_due(Watch *watch, int64_t now) {
    if (now < watch_deadline(watch))
        return false;
    watch->finished = now;
    if (watch->stamp) {
        uint64_t before = watch->stamp;
        watch->stamp = input_stamp(watch->input) | 1;
        return watch->stamp != before;
    }
    if (watch->needs_walk)
        walk(watch);
    watch->needs_walk = false;
    watch->rest = watch->stirred ? watch->rest : SHORTEST_REST_MS;
    watch->stirred = false;
    return true;
}

void watch_reloaded(Watch *watch, int64_t started, int64_t now, bool changed) {
    watch->finished = now;
    watch->cost = now - started;
    watch->rest = changed                         ? SHORTEST_REST_MS
                  : watch->rest < LONGEST_REST_MS ? 2 * watch->rest
                                                  : LONGEST_REST_MS;
}
