/* What twain asks the terminal, what it remembers, and that asking costs no typed key. */
#include "screen/fixtures.h"

#define ST ESC "\\"
#define ASKS_COLOUR_BACK ESC "P$qm" ST
#define ASKS_RGB ESC "P+q524742" ST
#define KEPT_COLOUR ESC "P1$r0;48:2::1:2:3m" ST
/* Stands for the shell: it shows the next line that it is given. */
#define THEN_READ "; read -r next; echo \"<$next>\""

enum {
    TRUE_ADDED_WORD = TERM_RGB | 0x236b3a,
    TRUE_LIGHT_ADDED_WORD = TERM_RGB | 0x9fe6b0,
};

static void make_short_pair(void) {
    run("echo 'a = one' >short.old; echo 'a = two' >short.new; diff -u short.old short.new >short; "
        ":");
}

static bool asked_anything(Term *term) {
    return was_sent(term, ESC "[c") || was_sent(term, ESC "]11") || was_sent(term, ESC "P");
}

TEST(printing_neither_asks_nor_reads) {
    make_short_pair();
    static const char *const commands[] = {"twain <short", "twain --paging=never short",
                                           "twain --print short", "twain --color-only <short"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = term_start(80, 24, "%s" THEN_READ, commands[i]);
        term_hold_answers(term);
        term_send(term, "git ");
        wait_for(term, "two");
        press(term, "status\r", "<git status>");
        expect_exit(term, 0);
        assert_false(asked_anything(term));
    }
}

/* The keys are in before the input starts, and it then pauses for longer than the viewer waits. */
static Term *type_behind_slow_input(const char *keys, const char *rest_of_input) {
    Term *term =
        term_start(80, 24, "read -r go; { echo early; %s; } | twain" THEN_READ, rest_of_input);
    term_send(term, keys);
    return term;
}

TEST(slow_short_input_leaves_the_next_command_to_the_shell) {
    Term *line = type_behind_slow_input("\rgit status\r", "sleep 0.5; echo late");
    Term *part = type_behind_slow_input("\rgit st", "sleep 0.5; echo late");
    wait_for(part, "late");
    press(part, "atus\r", "<git status>");
    wait_for(line, "<git status>");
    assert_false(asked_anything(line) || asked_anything(part));
}

TEST(input_that_stalls_is_shown_even_so) {
    Term *term = type_behind_slow_input("\rj", "exec sleep 600");
    wait_for(term, "early");
}

TEST(what_is_typed_after_q_is_left_for_the_shell) {
    make_pair();
    Term *term = view("twain --dark --colors=256 old new" THEN_READ);
    press(term, "]qgit status\n", "<git status>");
    expect_exit(term, 0);
}

static int answer_late(const char *before, const char *after) {
    make_pair();
    Term *term = term_start(80, 24, "twain old new" THEN_READ);
    term_set_background(term, WHITE);
    term_set_answer(term, ASKS_COLOUR_BACK, KEPT_COLOUR);
    term_hold_answers(term);
    wait_for(term, "%");
    term_send(term, before);
    term_release_answers(term);
    term_send(term, after);
    expect_exit(term, 0);
    return term_find(term, "<git status>").row;
}

TEST(late_answers_do_not_spill_into_the_shell) {
    assert_true(answer_late("q", "git status\n") >= 0);
}

static bool may_give_keys_back(void) {
    return holds("test $(id -u) = 0 || test $(cat /proc/sys/dev/tty/legacy_tiocsti || echo 1) = 1");
}

TEST(keys_that_overtake_an_answer_are_given_back) {
    if (!may_give_keys_back())
        skip();
    assert_true(answer_late("qgit st", "atus\n") >= 0);
    assert_true(answer_late("qgit status\r", "") >= 0);
}

/* Runs the viewer until it has been answered, and then the command. */
static Term *after_viewing(const char *background, const char *colour_back, const char *command) {
    make_pair();
    make_short_pair();
    Term *term = term_start(80, 24, "twain old new; %s", command);
    term_set_background(term, background);
    term_set_answer(term, ASKS_COLOUR_BACK, colour_back);
    wait_for(term, "%");
    term_send(term, "q");
    return term;
}

