/* Opening other commits, the list of commits, and searching by sign. */
#include "screen/history_fixture.h"

#include <stdlib.h>
#include <unistd.h>

#define BACKSPACE "\177"

static Term *view_piped(const char *command) {
    Buffer line = {0};
    buffer_printf(&line, "%s | twain --paging=always", command);
    Term *term = view(buffer_text(&line));
    buffer_free(&line);
    return term;
}

TEST(blame_goes_back_across_a_rename_and_backspace_returns) {
    make_history();
    Term *term = view_piped("git show --color");
    press_for_current(term, "/2 \\* 30\r", "2 * 30");
    wait_for(term, "match 1/1");
    char *before = strdup(term_screen(term));
    press_for_commit(term, "B", "Double", "value_30 = 2 * 30");
    wait_for(term, "Bob, 2022-02-06: Double");
    press_for_commit(term, "B", "Begin", "value_30 = 30");
    press(term, "B", "added this line, which has no earlier history");
    press_for_commit(term, BACKSPACE, "Double", "2 * 30");
    press_until(term, BACKSPACE, strcmp(term_screen(term), before) == 0);
    press(term, BACKSPACE, "there is nothing to go back to");
    free(before);
    quit(term);
}

TEST(blame_finds_the_commits_that_a_diff_does_not_name) {
    static const char *const commands[] = {
        "git diff HEAD~3 HEAD~2 -- old.c", "git diff HEAD~3 HEAD~2 --no-prefix -- old.c",
        "git -C src diff --relative HEAD~1", "git format-patch -1 --stdout"};
    make_history();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view_piped(commands[i]);
        if (i == 2) /* there twain is at the top, where the path means nothing */
            press(term, "/value_29\rB", "lacks that version of new.c");
        else
            press_for_commit(term, "/2 \\* 30\rB", "Double", "2 * 30");
        term_close(term);
    }
    Term *term = view("cd src && git diff --relative HEAD~1 | twain --paging=always");
    press_for_commit(term, "/3 \\* 30\rB", "Triple", "3 * 30");
}

TEST(an_uncommitted_line_leads_to_the_one_it_replaces) {
    make_history();
    run("sed -i '1i staged' src/new.c && git add -u && sed -i 's/3 \\* 30/4 * 30/; $a fresh' "
        "src/new.c");
    static const char *const commands[] = {"git diff | twain --paging=always",
                                           "twain --paging=always"};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        press_for_commit(term, "/4 \\* 30\rB", "Triple", "3 * 30");
        press(term, BACKSPACE "/fresh\rB", "this line is not committed yet");
        press_for_commit(term, "/value_60\rB", "Begin", "value_60");
        term_close(term);
    }
}

TEST(blame_passes_over_ignored_revisions) {
    make_history();
    run("git rev-parse HEAD~2 >ignored && git config blame.ignoreRevsFile ignored");
    Term *term = view("cd src && git show | twain --paging=always");
    press_for_commit(term, "/2 \\* 30\rB", "Begin", "value_30 = 30");
}

TEST(a_path_that_git_quotes_is_found) {
    run("git init -q && seq 50 >'é \"x\".txt' && git add . && git commit -qm Odd &&"
        "sed -i s/^40/forty/ *.txt");
    Term *term = view_piped("git diff");
    press_for_commit(term, "/^-40\rB", "Odd", "40");
}

TEST(parents_and_named_commits_open) {
    make_history();
    run("git commit -q --allow-empty -m Revert -m \"It defaced $(git rev-parse --short HEAD~2),"
        " and g$(git rev-parse --short HEAD~3) is v1-2-g$(git rev-parse --short HEAD~1).\"");
    Term *term = view_piped("git log");
    press_until(term, "P", row_has(term, 0, "Triple"));
    press_until(term, "P", row_has(term, 0, "Move"));
    press_until(term, "P", row_has(term, 0, "Double"));
    press_until(term, "P", row_has(term, 0, "Begin"));
    press(term, "P", "has no parent");
    press_until(term, "4" BACKSPACE "/defaced\r@", row_has(term, 0, "Double"));
    press_until(term, "q3@", row_has(term, 0, "Move"));
    press(term, "q+@", "this line names no commit");
    quit(term);

    term = view_piped("git reflog --color");
    press_until(term, "+2@", row_has(term, 0, "Triple"));
}

TEST(a_missing_commit_is_named) {
    make_history();
    run("git show >../shown && git clone -q --depth=1 \"file://$PWD\" ../shallow && git init -q "
        "../other");
    Term *term = view("cd ../other && twain --paging=always ../shown");
    press(term, "@", "this repository lacks commit");
    press_until(term, "/2 \\* 30\r", !term_shows(term, "lacks"));
    press(term, "B", "this repository lacks commit");
    quit(term);
    term = view("cd ../shallow && twain --paging=always ../shown");
    press(term, "P", ", the parent of ");
    quit(term);
    term = view("cd .. && twain --paging=always shown");
    press(term, "P", "no git repository");
    quit(term);
}

