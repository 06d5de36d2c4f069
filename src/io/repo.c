#include "io/repo.h"

#include "base/limits.h"
#include "io/child.h"
#include "io/file.h"

#include <stdlib.h>

enum { MOST_ARGS = 32, SHORTEST_ID = 4, LONGEST_ID = 64 };

/* The real path of `path` as seen from `folder`, or NULL. */
static char *resolve(const char *folder, Slice path) {
    Buffer joined = {0};
    buffer_printf(&joined, "%s/%.*s", slice_starts(path, "/") ? "" : folder, SLICE_ARGS(path));
    char *real = joined.failed ? NULL : realpath(buffer_text(&joined), NULL);
    buffer_free(&joined);
    return real;
}

static bool holds(const char *folder, const char *name) {
    char *path = resolve(folder, slice_of(name));
    bool found = path != NULL;
    free(path);
    return found;
}

/* Follows a file such as ".git" or "commondir", which holds `prefix` and then a path. */
static char *follow_pointer(const char *folder, const char *name, const char *prefix) {
    char *path = resolve(folder, slice_of(name));
    char *target = NULL;
    Buffer text = {0};
    if (path && file_read(path, 64 * KIB, &text, NULL)) {
        Slice line = slice_trim(buffer_slice(&text));
        if (slice_skip(&line, prefix))
            target = resolve(folder, line);
    }
    buffer_free(&text);
    free(path);
    return target;
}

/* Takes ownership of `candidate`, and keeps it if it is a git directory. */
static bool accept_git_dir(Repo *repo, char *candidate) {
    if (candidate && holds(candidate, "HEAD")) {
        char *common = follow_pointer(candidate, "commondir", "");
        if (common) {
            free(candidate);
            candidate = common;
        }
        if (holds(candidate, "objects")) {
            repo->git_dir = candidate;
            return true;
        }
    }
    free(candidate);
    return false;
}

static bool search_upwards(Repo *repo, char *folder) {
    for (;;) {
        const char *here = folder[0] ? folder : "/";
        if (accept_git_dir(repo, follow_pointer(here, ".git", "gitdir: ")) ||
            accept_git_dir(repo, resolve(here, SLICE(".git")))) {
            repo->work_tree = strdup(here);
            return true;
        }
        if (accept_git_dir(repo, strdup(here)))
            return true;
        char *slash = strrchr(folder, '/');
        if (!slash)
            return false;
        *slash = '\0';
    }
}

bool repo_find(Repo *repo) {
    *repo = (Repo){0};
    char *folder = realpath(".", NULL);
    if (!folder)
        return false;
    const char *git_dir = getenv("GIT_DIR");
    const char *work_tree = getenv("GIT_WORK_TREE");
    bool found = git_dir ? accept_git_dir(repo, resolve(folder, slice_of(git_dir)))
                         : search_upwards(repo, folder);
    if (found && (git_dir || work_tree)) {
        free(repo->work_tree);
        repo->work_tree = realpath(work_tree ? work_tree : ".", NULL);
    }
    free(folder);
    return found;
}

void repo_free(Repo *repo) {
    free(repo->git_dir);
    free(repo->work_tree);
    *repo = (Repo){0};
}

bool repo_git(const Repo *repo, const char *const args[], size_t limit, Buffer *out, Error *error) {
    if (!repo->git_dir)
        return fail_with(error, "not in a git repository");
    /* A partial clone would otherwise fetch any object that a diff names. */
    const char *argv[MOST_ARGS] = {"env", "GIT_ALLOW_PROTOCOL=",         "git",
                                   "-c",  "diff.autoRefreshIndex=false", "--literal-pathspecs"};
    size_t count = 6;
    /* GIT_DIR may be relative to where we are. */
    if (repo->work_tree && !getenv("GIT_DIR")) {
        argv[count++] = "-C";
        argv[count++] = repo->work_tree;
    }
    for (; *args; args++) {
        if (count + 1 == MOST_ARGS)
            return fail_with(error, "too many arguments for git");
        argv[count++] = *args;
    }
    return child_run(argv, SLICE(""), limit, out, error);
}

bool repo_read_blob(const Repo *repo, Slice id, size_t limit, Buffer *out, Error *error) {
    if (id.len < SHORTEST_ID || id.len > LONGEST_ID || slice_span(id, HEX_DIGITS) != id.len ||
        slice_span(id, "0") == id.len)
        return fail_with(error, "the diff names no blob");
    char name[LONGEST_ID + 1] = "";
    memcpy(name, id.ptr, id.len);
    return repo_git(repo, (const char *const[]){"cat-file", "blob", name, NULL}, limit, out, error);
}
