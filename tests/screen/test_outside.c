/* The clipboard, the editor and the mouse. */
#include "screen/fixtures.h"

#include <stdio.h>

/* Waits for the OSC 52 sequence that carries `text`, which is a format for printf(1). */
static void expect_copied(Term *term, const char *text) {
    Buffer sequence = {0};
    assert_int_equal(
        shell(&sequence, "printf '\\033]52;c;%%s\\a' $(printf '%s' | base64 -w0)", text), 0);
    wait_until(term, was_sent(term, buffer_text(&sequence)));
    buffer_free(&sequence);
}

TEST(copying_gives_clean_code_of_one_side) {
    run("printf 'a\\n\\told\\nz\\n' >old; printf 'a\\n\\tnew é\\nz\\n' >new");
    Term *term = page("-s old new");
    press_until(term, "/^a\r" CTRL_C "vjj", term_shows(term, "selecting new lines"));
    press(term, "y", "copied 3 lines");
    expect_copied(term, "a\\n\\tnew é\\nz\\n");
    press(term, LEFT "vky", "copied 2 old lines");
    expect_copied(term, "\\told\\nz\\n");
    press(term, "Y", "copied new:2");
    expect_copied(term, "new:2");
    quit(term);
}

TEST(both_sides_are_copied_as_a_patch_has_them_in_either_layout) {
    run("printf 'a\\nold 1\\nold 2\\nz\\n' >old; printf 'a\\nnew 1\\nnew 2\\nnew 3\\nz\\n' >new");
    static const char *const layouts[] = {"-u old new", "-s old new"};
    for (size_t i = 0; i < COUNT_OF(layouts); i++) {
        Term *term = page(layouts[i]);
        press(term, "/^a\r" CTRL_C "AG", "selecting old and new lines");
        press(term, "y", "copied 7 lines");
        expect_copied(term, " a\\n-old 1\\n-old 2\\n+new 1\\n+new 2\\n+new 3\\n z\\n");
        quit(term);
    }
}

TEST(copying_reaches_tmux) {
    make_pair();
    Term *term = view_stream("tmux -S socket -f /dev/null new-session "
                             "'twain old new; tmux save-buffer copied' \\; set exit-unattached on");
    wait_for(term, "%");
    press(term, ".+y", "copied 1 line");
    quit(term);
    assert_contains(output_of("cat copied"), "line 10 edited.");
}

/* The editor lists its arguments in ~/arguments, and waits for Enter. */
static void install_editor(void) {
    write_file("../editor", SLICE("#!/bin/sh\nprintf '%s\\n' \"$@\" >~/arguments\n"
                                  "echo editing; read -r reply\n"));
    run("chmod +x ../editor");
}

static void visit_editor(Term *term, const char *keys) {
    press(term, keys, "editing");
    assert_true(term_restored(term));
    press(term, "\r", "h help");
}

TEST(the_editor_opens_at_the_line_and_comes_back) {
    make_repository();
    install_editor();
    Term *term = view("git diff | VISUAL='../editor --flag' EDITOR=false twain");
    visit_editor(term, "3.+e");
    wait_until(term, current_has(term, "bravo 40 changed"));
    assert_contains(output_of("cat ~/arguments"), "--flag\n+40\n/");
    assert_contains(output_of("cat ~/arguments"), "/work/b.txt\n");
    quit(term);
}

TEST(what_the_editor_changed_is_shown) {
    make_pair();
    write_file("../editor", SLICE("sed -i s/edited/rewritten/ \"$2\"\n"));
    Term *term = view("EDITOR='sh ../editor' twain old new");
    press(term, ".e", "line 10 rewritten");
    quit(term);
}

TEST(a_file_name_is_only_ever_a_file_name) {
    static const char *const names[] = {"$(touch ran);`touch ran` *", "--version", "+!touch ran"};
    install_editor();
    run("git init -q");
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        write_file(names[i], SLICE("text\n"));
        Term *term =
            view("git add . && EDITOR=../editor twain --paging=always -- git diff --cached");
        visit_editor(term, ".e");
        quit(term);
        assert_contains(output_of("cat ~/arguments"), "+1\n/");
        assert_contains(output_of("sed -n 2p ~/arguments"), names[i]);
        run("test ! -e ran && git rm -qrf .");
    }
}