TEST(printing_uses_what_the_viewer_was_told) {
    static const char *const commands[] = {"twain <short", "twain --print short",
                                           "cat short | twain --color-only | cat"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = after_viewing(WHITE, "", commands[i]);
        expect_exit(term, 0);
        assert_int_equal(look_of(term, "two").bg, LIGHT_ADDED_WORD);
    }
    Term *term = after_viewing(WHITE, KEPT_COLOUR, "twain short");
    expect_exit(term, 0);
    assert_int_equal(look_of(term, "two").bg, TRUE_LIGHT_ADDED_WORD);
    term = after_viewing(WHITE, KEPT_COLOUR, "twain --dark --colors=256 short");
    expect_exit(term, 0);
    assert_int_equal(look_of(term, "two").bg, ADDED_WORD);
}

TEST(the_next_terminal_on_the_device_inherits_nothing) {
    Term *term = after_viewing(WHITE, KEPT_COLOUR, ":");
    expect_exit(term, 0);
    term_close(term);
    assert_true(holds("grep -q 'light 24bit' ~/.cache/twain/*"));
    term = term_start(80, 24,
                      "cp ~/.cache/twain/* ../record && cp ../record ~/.cache/twain/terminal-"
                      "$((0x$(stat -Lc '%%t * 256 + 0x%%T' $(tty)))) && twain short");
    expect_exit(term, 0);
    assert_int_equal(look_of(term, "two").bg, ADDED_WORD);
}

TEST(the_viewer_starts_from_memory_and_notices_a_change) {
    Term *term =
        after_viewing(WHITE, KEPT_COLOUR, "echo between; read -r go; twain old new; twain short");
    wait_for(term, "between");
    size_t seen = term_raw(term).len;
    term_set_background(term, "rgb:00/00/00");
    term_hold_answers(term);
    press(term, "\r", "%");
    assert_int_equal(look_of(term, "edited").bg, TRUE_LIGHT_ADDED_WORD);
    assert_lacks(term_raw(term).ptr + seen, ESC "P");
    term_release_answers(term);
    wait_until(term, look_of(term, "edited").bg == TRUE_ADDED_WORD);
    quit(term);
    assert_int_equal(look_of(term, "two").bg, TRUE_ADDED_WORD);
}

TEST(a_terminal_that_stops_answering_is_forgotten) {
    Term *term = after_viewing(WHITE, "", "echo between; read -r go; twain old new; twain short");
    wait_for(term, "between");
    term_set_background(term, NULL);
    press(term, "\r", "%");
    quit(term);
    assert_int_equal(look_of(term, "two").bg, ADDED_WORD);
}

TEST(a_cache_that_cannot_be_written_changes_nothing) {
    run("touch ~/.cache");
    Term *term = after_viewing(WHITE, "", "twain short");
    expect_exit(term, 0);
    assert_int_equal(look_of(term, "two").bg, ADDED_WORD);
    assert_lacks(term_screen(term), "twain:");
}

/* The key follows the answers, so its effect shows that they have been read. */
static int tint_after(const char *question, const char *answer) {
    Term *term = term_start(80, 24, "twain --mechanical=plain old new");
    term_set_answer(term, question, answer);
    wait_for(term, "%");
    press(term, "2]", "hunk 2/30");
    int tint = look_of(term, "edited").bg;
    quit(term);
    return tint;
}

TEST(either_question_can_show_true_colour) {
    make_pair();
    assert_int_equal(tint_after(ASKS_COLOUR_BACK, KEPT_COLOUR), TRUE_ADDED_WORD);
    assert_int_equal(tint_after(ASKS_COLOUR_BACK, ESC "P1$r0;48;2;1;2;3m" ST), TRUE_ADDED_WORD);
    assert_int_equal(tint_after(ESC "P+q5463" ST, ESC "P1+r5463" ST), TRUE_ADDED_WORD);
    assert_int_equal(tint_after(ASKS_RGB, ESC "P1+r524742=38" ST), TRUE_ADDED_WORD);
    assert_int_equal(tint_after(ASKS_COLOUR_BACK, ESC "P1$r0;48;5;16m" ST), ADDED_WORD);
    assert_int_equal(tint_after(ASKS_COLOUR_BACK, ESC "P0$r" ST), ADDED_WORD);
    assert_int_equal(tint_after(ASKS_RGB, ESC "P0+r524742" ST), ADDED_WORD);
    assert_int_equal(tint_after(ASKS_RGB, ESC "P1+r524742=2D31" ST), ADDED_WORD);
}

