/* Signals, job control, and terminals that are odd, slow or gone. */
#include "screen/fixtures.h"

#include <signal.h>

TEST(every_fatal_signal_restores_the_terminal) {
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGTERM,   SIGABRT, SIGSEGV,
                                SIGBUS,  SIGFPE,  SIGILL,  SIGTRAP,   SIGSYS,  SIGALRM,
                                SIGUSR1, SIGUSR2, SIGXCPU, SIGVTALRM, SIGPROF};
    make_pair();
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        /* A sanitizer would report these signals as our crashes. */
        Term *term = view("ulimit -c 0; off=handle_segv=0:handle_sigbus=0:handle_sigfpe=0;"
                          "ASAN_OPTIONS=$off TSAN_OPTIONS=$off:report_bugs=0 exec twain old new");
        press_for_top(term, "3j", "line 8.");
        term_signal(term, fatal[i]);
        expect_exit(term, 128 + fatal[i]);
        term_close(term);
    }
}

static void suspend_and_resume(const char *command) {
    make_repository();
    Term *term = term_start(80, 24, "PS1='ready> ' exec sh -i");
    wait_for(term, "ready>");
    press(term, command, "%");
    press(term, "}", "file 2/3");
    press(term, "\032", "Stopped");
    assert_false(term_modes(term).alternate_screen || term_modes(term).mouse ||
                 term_modes(term).cursor_hidden);
    term_resize(term, 100, 20);
    press_until(term, "fg\r", row_has(term, 19, "file 2/3") && term_find(term, "h help").col == 93);
    press(term, "}", "file 3/3");
    assert_true(term_modes(term).mouse);
    press_until(term, "q",
                !term_modes(term).alternate_screen &&
                    row_has(term, term_cursor(term).row, "ready>"));
    term_send(term, "exit\r");
    expect_exit(term, 0);
    assert_false(was_sent(term, ESC "]104")); /* it would reset a palette that the user has set */
}

TEST(it_suspends_and_resumes) {
    suspend_and_resume("twain\r");
}

TEST(it_suspends_and_resumes_under_git) {
    suspend_and_resume("git -c core.pager=twain diff\r");
}

TEST(odd_settings_still_give_a_viewer) {
    static const char *const settings[] = {"TERM=unheard-of", "-u TERM", "LC_ALL=xx_XX.UTF-8",
                                           "LC_ALL=C", "-u LC_ALL LANG=xx_XX LC_TIME=yy_YY"};
    make_pair();
    run("sed -i s/edited/漢字/ new");
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        Term *term = term_start(80, 24, "env %s twain old new", settings[i]);
        wait_until(term, look_of(term, "漢字").bg == ADDED_WORD);
        press_for_top(term, DOWN DOWN, "line 7.");
        quit(term);
    }
}

TEST(it_pages_where_ncurses_ignores_the_built_in_entries) {
    static const char *const settings[] = {"", "COLORTERM=truecolor", "TERM=unheard-of",
                                           "TERM=unheard-of COLORTERM=truecolor"};
    make_pair();
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        Term *term =
            term_start(80, 24,
                       "ASAN_OPTIONS=$ASAN_OPTIONS:verify_asan_link_order=0 "
                       "LD_PRELOAD=${NO_TERMINFO_VARIABLE:?} %s twain --mechanical=plain old new",
                       settings[i]);
        term_set_answer(term, ESC "P+q5463" ESC "\\", ESC "P1+r5463" ESC "\\");
        wait_for(term, "%");
        press(term, "2]", "hunk 2/30");
        assert_int_equal(look_of(term, "edited").bg, ADDED_WORD);
        quit(term);
    }
}

/* macOS cannot poll /dev/tty. */
TEST(keys_come_from_the_terminals_own_device) {
    static const char *const outputs[] = {"", ">/dev/tty"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        Term *term =
            term_start(80, 24, "seq 99 >text; echo $$ >pid; exec twain <text %s", outputs[i]);
        wait_for(term, "%");
        /* lr-x marks a descriptor that is only read. */
        const char *inputs = output_of("ls -l /proc/$(cat pid)/fd | grep '^lr-x'");
        assert_contains(inputs, "/dev/pts/");
        assert_lacks(inputs, "/dev/tty");
        quit(term);
    }
}

TEST(a_dumb_terminal_gets_plain_text) {
    make_pair();
    Term *term = term_start(80, 24, "TERM=dumb twain old new");
    expect_exit(term, 0);
    assert_contains(term_screen(term), "line 300 edited");
    assert_false(was_sent(term, ESC));
}

/* The key before the first part shows that this part has been read on its own. The terminal
 * is silent because a real one would not answer in the middle of a key. */
TEST(a_split_escape_sequence_is_one_key) {
    Term *term = term_start(80, 24, "seq -f '<%%g>' 1000 | twain --dark");
    term_answer_nothing(term);
    wait_for(term, "%");
    press_until(term, "j" ESC, row_has(term, 0, "<2>"));
    press_until(term, "[B", row_has(term, 0, "<3>"));
    press_until(term, "j" ESC "[6", row_has(term, 0, "<4>"));
    press_until(term, "~", row_has(term, 0, "<27>"));
    press_until(term, "j" ESC "[<65;1", row_has(term, 0, "<28>"));
    press_until(term, "0;5M", row_has(term, 0, "<31>"));
    quit(term);
}

TEST(pasted_text_is_not_taken_for_keys) {
    make_pair();
    Term *term = page("old new");
    press(term, ESC "[200~qG" ESC "[201~]]", "hunk 2/30");
    quit(term);
}

TEST(a_hang_up_leaves_no_process_and_no_file) {
    static const char *const commands[] = {"seq 1000000 | twain", "exec twain -- yes",
                                           "exec twain -- sh -c 'seq 99; exec sleep 999'",
                                           "trap '' HUP; seq 1000000 | twain"};
    run("mkdir spill");
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = term_start(80, 24, "export TMPDIR=$PWD/spill; %s", commands[i]);
        wait_for(term, "h help");
        term_send(term, "G");
        term_hang_up(term);
        term_wait_exit(term);
        assert_prints("ls -A spill", "");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(every_fatal_signal_restores_the_terminal),
        TERM_TEST(it_suspends_and_resumes),
        TERM_TEST(it_suspends_and_resumes_under_git),
        TERM_TEST(odd_settings_still_give_a_viewer),
        TERM_TEST(it_pages_where_ncurses_ignores_the_built_in_entries),
        TERM_TEST(keys_come_from_the_terminals_own_device),
        TERM_TEST(a_dumb_terminal_gets_plain_text),
        TERM_TEST(a_split_escape_sequence_is_one_key),
        TERM_TEST(pasted_text_is_not_taken_for_keys),
        TERM_TEST(a_hang_up_leaves_no_process_and_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