TEST(nothing_outside_the_repository_is_opened) {
    static const char *const paths[] = {"../outer", "link", "folder/outer", "$PWD/../outer"};
    install_editor();
    run("git init -q; printf 'private\\nnew\\n' >../outer; ln -s ../outer link; ln -s .. folder");
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        run("printf -- \"--- %s\\n+++ %s\\n@@ -2 +2 @@\\n-old\\n+new\\n\" >patch", paths[i],
            paths[i]);
        Term *term = view("EDITOR=../editor twain --paging=always patch");
        press(term, ".e", "cannot edit");
        press(term, "O", "no more context");
        quit(term);
        assert_false(was_sent(term, "private"));
    }
}

TEST(a_missing_editor_gets_a_message) {
    make_pair();
    Term *term = view("EDITOR=./absent twain old new");
    press(term, ".e", "cannot run ./absent");
    quit(term);
}

enum { CLICK = 0, DRAG = 32, WHEEL_UP = 64, WHEEL_DOWN = 65 };
typedef void Reporter(Term *term, int button, TermPlace place);

static void report_sgr(Term *term, int button, TermPlace place) {
    char report[48];
    snprintf(report, sizeof report, ESC "[<%d;%d;%dM", button, place.col + 1, place.row + 1);
    term_send(term, report);
}

static void report_x10(Term *term, int button, TermPlace place) {
    term_send(term, (char[]){'\033', '[', 'M', (char)(32 + button), (char)(33 + place.col),
                             (char)(33 + place.row), '\0'});
}

static void use_the_mouse(Reporter *report) {
    make_repository();
    Term *term = page("--tree");
    wait_until(term, term_modes(term).mouse && term_shows(term, "h help"));
    report(term, WHEEL_DOWN, (TermPlace){5, 60});
    wait_until(term, row_has(term, 1, "alpha 38."));
    report(term, WHEEL_UP, (TermPlace){5, 60});
    wait_until(term, row_has(term, 3, "alpha 37.") && row_has(term, 5, "alpha 39."));
    report(term, CLICK, (TermPlace){3, 60});
    report(term, DRAG, (TermPlace){5, 60});
    press(term, "y", "copied 3 lines");
    expect_copied(term, "alpha 37.\\nalpha 38.\\nalpha 39.\\n");
    report(term, CLICK, (TermPlace){2, 60});
    wait_for(term, "alpha 27.");
    report(term, CLICK, term_find(term, "M b.txt"));
    wait_for(term, "file 2/3");
    report(term, CLICK, (TermPlace){1, 60});
    wait_for(term, "folded");
    quit(term);
}

TEST(the_mouse_scrolls_clicks_and_drags) {
    use_the_mouse(report_sgr);
}

TEST(the_older_mouse_reports_work_too) {
    use_the_mouse(report_x10);
}

TEST(the_mouse_can_be_switched_off) {
    make_pair();
    Term *term = page("--no-mouse old new");
    assert_false(term_modes(term).mouse);
    press_until(term, "M", term_modes(term).mouse);
    press_until(term, "M", !term_modes(term).mouse);
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(copying_gives_clean_code_of_one_side),
        TERM_TEST(both_sides_are_copied_as_a_patch_has_them_in_either_layout),
        TERM_TEST(copying_reaches_tmux),
        TERM_TEST(the_editor_opens_at_the_line_and_comes_back),
        TERM_TEST(what_the_editor_changed_is_shown),
        TERM_TEST(a_file_name_is_only_ever_a_file_name),
        TERM_TEST(nothing_outside_the_repository_is_opened),
        TERM_TEST(a_missing_editor_gets_a_message),
        TERM_TEST(the_mouse_scrolls_clicks_and_drags),
        TERM_TEST(the_older_mouse_reports_work_too),
        TERM_TEST(the_mouse_can_be_switched_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
