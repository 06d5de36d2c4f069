/* Where the repository is, which of its files a diff means, and which of git's settings count. */
#include "screen/fixtures.h"

#include <stdlib.h>
#include <unistd.h>

#define opened() output_of("cat ~/opened")

/* `sh ~/editor NAME` records that name and its arguments in ~/opened. */
static void install_editor(void) {
    write_file("../home/editor", SLICE("echo \"$@\" >~/opening; mv ~/opening ~/opened\n"));
    setenv("EDITOR", "sh ~/editor EDITOR", 1);
}

static void open_editor(Term *term) {
    run("rm -f ~/opened");
    press_until(term, "e", holds("test -e ~/opened") && term_modes(term).alternate_screen);
}

/* same.txt is at the top and in sub/, with other lines in each, and both are changed. */
static void make_namesakes(void) {
    install_editor();
    run("git init -q && mkdir sub && seq -f 'top %%g.' 20 >same.txt &&"
        "seq -f 'below %%g.' 20 >sub/same.txt && git add . && git commit -qm First &&"
        "sed -i 's/ 10/& changed/' same.txt sub/same.txt");
}

TEST(a_relative_diff_means_the_file_in_that_folder) {
    static const char *const commands[] = {
        "cd sub && git diff --relative | twain --paging=always",
        "cd sub && git -c core.pager='twain --paging=always' diff --relative",
        "cd sub && twain --paging=always -- git -c diff.relative=true diff",
    };
    make_namesakes();
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        Term *term = view(commands[i]);
        press_for_current(term, ".+", "below 10 changed");
        open_editor(term);
        assert_contains(opened(), "/work/sub/same.txt");
        press(term, "cmine\r", "note saved");
        wait_for(term, "note: mine");
        quit(term);
        assert_string_equal(listed(), "sub/same.txt:10:1: mine\n");
        run("rm -r .git/twain");
    }
}

TEST(a_diff_from_the_top_means_the_top_file_in_any_folder) {
    make_namesakes();
    Term *term = view("cd sub && git diff ../same.txt | twain --paging=always");
    press(term, ".+cmine\r", "note saved");
    open_editor(term);
    quit(term);
    assert_contains(opened(), "/work/same.txt");
    assert_string_equal(listed(), "same.txt:10:1: mine\n");
}

TEST(a_deleted_file_is_not_its_namesake_in_this_folder) {
    make_namesakes();
    run("git rm -qf same.txt && git commit -qm Second");
    Term *term = view("cd sub && git show | twain --paging=always");
    press(term, ".e", "cannot edit");
    press(term, "cmine\r", "note saved");
    quit(term);
    assert_false(holds("test -e ~/opened"));
    assert_contains(listed(), "same.txt:1:");
    assert_lacks(listed(), "sub/");
}

TEST(another_repositorys_file_is_not_its_namesake_here) {
    make_namesakes();
    run("git init -q ../other && cd ../other && seq -f 'other %%g.' 20 >same.txt && git add . &&"
        "sed -i 's/ 10/& changed/' same.txt");
    const char *command = "git -C ../other diff | twain --paging=always";
    Term *term = view(command);
    press(term, ".+e", "not the file that the diff shows");
    press(term, "O", "no more context");
    press(term, "cmine\r", "note: mine");
    quit(term);
    assert_false(holds("test -e ~/opened"));
    term = view(command);
    wait_for(term, "note: mine");
    quit(term);
    term = page("");
    press(term, ")", "no next note");
    assert_lacks(term_screen(term), "mine");
    quit(term);
}

TEST(the_uncommitted_changes_are_those_of_every_folder) {
    make_namesakes();
    run("git config diff.relative true && git checkout -q sub");
    Term *term = view("cd sub && twain --paging=always");
    wait_for(term, "top 10 changed");
    quit(term);
}

TEST(the_context_is_the_flags_or_else_gits) {
    make_repository();
    run("git config diff.context 10");
    Term *term = view("GIT_DIFF_OPTS=-u9 twain --paging=always -U3");
    wait_for(term, "alpha 37.");
    assert_lacks(term_screen(term), "alpha 35.");
    quit(term);
    term = page("");
    wait_for(term, "alpha 30.");
    quit(term);
}

TEST(a_bare_repository_has_no_file_to_edit) {
    install_editor();
    run("git init -q && seq 20 >config && git add . && git commit -qm First &&"
        "sed -i 's/10/ten/' config && git commit -qam Second && git clone -q --bare . ../bare");
    Term *term = view("cd ../bare && git -c core.pager='twain --paging=always' show");
    press(term, ".+e", "no work tree");
    press(term, "cmine\r", "note: mine");
    quit(term);
    assert_false(holds("test -e ~/opened"));
    assert_true(holds("test -e ../bare/twain/review.db"));
    assert_contains(output_of("cd ../bare && twain --notes=quickfix"), "config:10:1: mine");
}

TEST(the_work_tree_is_where_git_says) {
    make_namesakes();
    run("mkdir ../store && mv .git ../store && git -C ../store config core.worktree \"$PWD\"");
    Term *term = view("cd ../store && git diff | twain --paging=always");
    press(term, ".+cmine\r", "note saved");
    open_editor(term);
    quit(term);
    assert_contains(opened(), "/work/same.txt");
    run("cd ../store && twain --add-note ../work/sub/same.txt:3 added");
    const char *notes = output_of("cd ../store && twain --notes=json");
    assert_contains(notes, "\"same.txt\"");
    assert_contains(notes, "\"sub/same.txt\"");
}

