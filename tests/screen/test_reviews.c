/* Reviews in the viewer. */
#include "review/branch.h"

#include <signal.h>

static Term *review(const char *arguments) {
    Term *term = term_start(100, 40, "exec twain --review %s </dev/null", arguments);
    wait_for(term, "h help");
    return term;
}

TEST(x_goes_on_and_reopening_resumes) {
    make_branch();
    Term *term = review("");
    wait_for(term, "Review of topic against main");
    press_for_current(term, "}}", "b.txt");
    press_until(term, "x", term_shows(term, "1/3 viewed") && current_has(term, "c.txt"));
    quit(term);
    assert_contains(output_of("twain --reviews"), "1/3 viewed");
    term = review("");
    wait_until(term, current_has(term, "c.txt"));
    press(term, "xx", "every file is viewed");
    press_until(term, "x",
                term_shows(term, "2/3 viewed") && share_a_row(term, "c.txt", "✓") &&
                    !share_a_row(term, "a.txt", "✓"));
    quit(term);
}

TEST(a_mark_remembers_what_was_on_screen) {
    make_branch();
    Term *term = review("");
    run("echo unseen >>a.txt");
    press(term, "x", "1/3 viewed");
    press_until(term, "I", term_shows(term, "+ unseen") && !term_shows(term, "alpha 10"));
    wait_for(term, "bravo 10 edited");
    press(term, "I", "alpha 10 edited");
    press(term, ":finish-round\r", "finished round 1");
    press(term, "I", "Nothing changed since you looked");
    press(term, "2I", "there is no round 2");
    press(term, "1I", "since round 1 of 1");
    quit(term);
}

TEST(marks_hold_across_a_rebase_and_can_be_taken_back) {
    make_branch();
    run("twain --finish-round");
    move_upstream("git mv a.txt moved.txt && sed -i 1d moved.txt");
    run("git rebase -q main && git checkout -q main -- c.txt");
    Term *term = review("");
    wait_for(term, "2/2 viewed");
    wait_for(term, "Unseen, or changed since you looked: 1 file");
    press(term, "Gx", "1/2 viewed");
    press_until(term, "I",
                term_shows(term, "+ charlie 10.") && term_shows(term, "+ alpha 10 edited"));
    press(term, "gxx", "every file is viewed");
    press(term, "r", "Nothing changed");
    quit(term);
}

TEST(reopening_keeps_again_what_git_still_has) {
    make_branch();
    run("twain --finish-round && twain --close-review");
    quit(review(""));
    run("sed -i 's/40 edited/40 fixed/' a.txt && git reset -q --soft main && git commit -qam All");
    collect_garbage();
    assert_prints("twain --since-review --numstat", "1\t1\ta.txt\n");
}

TEST(by_commit_keeps_the_place) {
    make_branch();
    run("sed -i 's/alpha 55/late 55/' a.txt && git commit -qam Three");
    Term *term = review("");
    press_for_current(term, "/late 55\r", "late 55");
    press_until(term, "~", term_shows(term, "commit by commit") && current_has(term, "late 55"));
    press(term, "j", "commit 3/3");
    press(term, "x", "1/4 viewed");
    assert_contains(output_of("twain --reviews"), "0/3 viewed");
    press(term, "x", "2/4 viewed");
    quit(term);
    assert_contains(output_of("twain --reviews"), "1/3 viewed");
    term = review("");
    wait_until(term, term_shows(term, "commit 2/3") && current_has(term, "b.txt"));
    quit(term);
}

TEST(a_changed_note_stays_in_the_diff) {
    make_branch();
    run("twain --add-note a.txt:40 'fix it' && twain --add-note b.txt:10 other && twain "
        "--finish-round &&"
        "sed -i 's/40 edited/40 fixed/' a.txt");
    Term *term = review("--since-review");
    wait_until(term, is_under(term, "+ alpha 40 fixed", "note, changed: fix it"));
    wait_until(term, is_under(term, "was alpha 40 edited.", "now alpha 40 fixed."));
    press_for_current(term, ")", "alpha 40 fixed");
    press(term, "\\thanks\r", "reply: thanks");
    press(term, "R", "resolved: fix it");
    press(term, "l", "1 reply");
    term_send(term, "q");
    quit(term);
}

