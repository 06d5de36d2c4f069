/* Two diff panes at once. Given a file, this program is itself a viewer with one more action, made
 * as docs/architecture.md says, which opens the uncommitted changes on top. */
#include "app/actions.h"
#include "app/loop.h"
#include "cli/pager.h"
#include "panes/diff/pane.h"
#include "panes/diff/state.h"
#include "source/command.h"
#include "source/file.h"

#undef ESC /* the parser's is a character */
#include "screen/fixtures.h"

#include <locale.h>
#include <signal.h>
#include <stdlib.h>

static void act_open_another(const Call *call) {
    static const char *const command[] = {"git", "diff", NULL};
    Error error;
    Source *source = command_source_new(command, &error);
    Reading *reading = source ? reading_open(source, app_config(call->app), true, &error) : NULL;
    source_release(source);
    DiffSetup setup = {call->diff->repo, call->diff->notebook, reading, NULL, NULL};
    if (!reading || !diff_open(call->app, setup))
        abort();
}

static int be_viewer(int argc, char **argv) {
    static const Action more[] = {
        {"another", "F9", "open another diff", act_open_another, 0, IN_DIFF}, {0}};
    ActionGroup groups[32] = {{"More", more}};
    for (size_t i = 0; action_groups[i].rows; i++)
        groups[i + 1] = action_groups[i];
    setlocale(LC_CTYPE, "");
    signal(SIGPIPE, SIG_IGN);
    Config config;
    Error error;
    Repo *repo = repo_new();
    Source *source = config_load(&config, groups, argc, argv, &error)
                         ? file_source_new(config.options.operands[0], &error)
                         : NULL;
    int status = repo && source ? pager_run(&config, source, repo) : EXIT_FAILURE;
    source_release(source);
    repo_free(repo);
    config_free(&config);
    return status;
}

#define ANOTHER ESC "[20~"

static Term *view_last_commit(void) {
    make_repository();
    run("git show --format= >../patch");
    return view("\"$VIEWER\" ../patch");
}

TEST(each_pane_has_its_own_place_layout_folds_and_search) {
    Term *term = view_last_commit();
    press_for_current(term, "z/bravo 60 e\r", "bravo 60 edited");
    press(term, ANOTHER, "alpha 40 changed");
    press_for_current(term, "/80 ch\r", "alpha 80 changed");
    press_until(term, "s", share_a_row(term, "alpha 80.", "alpha 80 changed"));
    press_for_current(term, "q", "bravo 60 edited");
    assert_false(share_a_row(term, "bravo 60.", "bravo 60 edited"));
    press(term, "g", "folded");
    press_for_current(term, "n", "bravo 60 edited");
    quit(term);
}

TEST(both_show_a_note_that_is_written_in_one) {
    Term *term = view_last_commit();
    press(term, ANOTHER, "alpha 40 changed");
    press_for_current(term, ".O/alpha 20 e\r", "alpha 20 edited");
    press(term, "cshared\r", "note: shared");
    press_until(term, "q", term_shows(term, "+ alpha 20 edited") && term_shows(term, "shared"));
    quit(term);
}

TEST(a_pane_may_close_while_its_work_is_under_way) {
    Term *term = view_last_commit();
    for (int round = 0; round < 3; round++) {
        press(term, ANOTHER, "alpha 40 changed");
        press(term, round == 0 ? "rq" : round == 1 ? ".Oq" : "Gxq", "alpha 20 edited");
    }
    press(term, ANOTHER, "alpha 40 changed");
    term_send(term, ":q\r");
    expect_exit(term, 0);
}

int main(int argc, char **argv) {
    if (argc > 1)
        return be_viewer(argc, argv);
    char *self = realpath(argv[0], NULL);
    if (!self || setenv("VIEWER", self, 1) != 0)
        abort();
    free(self);
    const struct CMUnitTest tests[] = {
        TERM_TEST(each_pane_has_its_own_place_layout_folds_and_search),
        TERM_TEST(both_show_a_note_that_is_written_in_one),
        TERM_TEST(a_pane_may_close_while_its_work_is_under_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
