/* Viewed marks, reloading and watching. */
#include "screen/fixtures.h"

#include <stdio.h>
#include <time.h>

TEST(a_viewed_mark_lasts_until_the_change_is_different) {
    make_repository();
    Term *term = page("");
    press_until(term, "x", share_a_row(term, "a.txt", "✓") && !term_shows(term, "alpha"));
    wait_for(term, "1/3 viewed");
    quit(term);
    term = view("git diff | twain");
    wait_until(term, term_shows(term, "1/3 viewed") && term_shows(term, "folded"));
    press_until(term, "x", term_shows(term, "alpha 40 changed") && !term_shows(term, "viewed"));
    press(term, "x", "1/3 viewed");
    quit(term);
    run("sed -i 's/40 changed/40 rewritten/' a.txt");
    term = page("");
    press_until(term, "}x", share_a_row(term, "b.txt", "✓") && term_shows(term, "1/3 viewed"));
    press(term, "g", "alpha 40 rewritten");
    assert_false(share_a_row(term, "a.txt", "✓"));
    quit(term);
}

TEST(reloading_keeps_the_place_and_the_folds) {
    make_repository();
    Term *term = page("");
    press(term, "z", "folded");
    press_for_top(term, "}]2j", "bravo 38.");
    run("sed -i '1i new first line' a.txt b.txt");
    press_until(term, "r", row_has(term, 1, "38 39   bravo 38."));
    press(term, "g", "folded, 5 changed lines");
    press(term, "r", "nothing changed");
    quit(term);
}

TEST(two_reloads_in_one_read_are_a_reload) {
    make_pair();
    Term *term = page("old new");
    for (int round = 0; round < 5; round++) {
        run("sed -i 's/line 10 .*/line 10 round %d/' new", round);
        char text[32];
        snprintf(text, sizeof text, "line 10 round %d", round);
        press(term, "rr", text);
        assert_true(term_modes(term).alternate_screen && term_modes(term).termios_changed);
    }
    quit(term);
}

TEST(a_pipe_cannot_be_reloaded) {
    Term *term = view("seq 100 | twain");
    press(term, "r", "a pipe cannot be read again");
    quit(term);
}

TEST(a_failed_reload_leaves_the_last_good_view) {
    run("echo good >text");
    Term *term = page("-- cat text");
    wait_for(term, "100%");
    run("rm text");
    press(term, "r", "No such file");
    assert_contains(term_screen(term), "good");
    run("echo better >text");
    press_until(term, "r", term_shows(term, "better") && !term_shows(term, "No such file"));
    quit(term);
}

TEST(watching_follows_files_that_are_replaced) {
    make_pair();
    Term *term = page("--watch old new");
    wait_for(term, "line 10 edited");
    run("sed -i 's/ 10 edited/ 10 once/' new");
    wait_for(term, "line 10 once");
    run("sed -i 's/once/twice/' new");
    wait_for(term, "line 10 twice");
    quit(term);
}

TEST(watching_starts_on_a_clean_work_tree) {
    make_repository();
    run("git reset -q --hard");
    Term *term = view_stream("twain --watch");
    wait_for(term, "nothing to show");
    run("echo added >>src/c.txt");
    wait_for(term, "+ added");
    run("git commit -qam Third");
    wait_for(term, "nothing to show");
    quit(term);
}

/* Unprompted, a watch that covers every folder looks again after 30 s, and would then pass. */
static void expect_prompt_reload(Term *term, const char *command, const char *text) {
    wait_until(term, holds("count() { wc -l <../runs; }; before=$(count); sleep 0.4;"
                           "[ $before -gt 1 ] && [ $before = $(count) ]"));
    run("%s", command);
    time_t started = time(NULL);
    wait_for(term, text);
    assert_in_range(time(NULL) - started, 0, 20);
}

static Term *watch_counting_runs(const char *folder) {
    install_git("case \" $* \" in *' diff '*) echo >>~/../runs ;; esac");
    Term *term = term_start(80, 24, "cd %s && PATH=~/bin:$PATH twain --watch", folder);
    wait_for(term, "%");
    return term;
}

TEST(watching_sees_a_commit_in_a_linked_work_tree) {
    make_repository();
    run("git worktree add -q ../linked && echo added >>../linked/a.txt");
    Term *term = watch_counting_runs("../linked");
    wait_for(term, "+ added");
    expect_prompt_reload(term, "git -C ../linked commit -qam Third", "nothing to show");
    quit(term);
}

TEST(watching_sees_the_first_commit) {
    run("git init -q && echo added >a.txt && git add .");
    Term *term = watch_counting_runs(".");
    wait_for(term, "+ added");
    expect_prompt_reload(term, "git commit -qm First", "nothing to show");
    quit(term);
}

TEST(watching_runs_a_command_again) {
    run("echo first >text");
    Term *term = page("--watch -- cat text");
    wait_for(term, "first");
    run("echo second >text");
    wait_for(term, "second");
    quit(term);
}

TEST(a_change_that_waited_for_a_selection_is_not_lost) {
    run("echo first >text");
    Term *term = page("--watch -- sh -c 'cat text; grep -q second text && touch ../seen; :'");
    press(term, "v", "selecting");
    run("echo second >text");
    wait_until(term, holds("test -e ../seen"));
    press(term, CTRL_C, "second");
    quit(term);
}

/* git takes the lock in order to record that a file with a new date has not changed. */
TEST(no_command_refreshes_the_index_of_a_repository_or_submodule) {
    make_repository();
    run("git checkout -q b.txt && git clone -q . inner && git add inner 2>&1 &&"
        "git commit -qm Third && touch -d 2001-01-01 b.txt inner/b.txt && echo >>inner/a.txt &&"
        "cat .git/index inner/.git/index >../indexes");
    static const char *const commands[] = {"", "--watch -- git diff HEAD",
                                           "-- git diff --submodule=diff",
                                           "-- sh -c 'git status && git diff'"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = page(commands[i]);
        press(term, "r", "nothing changed");
        quit(term);
        assert_true(holds("cat .git/index inner/.git/index | cmp - ../indexes"));
    }
}

/* Any wake-up is a context switch, so these count work without timing it. */
TEST(idle_costs_nothing) {
    if (!holds("test -r /proc/self/status"))
        skip();
    Term *term = view_stream("yes | sh -c 'echo $$ >pid; exec twain'");
    press(term, "/y\r", "match 1/");
    wait_until(term, holds("count() { grep ctxt /proc/$(cat pid)/status; }; before=$(count); sleep "
                           "0.7; [ \"$before\" = \"$(count)\" ] && "
                           "grep -q 'State:.S' /proc/$(cat pid)/status"));
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(a_viewed_mark_lasts_until_the_change_is_different),
        TERM_TEST(reloading_keeps_the_place_and_the_folds),
        TERM_TEST(two_reloads_in_one_read_are_a_reload),
        TERM_TEST(a_pipe_cannot_be_reloaded),
        TERM_TEST(a_failed_reload_leaves_the_last_good_view),
        TERM_TEST(watching_follows_files_that_are_replaced),
        TERM_TEST(watching_starts_on_a_clean_work_tree),
        TERM_TEST(watching_sees_a_commit_in_a_linked_work_tree),
        TERM_TEST(watching_sees_the_first_commit),
        TERM_TEST(watching_runs_a_command_again),
        TERM_TEST(a_change_that_waited_for_a_selection_is_not_lost),
        TERM_TEST(no_command_refreshes_the_index_of_a_repository_or_submodule),
        TERM_TEST(idle_costs_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