TEST(notes_go_on_the_review_files_and_messages) {
    make_branch();
    Term *term = review("--by-commit");
    press(term, ":approve\rgood\r", "approved: good");
    press(term, ":request-changes\r\r", "changes requested (Test");
    press(term, "/has a reason\rc", "line 3 of the message");
    press_until(term, "which?\r", is_under(term, "It has a reason.", "note: which?"));
    press(term, "}c", "note on the file");
    press_until(term, "split it\r", is_under(term, "a.txt  1 note", "split it"));
    press_for_top(term, "g)", "It has a reason");
    press_for_current(term, ")", "a.txt");
    press_for_top(term, "(", "It has a reason");
    press(term, "\\this one\r", "reply: this one");
    press_until(term, "D", !term_shows(term, "which?"));
    press(term, "U", "reply: this one");
    quit(term);
}

TEST(a_note_is_on_its_own_commit_alone) {
    make_branch();
    run("sed -i 's/10 edited/10 again/' a.txt && git commit -qam Three && echo z >>a.txt && git "
        "commit -qam Four");
    Term *term = term_start(100, 120, "twain --by-commit");
    wait_for(term, "Four");
    press(term, ".cearly\r", "note, untouched: early");
    press(term, "l", "1 note");
    press(term, "q", "Four");
    assert_true(is_under(term, "+ alpha 10 edited", "early"));
    assert_false(term_shows(term, "changed note"));
    press(term, "~", "whole change");
    assert_false(term_shows(term, "changed note"));
    quit(term);
    move_upstream("echo x >up.txt");
    run("git rebase -q main");
    term = term_start(100, 120, "git log -p main.. -- a.txt | twain --paging=always");
    wait_until(term, is_under(term, "+ alpha 10 edited", "note: early"));
    assert_false(term_shows(term, "outdated"));
    quit(term);
}

TEST(a_suggestion_is_written_applied_and_undone) {
    make_branch();
    Term *term = review("--editor \"sed -i 's/^alpha/  omega/'\"");
    press_until(term, "._", is_under(term, "┃ - alpha 10 edited.", "┃ +   omega 10 edited."));
    press(term, ":apply-suggestion\r", "applied the suggestion at a.txt:10");
    wait_for(term, "suggestion, changed");
    assert_prints("sed -n 10p a.txt", "  omega 10 edited.\n");
    press(term, "U", "undone");
    wait_for(term, "suggestion, untouched");
    run("git diff --quiet");
    press(term, "/bravo 10 e\r_", "the code was not changed");
    quit(term);
    assert_contains(output_of("twain --notes=json"), "\"suggestion\":\"  omega 10 edited.\\n\"");
}

TEST(a_patch_file_has_its_own_review) {
    make_branch();
    run("git diff main -- b.txt >../fix.diff && twain --add-note a.txt:1 branch");
    Term *term = view("twain --paging=diffs ../fix.diff");
    press(term, ".cpatch\r", "note saved");
    press(term, "I", "this is no review");
    quit(term);
    assert_prints("twain --review ../fix.diff --notes=quickfix", "b.txt:10:1: [untouched] patch\n");
    assert_lacks(output_of("twain --review --notes"), "patch");
    term = review("../fix.diff");
    wait_for(term, "untouched: patch");
    press(term, "I", "has no rounds");
    quit(term);
}

TEST(a_binary_file_is_viewed_only_until_it_changes) {
    run("mkdir old new && printf 'a\\0' >old/image && printf 'b\\0' >new/image");
    Term *term = page("old new");
    press(term, "x", "1/1 viewed");
    run("printf 'cc\\0' >new/image");
    press_until(term, "r", term_shows(term, "reloaded") && !term_shows(term, "✓"));
    quit(term);
}

