/* The screen tests are only as good as the terminal they look at. */
#include "support/terminal.h"

#include <signal.h>

TEST(shows_text_in_its_cells) {
    Term *term = term_start(20, 3, "printf 'gone\\none\\n日本 \\033[1;38;5;200;48;2;1;2;3mtwo\\n'");
    assert_int_equal(term_wait_exit(term), 0);
    assert_string_equal(term_scrollback(term), "gone\n");
    assert_string_equal(term_screen(term), "one\n日本 two\n\n");
    assert_string_equal(term_row(term, 1), "日本 two");
    assert_int_equal(term_cursor(term).row, 2);
    assert_int_equal(term_find(term, "three").row, -1);
    TermPlace place = term_find(term, "two");
    assert_int_equal(place.row, 1);
    assert_int_equal(place.col, 5);
    assert_true(term_cell(term, place).bold);
    assert_int_equal(term_cell(term, place).fg, 200);
    assert_int_equal(term_cell(term, place).bg, TERM_RGB | 0x010203);
    assert_int_equal(term_cell(term, term_find(term, "one")).bg, TERM_DEFAULT);
}

TEST(follows_a_full_screen_program) {
    Term *term = term_start(40, 10,
                            "stty -echo; tput smcup; stty size; read key; clear; stty size; "
                            "read key; tput rmcup; stty echo");
    wait_for(term, "10 40");
    assert_true(term_modes(term).alternate_screen && term_modes(term).termios_changed);
    term_resize(term, 50, 20);
    term_send(term, "\r");
    wait_gone(term, "10 40");
    wait_for(term, "20 50");
    term_send(term, "\r");
    assert_int_equal(term_wait_exit(term), 0);
    assert_true(term_restored(term));
}

TEST(notices_modes_left_on) {
    Term *term = term_start(40, 10, "printf '\\033[?1000h\\033[?25l'; exit 3");
    assert_int_equal(term_wait_exit(term), 3);
    assert_true(term_modes(term).mouse && term_modes(term).cursor_hidden);
    assert_false(term_restored(term));
}

TEST(answers_questions_in_order) {
    const char *ask = "stty -icanon -echo; printf '\\033]11;?\\007\\033[casked'; cat -v";
    Term *light = term_start(60, 5, "%s", ask), *silent = term_start(60, 5, "%s", ask);
    term_set_background(light, "rgb:ff/ff/ff");
    term_answer_nothing(silent);
    wait_for(light, "asked^[]11;rgb:ff/ff/ff^[\\^[[?");
    wait_for(silent, "asked");
    term_send(silent, "!");
    wait_for(silent, "asked!");
}

TEST(reports_signals_and_hang_ups) {
    Term *term = term_start(40, 10, "echo ready; exec cat");
    wait_for(term, "ready");
    term_signal(term, SIGTERM);
    assert_int_equal(term_wait_exit(term), 128 + SIGTERM);
    term = term_start(40, 10, "echo ready; exec sleep 600");
    wait_for(term, "ready");
    term_hang_up(term);
    assert_int_equal(term_wait_exit(term), 128 + SIGHUP);
}

TEST(survives_output_meant_for_another_size) {
    Random random = {1};
    Term *term = term_start(80, 24,
                            "while :; do printf '\\033[20;70H\\0337\\033[?1049h\\033[2;20r日本\\n"
                            "\\033[15;60Hx\\033[9b\\033[3S\\033[2L\\033[5@\\033[?1049l\\0338y"
                            "\\033[K'; done");
    for (int i = 0; i < 300; i++) {
        size_t seen = term_raw(term).len;
        term_resize(term, 1 + (int)random_below(&random, 4) * 25,
                    1 + (int)random_below(&random, 4) * 8);
        wait_until(term, term_raw(term).len > seen);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(shows_text_in_its_cells),      TERM_TEST(follows_a_full_screen_program),
        TERM_TEST(notices_modes_left_on),        TERM_TEST(answers_questions_in_order),
        TERM_TEST(reports_signals_and_hang_ups), TERM_TEST(survives_output_meant_for_another_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
