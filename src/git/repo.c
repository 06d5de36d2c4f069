#include "git/repo.h"

#include "base/git_objects.h"
#include "base/limits.h"
#include "base/require.h"
#include "git/batch.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>

enum { QUESTIONS = 3 };

struct Repo {
    atomic_size_t holders;
    pthread_mutex_t locating;
    bool is_located;
    RepoPaths paths;
    Error refusal; /* empty unless git refuses the repository */

    pthread_mutex_t reading;
    Batch batch;
    pthread_t barred;
    atomic_bool has_barred;
};

Repo *repo_new(void) {
    Repo *repo = calloc(1, sizeof *repo);
    if (repo) {
        repo->holders = 1;
        pthread_mutex_init(&repo->locating, NULL);
        pthread_mutex_init(&repo->reading, NULL);
    }
    return repo;
}

void repo_bar_this_thread(Repo *repo, bool on) {
    if (on)
        repo->barred = pthread_self();
    repo->has_barred = on;
}

bool git_may_wait(Git git) {
    return !git.repo->has_barred || !pthread_equal(git.repo->barred, pthread_self());
}

static void paths_free(RepoPaths *paths) {
    free(paths->git_dir);
    free(paths->common_dir);
    free(paths->work_tree);
    free(paths->prefix);
    *paths = (RepoPaths){0};
}

Repo *repo_hold(Repo *repo) {
    repo->holders++;
    return repo;
}

void repo_free(Repo *repo) {
    if (!repo || --repo->holders > 0)
        return;
    batch_end(&repo->batch);
    paths_free(&repo->paths);
    pthread_mutex_destroy(&repo->locating);
    pthread_mutex_destroy(&repo->reading);
    free(repo);
}

/* Asks the questions from `first` up to `end`. Without a work tree the last one fails, after the
 * others were answered. */
static int ask(Git git, size_t first, size_t end, Buffer *answers, Error *error) {
    static const char *const questions[QUESTIONS] = {"--git-dir", "--git-common-dir",
                                                     "--show-toplevel"};
    const char *args[QUESTIONS + 2] = {"rev-parse"};
    memcpy(args + 1, questions + first, (end - first) * sizeof *args);
    buffer_clear(answers);
    return command_run((GitCommand){.args = args, .in_english = true},
                       (Exchange){.out = answers, .limit = 64 * KIB, .stop = git.stop}, error);
}

static bool take_path(Slice answer, char **path, Error *error) {
    char *named = slice_dup(answer);
    *path = named && answer.len > 0 ? realpath(named, NULL) : NULL;
    int cause = named ? errno : ENOMEM;
    free(named);
    if (!*path && answer.len > 0 && cause == ENOMEM)
        return fail_memory(error);
    return *path || answer.len == 0 ||
           fail_with(error, "cannot find %.*s, where git has the repository: %s",
                     SLICE_ARGS(answer), strerror(cause));
}

/* git runs its pager at the top of the work tree, and says where it was; a shell does neither. */
static bool find_prefix(RepoPaths *paths, Error *error) {
    Slice prefix = slice_of(getenv("GIT_PREFIX"));
    char *here = realpath(".", NULL);
    Slice below = slice_of(here);
    if (prefix.len == 0 && slice_skip(&below, paths->work_tree) && slice_skip(&below, "/"))
        prefix = below;
    slice_chop(&prefix, "/");
    bool ok = here && (prefix.len == 0 || (paths->prefix = slice_dup(prefix)));
    free(here);
    return ok || fail_memory(error);
}

/* rev-parse does not quote, so paths that hold line breaks must be asked for one at a time. */
static bool take_answers(Git git, Slice answers, RepoPaths *paths, Error *error) {
    char **fields[QUESTIONS] = {&paths->git_dir, &paths->common_dir, &paths->work_tree};
    Slice lines[QUESTIONS];
    for (size_t i = 0; i < QUESTIONS; i++)
        lines[i] = slice_cut(&answers, '\n');
    Buffer single = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < QUESTIONS; i++) {
        if (answers.len > 0) {
            ok = ask(git, i, i + 1, &single, error) >= 0;
            lines[i] = slice_head(buffer_slice(&single), sub_size(single.len, 1));
        }
        ok = ok && take_path(lines[i], fields[i], error);
    }
    buffer_free(&single);
    return ok && (!paths->work_tree || find_prefix(paths, error));
}

