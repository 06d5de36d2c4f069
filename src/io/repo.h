/* The git repository around the working directory. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

/* Owns both paths, which are absolute. */
typedef struct {
    char *git_dir;   /* shared by all linked work trees; NULL outside a repository */
    char *work_tree; /* NULL in a bare repository */
} Repo;

/* Follows GIT_DIR, or looks upwards for a git directory, without the cost of running git.
 * False, with `repo` zeroed, if none. */
bool repo_find(Repo *repo);
void repo_free(Repo *repo);

/* Runs `git ARGS` at the top of the work tree, off the network, and adds its output to `out`.
 * `args` ends with NULL. Callers keep untrusted text from becoming an option. */
bool repo_git(const Repo *repo, const char *const args[], size_t limit, Buffer *out, Error *error);
/* Adds the blob with an untrusted, perhaps abbreviated, `id` to `out`. */
bool repo_read_blob(const Repo *repo, Slice id, size_t limit, Buffer *out, Error *error);
