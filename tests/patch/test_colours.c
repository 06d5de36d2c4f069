/* Each producer's colours go, and the escape sequences that are in the file stay. */
#include "describe.h"

#define E "\033["
#define JJ_HUNK E "38;5;6m@@ -1,9 +1,9 @@" E "39m\n"
#define JJ_ADDED(text) JJ_HUNK E "38;5;2m+" text E "39m\n"
#define WORD(text) E "4m" text E "24m"

TEST(jj_marks_words_as_it_is_configured_to) {
    assert_rows(JJ_ADDED("a " WORD("b") " c " WORD("")), "+a b c \n");
    assert_rows(JJ_ADDED(E "24m" E "48;2;1;2;3ma" E "24m" E "49m b"), "+a b\n");
    assert_rows(JJ_HUNK E "38;5;2m+a " E "48;5;22mb" E "39m" E "49m\n", "+a b\n");
    assert_rows(JJ_ADDED(E "1m" E "4ma" E "0m" E "38;5;2m b"), "+a b\n");
    assert_rows(JJ_ADDED(E "38;5;10ma" E "38;5;2m b"), "+a b\n");
}

TEST(what_jj_found_in_the_file_stays) {
    assert_rows(JJ_ADDED("x " WORD(WORD("u")) " y"), "+x " WORD("u") " y\n");
    assert_rows(JJ_ADDED(WORD(E "39mnew")), "+" E "39mnew\n");
    assert_rows(JJ_ADDED(WORD(E "7ma" E "27m")), "+" E "7ma" E "27m\n");
    assert_rows(JJ_ADDED(E "7ma" E "27m " WORD("b")), "+" E "7ma" E "27m b\n");
    assert_rows(JJ_ADDED(E WORD("32mred") E "0m"), "+" E "32mred" E "0m\n");
    assert_rows(JJ_HUNK " " WORD("u") E "39m\n", " " WORD("u") E "39m\n");
}

#define HG_HUNK E "0;35m@@ -1,9 +1,9 @@" E "0m\n"
#define HG(text) E "0;32m" text E "0m"
#define SGR0 "\033(B" E "m"
#define XTERM(text) SGR0 E "32m" text SGR0
#define SCREEN(text) E "m\017" E "32m" text E "m\017"

TEST(hg_is_read_in_each_of_its_modes) {
    assert_rows(HG_HUNK HG("+") "\t" HG("a ") E "0;32;1;4mb" E "0m" HG(" c") HG(" d") "\n",
                "+\ta b c d\n");
    assert_rows(XTERM("@@ -1,9 +1,9 @@") "\n" XTERM("+") "\t" XTERM("a ") XTERM(E "1m" E "4mb")
                    SGR0 E "1m" E "41m " SGR0 "\n",
                "+\ta b \n");
    assert_rows(SCREEN("@@ -1,9 +1,9 @@") "\n" SCREEN("+") SCREEN("a") "\n", "+a\n");
}

TEST(what_hg_found_in_the_file_stays) {
    assert_rows(HG_HUNK HG("+a") HG("b") "\n", "+a" E "0mb\n");
    assert_rows(HG_HUNK HG("+") "\t" HG(E "31ma") HG("b") "\n", "+\t" E "31ma" E "0mb\n");
    assert_rows(HG_HUNK " " E "1ma" E "0m\n", " " E "1ma" E "0m\n");
    assert_rows(XTERM("@@ -1,9 +1,9 @@") "\n" XTERM("+") "\t" XTERM(E "1ma" E "0m") "\n",
                "+\t" E "1ma" E "0m\n");
}

#define MARK(text) E "7m" text E "27m"
#define ONE_EACH "@@ -1 +1 @@\n"
#define GIT_HUNK E "36m@@ -1 +1 @@" E "m\n"

TEST(diff_highlight_marks_exactly_what_differs) {
    assert_rows(ONE_EACH "-a " MARK("b") " c\n+a " MARK("") " c\n", "-a b c\n+a  c\n");
    assert_rows(GIT_HUNK E "31m-\t" MARK("é") " c" E "m\n" E "32m+" E "m\t" E "32m" MARK("è") " c" E
                                                                                              "m\n",
                "-\té c\n+\tè c\n");
    assert_rows(GIT_HUNK E "1;31m-a " E "m" E "1;31;48;5;52mb" E "m" E "1;31m" E "m\n" E
                           "1;32m+a " E "m" E "1;32;48;5;22mc" E "m" E "1;32m" E "m\n",
                "-a b\n+a c\n");
}

TEST(reverse_video_anywhere_else_is_the_files) {
    static const char *const changes[] = {
        "-a b\n+a " MARK("b") "\n",
        "-a " MARK("b") "\n+c " MARK("d") "\n",
        "-a " MARK("bc") "\n+a " MARK("bd") "\n",
        "-a " MARK("b") "\n+a " MARK("b") "\n",
        "-" MARK("a") "\n+" MARK("b") "\n",
    };
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        buffer_clear(&text);
        buffer_printf(&text, ONE_EACH "%s", changes[i]);
        assert_rows(buffer_text(&text), changes[i]);
    }
    buffer_free(&text);
}

TEST(a_marked_rows_partner_may_be_blocks_away) {
    Buffer text = {0};
    Buffer expected = {0};
    buffer_add_text(&text, "@@ -1,260 +1,260 @@\n");
    for (int i = 0; i < 520; i++) {
        char sign = i < 260 ? '-' : '+';
        buffer_printf(&text, i % 260 == 1 ? "%cx" MARK("%c") "\n" : "%c%c\n", sign, sign);
        buffer_printf(&expected, i % 260 == 1 ? "%cx%c\n" : "%c%c\n", sign, sign);
    }
    assert_rows(buffer_text(&text), buffer_text(&expected));
    buffer_free(&text);
    buffer_free(&expected);
}

TEST(terminfo_resets_in_text_are_colours) {
    assert_parsed(E "1ma" SGR0 "b" E "m\017c" E "m\033(Bd\n", "m 0 0 abcd\n");
    assert_parsed("a\017\033(0\n", "m 0 0 a\017\033(0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jj_marks_words_as_it_is_configured_to),
        cmocka_unit_test(what_jj_found_in_the_file_stays),
        cmocka_unit_test(hg_is_read_in_each_of_its_modes),
        cmocka_unit_test(what_hg_found_in_the_file_stays),
        cmocka_unit_test(diff_highlight_marks_exactly_what_differs),
        cmocka_unit_test(reverse_video_anywhere_else_is_the_files),
        cmocka_unit_test(a_marked_rows_partner_may_be_blocks_away),
        cmocka_unit_test(terminfo_resets_in_text_are_colours),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