/* False if there is no answer yet, so that a later call asks again. */
static bool locate(Git git, Error *error) {
    Repo *repo = git.repo;
    Buffer answers = {0};
    Error cause;
    int status = ask(git, 0, QUESTIONS, &answers, &cause);
    bool said_why = status > 0 && slice_starts(slice_of(cause.text), "git: ");
    bool ok =
        status == CHILD_MISSING || status == 0 || said_why || fail_with(error, "%s", cause.text);
    if (ok && answers.len > 0)
        ok = take_answers(git, buffer_slice(&answers), &repo->paths, error);
    else if (said_why && !strstr(cause.text, "not a git repository (or any"))
        repo->refusal = cause;
    if (!ok)
        paths_free(&repo->paths);
    buffer_free(&answers);
    return ok;
}

const RepoPaths *git_locate(Git git, Error *error) {
    Repo *repo = git.repo;
    REQUIRE(git_may_wait(git));
    pthread_mutex_lock(&repo->locating);
    bool is_located = repo->is_located = repo->is_located || locate(git, error);
    pthread_mutex_unlock(&repo->locating);
    if (is_located && repo->refusal.text[0])
        error_set(error, "%s", repo->refusal.text);
    return is_located && !repo->refusal.text[0] ? &repo->paths : NULL;
}

bool git_refuses(Git git) {
    pthread_mutex_lock(&git.repo->locating);
    bool refuses = git.repo->refusal.text[0] != '\0';
    pthread_mutex_unlock(&git.repo->locating);
    return refuses;
}

static const RepoPaths *require_repository(Git git, Error *error) {
    const RepoPaths *paths = git_locate(git, error);
    if (paths && !paths->git_dir)
        error_set(error, "not in a git repository");
    return paths && paths->git_dir ? paths : NULL;
}

const RepoPaths *git_work_tree(Git git, Error *error) {
    const RepoPaths *paths = require_repository(git, error);
    if (paths && !paths->work_tree)
        error_set(error, "the repository has no work tree");
    return paths && paths->work_tree ? paths : NULL;
}

bool git_run(Git git, const char *const args[], Slice input, size_t limit, Buffer *out,
             Error *error) {
    const RepoPaths *paths = require_repository(git, error);
    return paths &&
           command_run((GitCommand){.paths = paths, .args = args},
                       (Exchange){.input = input, .out = out, .limit = limit, .stop = git.stop},
                       error) == 0;
}

bool git_is_id(Slice text) {
    return text.len >= GIT_SHORTEST_ID && text.len <= GIT_LONGEST_ID &&
           slice_span(text, HEX_DIGITS) == text.len && slice_span(text, "0") < text.len;
}

static bool is_known_to_be_absent(Repo *repo) {
    pthread_mutex_lock(&repo->locating);
    bool is_absent = repo->is_located && !repo->paths.git_dir;
    pthread_mutex_unlock(&repo->locating);
    return is_absent;
}

/* Asking where the repository is would double the cost of one blob, so that waits for a failure. */
bool git_read_blob(Git git, Slice id, size_t limit, Buffer *out, Error *error) {
    if (!git_is_id(id))
        return fail_with(error, "the diff names no blob");
    REQUIRE(git_may_wait(git));
    if (is_known_to_be_absent(git.repo))
        return require_repository(git, error);
    pthread_mutex_lock(&git.repo->reading);
    bool ok = stop_is_due(git.stop)
                  ? fail_with(error, "git did not answer in time")
                  : batch_read(&git.repo->batch, id,
                               (Exchange){.out = out, .limit = limit, .stop = git.stop}, error);
    bool has_ended = git.repo->batch.pid == 0;
    pthread_mutex_unlock(&git.repo->reading);
    if (!ok && has_ended)
        require_repository(git, error);
    return ok;
}
