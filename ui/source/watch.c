#include "source/watch.h"

#include "base/hash.h"
#include "base/limits.h"
#include "io/file.h"

#include <dirent.h>
#include <fcntl.h>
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

uint64_t watch_stamp_of(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return 1;
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, file_change_time(&status)};
    return S_ISDIR(status.st_mode) ? 0 : hash_bytes((Slice){(const char *)facts, sizeof facts}) | 1;
}

#ifdef __linux__
/* Owns the path. */
typedef struct {
    const Folders *folders;
    const char *skipped; /* names, between spaces */
    Buffer path;
    size_t budget;
} Walk;

static bool add_below(Walk *walk, size_t depth) {
    uint32_t events = IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE;
    Buffer *path = &walk->path;
    if (walk->budget == 0 || path->failed || stop_is_due(walk->folders->stop) ||
        inotify_add_watch(walk->folders->fd, buffer_text(path), events) < 0)
        return false;
    walk->budget--;
    DIR *folder = depth > 0 ? opendir(buffer_text(path)) : NULL;
    bool whole = true;
    size_t len = path->len;
    for (const struct dirent *entry; folder && (entry = readdir(folder)); path->len = len) {
        whole &= entry->d_type != DT_UNKNOWN;
        if (entry->d_type != DT_DIR ||
            slice_index_in(slice_of(entry->d_name), walk->skipped, ' ') != NONE)
            continue;
        buffer_printf(path, "/%s", entry->d_name);
        whole &= add_below(walk, depth - 1);
    }
    if (folder)
        closedir(folder);
    return whole;
}

static bool add_tree(const Folders *folders, const char *root, size_t depth, const char *skipped) {
    Walk walk = {.folders = folders, .skipped = skipped, .budget = MOST_FOLDERS};
    buffer_add_text(&walk.path, root);
    bool whole = add_below(&walk, depth);
    buffer_free(&walk.path);
    return whole;
}

int watch_share(Watch *watch) {
    if (watch->fd < 0)
        watch->fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    return fcntl(watch->fd, F_DUPFD_CLOEXEC, 3);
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
static bool add_tree(const Folders *folders, const char *root, size_t depth, const char *skipped) {
    (void)folders, (void)root, (void)depth, (void)skipped;
    return false;
}

int watch_share(Watch *watch) {
    return watch->fd;
}

void watch_take_events(Watch *watch) {
    (void)watch;
}
#endif

bool folders_add(Folders *folders, const char *root, size_t depth) {
    return add_tree(folders, root, depth, ". .. .git");
}

/* A linked work tree has its own HEAD and index, and shares the branches. Submodules have theirs
 * further down. */
bool folders_add_repository(Folders *folders, const RepoPaths *paths) {
    static const char unrelated[] = ". .. objects logs lfs rr-cache twain twain-discards worktrees";
    bool whole = add_tree(folders, paths->git_dir, LIMIT_TREE_DEPTH, unrelated);
    if (strcmp(paths->git_dir, paths->common_dir) != 0)
        whole &= add_tree(folders, paths->common_dir, LIMIT_TREE_DEPTH, unrelated);
    return paths->work_tree && folders_add(folders, paths->work_tree, LIMIT_TREE_DEPTH) && whole;
}

bool folders_add_work_tree(const Source *source, Git git, Folders *folders) {
    (void)source;
    const RepoPaths *paths = git_locate(git, NULL);
    return paths && folders_add_repository(folders, paths);
}

static uint64_t source_stamp(const Source *source) {
    return source->type->stamp ? source->type->stamp(source) : 0;
}

void watch_init(Watch *watch, const Source *source, int64_t now) {
    *watch = (Watch){.source = source,
                     .fd = -1,
                     .stamp = source_stamp(source),
                     .finished = now,
                     .rest = SHORTEST_REST_MS};
    /* Folders are walked after the first screen, and so may have changed by then. */
    watch->needs_walk = watch->stirred = watch->stamp == 0;
}

void watch_free(Watch *watch) {
    if (watch->source && watch->fd >= 0)
        close(watch->fd);
}

void watch_end_walk(Watch *watch, bool covers) {
    watch->needs_walk = false;
    watch->covers = covers;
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
        watch->stamp = source_stamp(watch->source) | 1;
        return watch->stamp != before;
    }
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