TEST(keys_go_on_while_git_blames) {
    make_history();
    install_git("case \"$*\" in *--porcelain*) sleep 60;; esac");
    Term *term = view("git show >shown; PATH=~/bin:$PATH twain --paging=always shown");
    press(term, "/value_29\rB", "blaming...");
    press(term, "h", "one screen down");
    press_until(term, "q", current_has(term, "value_29"));
    quit(term);
}

TEST(the_list_shows_who_when_and_how_much) {
    static const char *const commands[] = {"git log -p", "git log --stat --color", "git log",
                                           "git log --oneline --graph",
                                           "git log --graph --stat --pretty=fuller --date=iso"};
    make_history();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view_piped(commands[i]);
        press(term, "T", "4/4");
        wait_until(term, row_has(term, 2, "2022-02-06  Bob           Double") &&
                             row_has(term, 2, "+41 −41"));
        press(term, "2023 ann", "1/4");
        press_until(term, "\r@", row_has(term, 0, "Move") && term_shows(term, "rename"));
        press_until(term, "qT" UP "\r@", row_has(term, 0, "Triple") && term_shows(term, "3 * "));
        term_send(term, "q");
        quit(term);
    }
}

TEST(the_list_knows_other_systems_authors_and_dates) {
    static const char *const cases[][2] = {{"jj-log-ascii", "2026-01-05  author@exam"},
                                           {"one-change-jj-show", "2026-01-05  A U Thor"},
                                           {"p4-describe", "2026-01-05  author@ws"},
                                           {"hg-export", "2023-11-14  A U Thor"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run("cp " CASES "%s.diff log", cases[i][0]);
        Term *term = page("log");
        press(term, "T", cases[i][1]);
        press_until(term, "\r", !term_shows(term, "commit: "));
        quit(term);
    }
}

TEST(the_list_grows_with_the_input) {
    int fifo = open_fifo();
    feed(fifo, "1111111 first fix\n2222222 second\n");
    Term *term = view_stream("twain --paging=always <input");
    press(term, "Tfix", "1/2+");
    feed(fifo, "3333333 third fix (really)\n");
    wait_for(term, "2/3+");
    press(term, " (r", "1/3+");
    close(fifo);
    wait_gone(term, "1/3+");
}

TEST(logs_without_patches_have_commits_too) {
    static const char *const commands[] = {"git log --oneline --graph --stat --color",
                                           "git log --oneline --stat", "git log --stat",
                                           "git log --graph --format='%ad %h %s%n%n'"};
    make_history();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view_piped(commands[i]);
        char copied[32] = "copied ";
        strncat(copied, output_of("git rev-parse HEAD~1"), 7);
        press(term, "JJK+Y", copied);
        press(term, "JJJ", "no next commit");
        press(term, "Tbob", "1/4");
        press_until(term, "\rP", row_has(term, 0, "Begin"));
        term_close(term);
    }
}

TEST(endless_text_is_not_searched_for_a_commit) {
    Term *term = view_stream("yes | twain");
    press(term, "J", "no next commit");
}

TEST(a_leading_sign_finds_only_such_lines) {
    write_file("change", SLICE("- foo in the text\n--- a\n+++ b\n@@ -1,4 +1,4 @@\n -foo kept\n"
                               "-old foo\n+new foo\n+foo again\n-gone\n +foo kept\n"));
    Term *term = page("change");
    press(term, "/^\\+.*foo\r", "match 1/2");
    wait_until(term, current_has(term, "new foo") && look_of(term, "foo again").bg == MATCH &&
                         look_of(term, "old foo").bg != MATCH);
    press(term, "/^\\+foo\r", "match 1/1");
    press(term, "g/^-.*foo\r", "match 1/2");
    press_for_current(term, "n", "old foo");
    press(term, "g/^[+-].*(foo|gone)$\r", "match 1/3");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(blame_goes_back_across_a_rename_and_backspace_returns),
        TERM_TEST(blame_finds_the_commits_that_a_diff_does_not_name),
        TERM_TEST(an_uncommitted_line_leads_to_the_one_it_replaces),
        TERM_TEST(blame_passes_over_ignored_revisions),
        TERM_TEST(a_path_that_git_quotes_is_found),
        TERM_TEST(parents_and_named_commits_open),
        TERM_TEST(a_missing_commit_is_named),
        TERM_TEST(keys_go_on_while_git_blames),
        TERM_TEST(the_list_shows_who_when_and_how_much),
        TERM_TEST(the_list_knows_other_systems_authors_and_dates),
        TERM_TEST(the_list_grows_with_the_input),
        TERM_TEST(logs_without_patches_have_commits_too),
        TERM_TEST(endless_text_is_not_searched_for_a_commit),
        TERM_TEST(a_leading_sign_finds_only_such_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
