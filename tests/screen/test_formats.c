/* How the less usual kinds of change look in the viewer. */
#include "screen/fixtures.h"

TEST(the_sides_of_a_conflict_differ) {
    run("git init -q -b main; echo base >f; git add f; git commit -qm Base;"
        "git checkout -qb other; echo yonder >f; git commit -qam Other;"
        "git checkout -q main; echo hither >f; git commit -qam Main;"
        "! git -c merge.conflictStyle=diff3 merge -q other");
    Term *term = view("git diff | twain --paging=always");
    wait_for(term, ">>>>>>> other");
    assert_int_not_equal(look_of(term, "hither").bg, look_of(term, "yonder").bg);
    assert_int_not_equal(look_of(term, "hither").bg, look_of(term, "base").bg);
    assert_int_not_equal(look_of(term, "yonder").bg, look_of(term, "base").bg);
    quit(term);
}

TEST(a_graph_keeps_its_margin) {
    make_repository();
    Term *term = view("git -c core.pager=twain log -p --graph");
    wait_until(term, share_a_row(term, "|", "20 + alpha 20 edited."));
    assert_int_equal(look_of(term, "edited").bg, ADDED_WORD);
    press(term, "J", "commit 2/2");
    quit(term);
}

TEST(commits_step_in_jjs_and_hgs_logs) {
    Term *term = term_start(80, 12, "twain " CASES "jj-log-graph.diff");
    wait_for(term, "eff5c437 resolve");
    press(term, "JJ", "46bff3e9 left");
    press(term, "K", "292a851c (empty) merge");
    quit(term);
    term = term_start(80, 12, "twain " CASES "hg-log-graph.diff");
    wait_for(term, "commit 1/");
    press(term, "JJ", "commit 3/");
    press(term, "K", "commit 2/");
    quit(term);
}

TEST(a_hunks_surplus_rows_are_shown_as_changes) {
    write_file("patch", SLICE("--- a\n+++ b\n@@ -1 +1 @@\n-old\n+new\n+rm -rf ../cache\n"));
    Term *term = page("patch");
    wait_for(term, "! miscounted");
    assert_int_equal(look_of(term, "rm -rf").bg, ADDED);
    quit(term);
}

TEST(a_line_with_no_number_takes_no_note) {
    make_repository();
    Term *term = page(CASES "bare-hunk-header.diff");
    press(term, "]c", "a note needs line numbers");
    term_send(term, "\r");
    quit(term);
}

TEST(an_id_keeps_its_length_unless_a_whole_one_crowds_the_subject) {
#define ID "0123456789abcdef0123456789abcdef01234567"
#define LOG(id, subject) SLICE("commit " id "\n\n    " subject "\n")
    const struct {
        Slice log;
        const char *title;
    } cases[] = {
        {LOG("0123456789abcd", "Short"), " 0123456789abcd Short"},
        {LOG(ID, "Short"), " " ID " Short"},
        {LOG(ID, "A subject that needs much of the bar for itself"), " 0123456789ab A subject"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("log", cases[i].log);
        Term *term = page("log");
        wait_until(term, row_has(term, 0, cases[i].title));
        quit(term);
    }
}

TEST(changes_of_blanks_and_line_ends_can_be_seen) {
    write_file("old", SLICE("trailing\n=\n\tindent\n==\nending\n===\nlast\n"));
    write_file("new", SLICE("trailing \n=\n        indent\n==\nending\r\n===\nlast"));
    Term *term = view("NO_COLOR=1 twain --paging=always old new");
    wait_for(term, "+ trailing· ");
    assert_true(share_a_row(term, "- →", "indent"));
    assert_contains(term_screen(term), "+ ending^M\n");
    assert_contains(term_screen(term), "newline");
    quit(term);
}

TEST(a_file_that_is_crlf_throughout_has_no_marks) {
    make_pair();
    run("sed -i 's/$/\\r/' old new");
    Term *term = page("old new");
    wait_for(term, "+ line 10 edited.\n");
    assert_lacks(term_screen(term), "^M");
    quit(term);
}

TEST(corresponding_lines_share_a_row) {
    write_file("old", SLICE("total = price * count;\n"));
    write_file("new", SLICE("// something else\ntotal = price * amount;\n"));
    Term *term = page("-s old new");
    wait_until(term, share_a_row(term, "price * count", "price * amount"));
    assert_int_equal(look_of(term, "something").bg, ADDED);
    quit(term);
}

TEST(a_hunk_inside_a_comment_is_coloured_from_the_file) {
    run("{ echo '/*'; seq -f 'return %%g;' 40; echo '*/'; } >old.c; sed s/20/21/ old.c >new.c");
    Term *term = page("old.c new.c");
    wait_until(term, look_of(term, "return 19").fg == COMMENT);
    quit(term);
}

TEST(a_utf16_patch_is_explained) {
    make_pair();
    Term *term = term_start(80, 24, "diff -u old new | iconv -t UTF-16 | twain");
    expect_exit(term, 2);
    assert_contains(term_screen(term), "the input is UTF-16");
}

TEST(folders_name_their_binary_and_renamed_files) {
    run("mkdir old new; seq 9 | tee old/before >new/after; printf 'raw\\0' >new/image");
    Term *term = page("old new");
    wait_until(term, share_a_row(term, "before →", "after"));
    assert_true(share_a_row(term, "image", "binary"));
    assert_lacks(term_screen(term), "raw");
    quit(term);
}

TEST(decorations_can_be_plain_ascii) {
    make_repository();
    Term *term = page("--ascii --tree -s");
    press(term, ".cnote\r", "note saved");
    press(term, "}x", "1/3 viewed");
    for (const char *at = term_screen(term); *at; at++)
        assert_true((unsigned char)*at < 0x80);
    quit(term);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TERM_TEST(the_sides_of_a_conflict_differ),
        TERM_TEST(a_graph_keeps_its_margin),
        TERM_TEST(commits_step_in_jjs_and_hgs_logs),
        TERM_TEST(a_hunks_surplus_rows_are_shown_as_changes),
        TERM_TEST(a_line_with_no_number_takes_no_note),
        TERM_TEST(an_id_keeps_its_length_unless_a_whole_one_crowds_the_subject),
        TERM_TEST(changes_of_blanks_and_line_ends_can_be_seen),
        TERM_TEST(a_file_that_is_crlf_throughout_has_no_marks),
        TERM_TEST(corresponding_lines_share_a_row),
        TERM_TEST(a_hunk_inside_a_comment_is_coloured_from_the_file),
        TERM_TEST(a_utf16_patch_is_explained),
        TERM_TEST(folders_name_their_binary_and_renamed_files),
        TERM_TEST(decorations_can_be_plain_ascii),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
