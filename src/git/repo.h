/* The repository around the working directory, as git itself sees it. Every function that takes a
 * Git may wait for git, so the viewer calls them only from tasks. Any thread may. */
#pragma once

#include "git/paths.h"
#include "io/child.h"

typedef struct Repo Repo;

/* One caller's way to git: both borrowed. When `stop`, which may be NULL, is due, calls fail. */
typedef struct {
    Repo *repo;
    const Stop *stop;
} Git;

/* Runs nothing yet. The caller holds the result, which is NULL when memory runs out. */
Repo *repo_new(void);
Repo *repo_hold(Repo *repo);
/* Takes NULL. It is freed with its last holder. */
void repo_free(Repo *repo);
/* While on, the calling thread is one that must not wait, and REQUIRE holds it to that. */
void repo_bar_this_thread(Repo *repo, bool on);
bool git_may_wait(Git git);

/* Asks git the first time; the result lasts as long as the repo. Being outside any repository is
 * an answer. NULL, with git's reason, if it refuses the one that is here. */
const RepoPaths *git_locate(Git git, Error *error);
/* After that gave NULL: whether git refused, rather than gave no answer. */
bool git_refuses(Git git);

/* The same, but it fails unless there is a work tree. */
const RepoPaths *git_work_tree(Git git, Error *error);

/* Runs `git ARGS` at the top of the work tree, off the network, with `input`, and adds at most
 * `limit` bytes of its output to `out`. `args` ends with NULL, and callers keep untrusted text from
 * becoming an option. A failure has git's own message. */
bool git_run(Git git, const char *const args[], Slice input, size_t limit, Buffer *out,
             Error *error);

/* Adds the blob with an untrusted, perhaps abbreviated, `id` to `out`. */
bool git_read_blob(Git git, Slice id, size_t limit, Buffer *out, Error *error);

/* Whether untrusted text is an object's id, perhaps abbreviated, and so safe to give to git. */
bool git_is_id(Slice text);