TEST(the_editor_is_twains_own_and_then_in_gits_order) {
    static const struct {
        const char *command, *chosen;
    } steps[] = {
        {"twain", "EDITOR"},
        {"VISUAL='sh ~/editor VISUAL' twain", "VISUAL"},
        {"git config core.editor 'sh ~/editor core'; VISUAL=false twain", "core"},
        {"GIT_EDITOR='sh ~/editor GIT_EDITOR' twain", "GIT_EDITOR"},
        {"printf '[twain]\\neditor = sh ~/editor own\\n' >~/ini;"
         "GIT_EDITOR=false twain --config ~/ini",
         "own"},
    };
    make_repository();
    install_editor();
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Term *term = view(steps[i].command);
        press_for_current(term, ".", "alpha 40");
        open_editor(term);
        quit(term);
        Slice words = slice_of(opened());
        assert_slice(slice_cut(&words, ' '), steps[i].chosen);
    }
}

TEST(a_repository_that_git_refuses_gets_gits_reason) {
    make_repository();
    run("git diff >../patch");
    Term *term = term_start(200, 24, "GIT_TEST_ASSUME_DIFFERENT_OWNER=1 twain");
    expect_exit(term, 2);
    assert_contains(term_screen(term), "dubious ownership");
    assert_contains(term_screen(term), "safe.directory");
    assert_false(was_sent(term, "sage:"));
    term = view("GIT_TEST_ASSUME_DIFFERENT_OWNER=1 twain ../patch");
    press(term, "x", "dubious ownership");
    quit(term);
    assert_false(holds("test -e .git/twain || test -e ~/.local"));
}

TEST(a_work_tree_that_lost_its_repository_gets_gits_reason) {
    run("echo 'gitdir: ../gone' >.git");
    Term *term = term_start(200, 24, "twain");
    expect_exit(term, 2);
    assert_contains(term_screen(term), "twain: git: not a git repository: ");
}

TEST(the_notes_are_as_shared_as_the_repository) {
    static const struct {
        const char *setting, *modes;
    } cases[] = {{"group", "2770\n660\n"},
                 {"all", "2775\n664\n"},
                 {"0640", "2750\n640\n"},
                 {"umask", "700\n600\n"}};
    make_repository();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        run("rm -rf .git/twain && git config core.sharedRepository %s && umask 077 &&"
            "twain --add-note a.txt:1 mine",
            cases[i].setting);
        assert_prints("stat -c %a .git/twain .git/twain/*", cases[i].modes);
    }
}

TEST(a_note_by_root_leaves_the_notes_to_the_repositorys_owner) {
    make_repository();
    if (geteuid() != 0 || !holds("chown -R 4242:4243 ."))
        skip();
    run("SUDO_UID=4242 twain --add-note a.txt:1 mine");
    assert_prints("stat -c %u:%g .git/twain .git/twain/*", "4242:4243\n4242:4243\n");
}

TEST(listing_the_notes_reads_no_file_that_a_patch_merely_named) {
    static const char *const patches[] = {
        "--- $PWD/../outer\\n+++ $PWD/../outer\\n@@ -1 +1 @@\\n-old\\n+guess\\n",
        "--- /dev/null\\n+++ $PWD/../outer\\n@@ -0,0 +1 @@\\n+guess\\n",
        "--- ../outer\\n+++ ../outer\\n@@ -1 +1 @@\\n-old\\n+guess\\n",
    };
    run("git init -q && seq 6 >../outer && echo guess >>../outer");
    for (size_t i = 0; i < COUNT_OF(patches); i++) {
        run("rm -rf .git/twain; printf -- \"%s\" >patch", patches[i]);
        Term *term = page("patch");
        press(term, "Gcmine\r", "note saved");
        quit(term);
        /* Had the file been read, the note would have followed its line to 7. */
        assert_contains(listed(), "outer:1:");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(a_relative_diff_means_the_file_in_that_folder),
        TERM_TEST(a_diff_from_the_top_means_the_top_file_in_any_folder),
        TERM_TEST(a_deleted_file_is_not_its_namesake_in_this_folder),
        TERM_TEST(another_repositorys_file_is_not_its_namesake_here),
        TERM_TEST(the_uncommitted_changes_are_those_of_every_folder),
        TERM_TEST(the_context_is_the_flags_or_else_gits),
        TERM_TEST(a_bare_repository_has_no_file_to_edit),
        TERM_TEST(the_work_tree_is_where_git_says),
        TERM_TEST(the_editor_is_twains_own_and_then_in_gits_order),
        TERM_TEST(a_repository_that_git_refuses_gets_gits_reason),
        TERM_TEST(a_work_tree_that_lost_its_repository_gets_gits_reason),
        TERM_TEST(the_notes_are_as_shared_as_the_repository),
        TERM_TEST(a_note_by_root_leaves_the_notes_to_the_repositorys_owner),
        TERM_TEST(listing_the_notes_reads_no_file_that_a_patch_merely_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
