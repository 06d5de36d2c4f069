/* Being called as less is called: its flags, its variables, and following a file. */
#include "screen/fixtures.h"

#include "cli/less_habits.h"

/* 100 lines, of which the first has a tab and is too wide. */
static void make_text(void) {
    run("{ printf 'a\\tb '; seq -s ' ' 50; seq -f 'line %%g.' 2 100; } >text");
}

TEST(the_variable_is_read_as_less_reads_it) {
    static const struct {
        const char *text;
        LessHabits habits;
    } cases[] = {
        {"FRX", {0}},
        {"FRSXMK", {.chops = true}},
        {"-ix8RmPm Manual page SIGN(1) ?ltline %lt$PM Same, Next$-I",
         {.ignores_case = true, .tab_width = 8}},
        {"-S -N -x 4,9 -+S", {.numbers = true, .tab_width = 4}},
        {"--chop-long-lines --tabs=2 --RAW-CONTROL-CHARS --SILENT",
         {.chops = true, .tab_width = 2}},
        {"-DSkY -DNk -x99 -o LOGS +/SIN", {0}},
        {"-", {0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        LessHabits habits = less_habits_read(slice_of(cases[i].text));
        assert_int_equal(habits.chops, cases[i].habits.chops);
        assert_int_equal(habits.numbers, cases[i].habits.numbers);
        assert_int_equal(habits.ignores_case, cases[i].habits.ignores_case);
        assert_int_equal(habits.tab_width, cases[i].habits.tab_width);
    }
}

TEST(flags_and_the_variable_shape_text) {
    static const char *const commands[] = {"twain -RrFKiS -NI -x4 text",
                                           "LESS='-SNIx4' twain <text"};
    make_text();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        wait_until(term, row_has(term, 0, " 1 a   b 1 2") && row_has(term, 1, " 2 line 2."));
        press(term, "/LINE 70\r", "match 1/1");
        press_until(term, "g#", strcmp(term_row(term, 1), "line 2.") == 0);
        quit(term);
    }
    Term *term = view("LESS=SNx4 twain --wrap --no-text-numbers --tabs=2 text");
    wait_until(term, row_has(term, 0, "a b 1 2") && strcmp(term_row(term, 2), "line 2.") == 0);
    quit(term);
}

TEST(the_variable_leaves_a_diff_alone) {
    make_text();
    run("sed s/b/c/ text >other");
    Term *term = view("{ seq 40; sleep 0.3; diff -u text other; } | LESS=FRSXNx2 twain");
    press_until(term, "G", term_shows(term, "a       c 1 2") && term_shows(term, "49 50"));
    assert_int_equal(strlen(term_row(term, 1)), 2);
    quit(term);
    assert_false(term_shows(term, "49 50"));
}

TEST(short_text_that_is_cut_off_is_paged) {
    make_text();
    Term *term = view("head -3 text | twain -S");
    press(term, "$", "49 50");
    quit(term);
    term = term_start(80, 24, "tail -3 text | twain -S");
    expect_exit(term, 0);
    wait_for(term, "line 100.");
}

TEST(it_starts_where_it_is_told) {
    make_text();
    Term *term = page("+G text");
    wait_until(term, row_has(term, 22, "line 100."));
    quit(term);
    term = page("text +40");
    wait_until(term, row_has(term, 0, "line 40."));
    quit(term);
    term = page("-K '+/ne 7.\\.' text");
    wait_until(term, term_shows(term, "match 1/10") && term_shows(term, "line 70."));
    term_send(term, CTRL_C);
    expect_exit(term, 0);
    term = view("LESS='FRSXMK +G' twain <text");
    wait_until(term, row_has(term, 22, "line 100."));
    quit(term);
    term = view("LESS='+/line 70$-N' twain <text");
    wait_for(term, "70 line 70.");
    quit(term);
    term = view("diff -u /dev/null text | LESS=+G twain");
    press(term, "\"a", "mark a is set");
    assert_false(term_shows(term, "line 100."));
    quit(term);
    run("echo mine >+7");
    assert_prints("twain +7", "mine\n");
    assert_prints("twain +F +G +7", "mine\n");
}

TEST(a_log_is_followed) {
    run(": >log");
    Term *term = view_stream("twain +F log");
    run("seq -f 'line %%g.' 50 >>log");
    wait_until(term, row_has(term, 22, "line 50."));
    press_until(term, CTRL_C "g", row_has(term, 0, "line 1."));
    run("echo later >>log");
    press_until(term, "G", row_has(term, 22, "later") && term_shows(term, "following log"));
    press(term, ":save\rcopy\r", "saved 51 lines");
    quit(term);

    term = page("log");
    press_until(term, ":follow\r", row_has(term, 22, "later"));
    run("echo last >>log");
    wait_until(term, row_has(term, 22, "last"));
    term_send(term, "q");
    quit(term);
}

TEST(the_last_screen_can_stay) {
    make_text();
    run("printf 'keep-screen = true\\n' >keeping.ini");
    static const char *const commands[] = {"twain -X text", "twain --config=keeping.ini text"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        press(term, "40g", "line 62.");
        quit(term);
        assert_string_equal(term_row(term, 0), "line 40.");
        assert_string_equal(term_row(term, 22), "line 62.");
        assert_string_equal(term_row(term, 23), "");
    }
    make_repository();
    Term *term = view("git show | twain -X");
    press(term, "G", "charlie 63.");
    quit(term);
    assert_true(row_has(term, 0, output_of("git rev-parse HEAD | head -c 7")));
    term = view("LESS=FRX twain text");
    quit(term);
    assert_false(term_shows(term, "line"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_variable_is_read_as_less_reads_it),
        TERM_TEST(flags_and_the_variable_shape_text),
        TERM_TEST(the_variable_leaves_a_diff_alone),
        TERM_TEST(short_text_that_is_cut_off_is_paged),
        TERM_TEST(it_starts_where_it_is_told),
        TERM_TEST(a_log_is_followed),
        TERM_TEST(the_last_screen_can_stay),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