TEST(a_signal_leaves_nothing_temporary) {
    make_branch();
    static const int signals[] = {SIGTERM, SIGINT, SIGKILL};
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        run("mkdir ../tmp");
        Term *term = term_start(100, 40, "TMPDIR=$PWD/../tmp exec twain --review");
        wait_for(term, "h help");
        run("! rmdir ../tmp 2>&1");
        term_signal(term, signals[i]);
        run("timeout 20 sh -c 'until rmdir ../tmp; do sleep 0.01; done' 2>&1");
        term_close(term);
    }
}

TEST(notes_on_lines_that_the_diff_leaves_out_stay_in_it) {
    make_branch();
    run("twain --add-note a.txt:10 first && twain --add-note a.txt:40 undone && twain --add-note "
        "c.txt:10 idle &&"
        "twain --review --add-note b.txt:10 back --old && twain --finish-round &&"
        "sed -i 's/40 edited/40/' a.txt && git checkout -q main b.txt");
    Term *term = review("");
    wait_until(term, is_under(term, "47 lines", "note on line 40, changed: undone"));
    wait_for(term, "now alpha 40.");
    press(term, "I", "open notes: 2 changed, 2 untouched");
    wait_until(term, is_under(term, "note on line 10, untouched: first", "> alpha 10 edited."));
    wait_until(term, is_under(term, "+ bravo 10.", "changed (restored): back"));
    press(term, "l", "c.txt:10  untouched  not in this diff");
    term_send(term, "q");
    quit(term);
}

TEST(conflicts_are_at_their_place) {
    make_branch();
    run("twain --finish-round");
    move_upstream("sed -i 's/alpha 40/alpha forty/' a.txt && git rm -q c.txt");
    run("git reset -q --soft main && sed -i 's/40 edited/forty edited/' a.txt");
    Term *term = review("--since-review");
    wait_for(term, "Conflicts with upstream: 2");
    press_for_current(term, ";", "+ alpha forty edited.");
    wait_until(term, is_under(term, "+ alpha forty edited.", "conflict with upstream at line 40"));
    wait_until(term, is_under(term, "upstream alpha forty.", "reviewed alpha 40 edited."));
    press_for_current(term, ";", "c.txt");
    wait_until(term, is_under(term, "c.txt  new file", "upstream deleted this file"));
    press(term, ";", "no next conflict");
    press_for_current(term, ":previous-conflict\r", "+ alpha forty edited.");
    quit(term);
}

TEST(the_first_screen_and_x_do_not_wait_for_the_whole_diff) {
    make_branch();
    install_git("case \"$*\" in *--submodule=short*) PATH=${PATH#*:}; git \"$@\"; exec cat "
                "\"$HOME/gate\";; esac");
    run("mkfifo ~/gate");
    Term *term = term_start(100, 20, "PATH=~/bin:$PATH exec twain --review");
    wait_for(term, "alpha 10 edited");
    press_for_current(term, "x", "b.txt");
    wait_for(term, "1/3+ viewed");
    run(": >~/gate");
    wait_for(term, "1/3 viewed");
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(x_goes_on_and_reopening_resumes),
        TERM_TEST(a_mark_remembers_what_was_on_screen),
        TERM_TEST(marks_hold_across_a_rebase_and_can_be_taken_back),
        TERM_TEST(reopening_keeps_again_what_git_still_has),
        TERM_TEST(by_commit_keeps_the_place),
        TERM_TEST(a_changed_note_stays_in_the_diff),
        TERM_TEST(notes_go_on_the_review_files_and_messages),
        TERM_TEST(a_note_is_on_its_own_commit_alone),
        TERM_TEST(a_suggestion_is_written_applied_and_undone),
        TERM_TEST(a_patch_file_has_its_own_review),
        TERM_TEST(a_binary_file_is_viewed_only_until_it_changes),
        TERM_TEST(a_signal_leaves_nothing_temporary),
        TERM_TEST(notes_on_lines_that_the_diff_leaves_out_stay_in_it),
        TERM_TEST(conflicts_are_at_their_place),
        TERM_TEST(the_first_screen_and_x_do_not_wait_for_the_whole_diff),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
