/* kill -9 before each write, rename, removal, sync and start of git, during a discard, a
 * staging and an undo. */
#include "tree.h"

#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

static size_t calls_left; /* 0 for no end */

static void count_call(void) {
    if (calls_left > 0 && --calls_left == 0)
        raise(SIGKILL);
}

/* NOLINTBEGIN: the linker chooses these names */
#define WRAP(Type, name, parameters, arguments)                                                    \
    Type __real_##name parameters;                                                                 \
    Type __wrap_##name parameters;                                                                 \
    Type __wrap_##name parameters {                                                                \
        count_call();                                                                              \
        return __real_##name arguments;                                                            \
    }
WRAP(ssize_t, write, (int a, const void *b, size_t c), (a, b, c))
WRAP(int, rename, (const char *a, const char *b), (a, b))
WRAP(int, renameat, (int a, const char *b, int c, const char *d), (a, b, c, d))
WRAP(int, unlinkat, (int a, const char *b, int c), (a, b, c))
WRAP(int, fsync, (int a), (a))
WRAP(int, posix_spawnp, (pid_t * a, const char *b, const void *c, const void *d, void *e, void *f),
     (a, b, c, d, e, f))
/* NOLINTEND */

/* Applies the step, or with NULL undoes the latest discard, in a child that dies at its `nth` call.
 * Waits for the gits that it leaves behind. False if it got to its end. */
static bool is_killed_at(WorkTree *tree, const Step *step, size_t nth) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t pid = fork();
    if (pid == 0) {
        Done done = {.discard = 0};
        if (step)
            done.step = *step;
        Attempt attempt = {0};
        calls_left = nth;
        _exit(step ? !undoable_apply(tree->git, &done, &attempt, NULL)
                   : !undo(tree->git, &done, &attempt, NULL));
    }
    close(ends[1]);
    char byte;
    assert_int_equal(read(ends[0], &byte, 1), 0);
    close(ends[0]);
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    assert_true(WIFSIGNALED(status) ? WTERMSIG(status) == SIGKILL : WEXITSTATUS(status) == 0);
    assert_int_not_equal(access(".git/index.lock", F_OK), 0);
    return WIFSIGNALED(status);
}

#define STATE FILES " && " ENTRIES

static void make_mess(WorkTree *tree) {
    *tree = (WorkTree){.context = NONE, .looks_only_when_told = true};
    tree_make(tree, "mkdir d; seq 9 >edited; echo gone >d/gone; seq 30 >old",
              "echo more >>edited; chmod +x edited; rm -r d; mv old new; echo i >i; git add -N i");
}

static void plan(WorkTree *tree, Deed deed, Step *step) {
    tree_look(tree);
    tree_go_to_section(tree, SECTION_UNSTAGED);
    assert_done(tree, tree_plan(tree, deed, step));
}

TEST(a_killed_discard_is_undone) {
    WorkTree tree;
    make_mess(&tree);
    char *before = strdup(output_of(STATE));
    size_t nth = 1;
    for (bool is_killed = true; is_killed; nth++) {
        Step step = {0};
        plan(&tree, DEED_DISCARD, &step);
        is_killed = is_killed_at(&tree, &step, nth);
        if (!tree_undo(&tree))
            assert_contains(tree.error.text, "no discard to undo");
        assert_prints(STATE, before);
        step_free(&step);
    }
    assert_true(nth > 20);
    free(before);
    tree_free(&tree);
}

TEST(a_killed_undo_is_finished_by_the_next) {
    WorkTree tree;
    make_mess(&tree);
    char *before = strdup(output_of(STATE));
    size_t nth = 1;
    for (;; nth++) {
        tree_look(&tree);
        tree_go_to_section(&tree, SECTION_UNSTAGED);
        assert_done(&tree, tree_act(&tree, DEED_DISCARD));
        if (!is_killed_at(&tree, NULL, nth))
            break;
        assert_done(&tree, tree_undo(&tree));
        assert_prints(STATE, before);
    }
    assert_true(nth > 5);
    assert_prints(STATE, before);
    free(before);
    tree_free(&tree);
}

TEST(a_killed_staging_is_all_or_nothing) {
    WorkTree tree;
    make_mess(&tree);
    char *before = strdup(output_of(STATE));
    Step step = {0};
    plan(&tree, DEED_STAGE, &step);
    size_t nth = 1;
    while (is_killed_at(&tree, &step, nth) && strcmp(output_of(STATE), before) == 0)
        nth++;
    assert_true(nth > 5);
    assert_prints("git diff", "");
    step_free(&step);
    free(before);
    tree_free(&tree);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(a_killed_discard_is_undone),
        SCRATCH_TEST(a_killed_undo_is_finished_by_the_next),
        SCRATCH_TEST(a_killed_staging_is_all_or_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
