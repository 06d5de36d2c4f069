/* twain inside a real GNU screen and a real tmux, each on a socket of its own. */
#include "screen/fixtures.h"

#include <unistd.h>

/* After the command, the script stands for a shell: it shows one line, and ends at the next. */
static void write_script(const char *command) {
    make_pair();
    Buffer script = {0};
    buffer_printf(&script, "%s\nprintf 'prompt> '; read -r next; echo \"<$next>\"; read -r end\n",
                  command);
    write_file("script", buffer_slice(&script));
    buffer_free(&script);
}

static Term *start_screen(const char *command) {
    write_script(command);
    run("mkdir -pm 700 ../sockets; printf 'deflogin off\\nautodetach off\\nterm "
        "screen-256color\\n' >rc");
    return term_start(80, 24,
                      "COLORTERM=truecolor SCREENDIR=$PWD/../sockets screen -U -c rc sh script; :");
}

static void end_session(Term *term) {
    wait_for(term, "prompt>");
    press(term, "next\r", "<next>");
    term_send(term, "\r");
    assert_int_equal(term_wait_exit(term), 0);
}

static void expect_palette(const char *command) {
    Term *term = start_screen(command);
    wait_until(term, look_of(term, "edited").bg == ADDED_WORD);
    press(term, "q", "prompt>");
    assert_int_equal(look_of(term, "+ a").bg, ADDED_SIGN);
    assert_false(was_sent(term, "+q") || was_sent(term, "$qm"));
    end_session(term);
}

TEST(screen_gets_the_colours_that_it_has) {
    expect_palette("twain old new; echo a >a; twain /dev/null a");
}

TEST(screen_is_known_without_its_variable_as_under_sudo) {
    expect_palette("unset STY; twain old new; echo a >a; twain /dev/null a");
}

TEST(no_status_bar_is_left_under_the_prompt) {
    static const char *const commands[] = {"twain old new",
                                           "echo 'kill -INT $PPID; exec sleep 9' >stop; "
                                           "twain -- sh -c 'seq 99; read -r go <input; . ./stop'"};
    int fifo = open_fifo();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = start_screen(commands[i]);
        /* A signal does not wait for answers, so the key shows that the last one is in. */
        wait_until(term, term_shows(term, "h help") && was_sent(term, ESC "[c"));
        press(term, "/", "\n /");
        press(term, CTRL_C, "h help");
        if (i == 0)
            term_send(term, "q");
        else
            feed(fifo, "go\n");
        wait_for(term, "prompt>");
        assert_false(term_shows(term, "h help"));
        end_session(term);
    }
    close(fifo);
}

static void expect_whole_copy(const char *command) {
    run("seq -f 'a line of some length, number %%g' 26 >copied; diff -u /dev/null copied >patch; "
        ":");
    Term *term = start_screen(command);
    wait_for(term, "%");
    press(term, "/number 1$\rv25jy", "copied 26 lines");
    assert_slice(copied_base64(term), output_of("base64 -w0 copied"));
    assert_lacks(term_screen(term), "bnVtYmVy");
    assert_lacks(term_screen(term), "+q");
    term_send(term, "q");
    end_session(term);
}

TEST(a_long_copy_gets_through_screen) {
    expect_whole_copy("twain patch");
}

TEST(screen_is_recognised_without_its_variable_as_across_ssh) {
    expect_whole_copy("env -u STY -u COLORTERM twain patch");
}

TEST(screen_is_recognised_across_ssh_when_it_calls_itself_xterm) {
    expect_whole_copy("env -u STY -u COLORTERM TERM=xterm-256color SSH_CONNECTION=far twain patch");
}

TEST(the_background_is_awaited_from_behind_screen) {
    Term *term = start_screen("twain old new; echo a = b >a; echo a = zz >b; twain a b");
    term_set_background(term, "rgb:ffff/ffff/ffff");
    term_hold_answers(term);
    wait_until(term, term_shows(term, "%") && was_sent(term, ESC "[c"));
    press_until(term, "q", !term_shows(term, "h help"));
    term_release_answers(term);
    wait_until(term, look_of(term, "zz").bg == LIGHT_ADDED_WORD);
    end_session(term);
}

TEST(tmux_shows_no_question_and_loses_no_key) {
    write_script("twain old new");
    Term *term = term_start(80, 24,
                            "exec tmux -u -f /dev/null -S ../socket new sh script \\; "
                            "set destroy-unattached on");
    wait_until(term, look_of(term, "edited").bg == ADDED_WORD);
    press(term, "2]", "hunk 2/30");
    press(term, "qgit status\n", "<git status>");
    assert_lacks(term_screen(term), "+q");
    term_send(term, "\r");
    assert_int_equal(term_wait_exit(term), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(screen_gets_the_colours_that_it_has),
        TERM_TEST(screen_is_known_without_its_variable_as_under_sudo),
        TERM_TEST(no_status_bar_is_left_under_the_prompt),
        TERM_TEST(a_long_copy_gets_through_screen),
        TERM_TEST(screen_is_recognised_without_its_variable_as_across_ssh),
        TERM_TEST(screen_is_recognised_across_ssh_when_it_calls_itself_xterm),
        TERM_TEST(the_background_is_awaited_from_behind_screen),
        TERM_TEST(tmux_shows_no_question_and_loses_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