TEST(depth_is_not_asked_where_it_is_settled) {
    static const char *const commands[] = {"COLORTERM=truecolor twain", "twain --colors=256",
                                           "NO_COLOR=1 twain", "TERM=linux twain",
                                           "TERM=screen-256color twain"};
    make_pair();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = term_start(80, 24, "%s old new", commands[i]);
        wait_for(term, "%");
        quit(term);
        assert_false(was_sent(term, ESC "P"));
    }
}

TEST(a_terminal_that_prints_the_question_is_left_clean) {
    run("seq 99 | sed 's/.*//' >blank");
    Term *term = term_start(20, 24, "echo before; twain blank; echo after");
    term_print_strings(term);
    wait_for(term, "%");
    assert_true(was_sent(term, ASKS_COLOUR_BACK));
    assert_true(slice_span(slice_of(term_screen(term)), "\n") == 23);
    assert_int_equal(term_cell(term, (TermPlace){0, 0}).bg, TERM_DEFAULT);
    quit(term);
    assert_slice(slice_trim(slice_of(term_screen(term))), "before\nafter");
    assert_string_equal(term_scrollback(term), "");
}

static size_t times_sent(Term *term, const char *bytes) {
    size_t count = 0;
    for (const char *at = term_raw(term).ptr; (at = strstr(at, bytes)); at++)
        count++;
    return count;
}

/* Keys that come together share a frame. A copy is sent at once, so it shows that a key was
 * handled, and the viewer then sleeps only when it has drawn what it means to. */
static size_t bytes_for_pages(Term *term, size_t pages) {
    size_t before = term_raw(term).len;
    for (size_t copies = times_sent(term, ESC "]52"); pages > 0; pages--, copies++)
        press_until(term, " Y",
                    times_sent(term, ESC "]52") > copies &&
                        holds("grep -q ') S ' /proc/$(cat pid)/stat"));
    return term_raw(term).len - before;
}

TEST(frames_wait_for_a_slow_terminal) {
    enum { PAGES = 20 };
    run("seq 2000 | while read -r n; do echo $n $((n * n * 7919)) $((n * n * n * 104729)); done "
        ">new; diff -u /dev/null new >added; :");
    Term *term = view("echo $$ >pid; SSH_CONNECTION=slow exec twain added");
    size_t answered = bytes_for_pages(term, PAGES);
    term_hold_answers(term);
    assert_in_range(bytes_for_pages(term, PAGES), 1, answered / 3);
    term_send(term, "G");
    term_release_answers(term);
    wait_for(term, "2000 31676000000");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(printing_neither_asks_nor_reads),
        TERM_TEST(slow_short_input_leaves_the_next_command_to_the_shell),
        TERM_TEST(input_that_stalls_is_shown_even_so),
        TERM_TEST(what_is_typed_after_q_is_left_for_the_shell),
        TERM_TEST(late_answers_do_not_spill_into_the_shell),
        TERM_TEST(keys_that_overtake_an_answer_are_given_back),
        TERM_TEST(printing_uses_what_the_viewer_was_told),
        TERM_TEST(the_next_terminal_on_the_device_inherits_nothing),
        TERM_TEST(the_viewer_starts_from_memory_and_notices_a_change),
        TERM_TEST(a_terminal_that_stops_answering_is_forgotten),
        TERM_TEST(a_cache_that_cannot_be_written_changes_nothing),
        TERM_TEST(either_question_can_show_true_colour),
        TERM_TEST(depth_is_not_asked_where_it_is_settled),
        TERM_TEST(a_terminal_that_prints_the_question_is_left_clean),
        TERM_TEST(frames_wait_for_a_slow_terminal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
