/* What real producers write, with their own counts as the oracle. */
#include "support/terminal.h"

static void assert_same_output(const char *ours, const char *theirs) {
    Buffer got = {0};
    Buffer expected = {0};
    assert_int_equal(shell(&got, "%s", ours), 0);
    assert_int_equal(shell(&expected, "%s", theirs), 0);
    assert_true(expected.len > 0);
    if (!slice_equal(buffer_slice(&got), buffer_slice(&expected)))
        print_error("%s\n", ours);
    assert_slice(buffer_slice(&got), buffer_text(&expected));
    buffer_free(&got);
    buffer_free(&expected);
}

TEST(each_case_has_its_counts_however_it_was_saved) {
    static const char *const savers[] = {"cat",
                                         "sed 's/$/\\r/'",
                                         "sed '1s/^/\\xEF\\xBB\\xBF/'",
                                         "sed 's/[ \\t]*$//'",
                                         "sed 's/\\r\\?$/   &/'",
                                         "sed '1s/^/Hello,\\n\\n* see below\\n\\n/'"};
    Buffer command = {0};
    for (size_t i = 0; i < COUNT_OF(savers); i++) {
        buffer_clear(&command);
        buffer_printf(&command,
                      "for f in " CASES "*.diff; do LC_ALL=C %s $f | twain --numstat; done",
                      savers[i]);
        assert_same_output(buffer_text(&command),
                           "for f in " CASES "*.diff; do echo ${f%.diff}.expect; done | xargs cat");
    }
    buffer_free(&command);
}

TEST(json_and_color_only_keep_every_line) {
#define UNENCODED "for f in $(grep -L quoted-printable " CASES "*.diff); do "
    assert_same_output(UNENCODED "twain --json $f | wc -l; done", UNENCODED "grep -ac '' $f; done");
    run("mkdir out && for f in " CASES "*.diff; do twain --color-only $f >out/${f##*/}; done");
    assert_same_output("for f in out/*.diff; do wc -l <$f; done", "grep -ach '' " CASES "*.diff");
/* The files with BOLD in them have an escape sequence in their content. */
#define HARMLESS "for f in $(grep -L BOLD " CASES "*.diff | grep -v -e escape -e cr-alone); do "
#define STRIP "LC_ALL=C sed -e 's/\\x1b\\[[0-9;]*[mK]//g; s/\\x1b(B//g' -e '$a\\'; done"
    assert_same_output(HARMLESS "<out/${f##*/} " STRIP, HARMLESS "<$f " STRIP);
}

static void assert_printed(const char *name, const char *text, bool is_shown) {
    Buffer out = {0};
    assert_int_equal(shell(&out, "NO_COLOR=1 twain --print --width 100 " CASES "%s.diff", name), 0);
    if (is_shown)
        assert_contains(buffer_text(&out), text);
    else
        assert_lacks(buffer_text(&out), text);
    buffer_free(&out);
}

TEST(every_producers_colours_give_the_same_rows) {
#define EACH_PRODUCER "for f in " CASES "one-change-*.diff; do NO_COLOR=1 twain --print "
/* The rows without any margin. jj has a stand-in of its own for an escape. */
#define ROWS " | sed -n 's/␛/^[/; /def total/,/BOLD/s/^[^0-9]*//p'; done"
    assert_same_output(EACH_PRODUCER "$f" ROWS, EACH_PRODUCER CASES "one-change-plain.diff" ROWS);
    assert_printed("gh-pr-patch", "^[", false);
    assert_printed("one-change-plain", "BOLD = \"^[[1m\"", true);
}

TEST(a_damaged_hunk_is_printed_in_its_roles_with_a_notice) {
    assert_printed("count-too-small",
                   "15 +     raise Failed(url)\n 14 16   # end\n ! miscounted: this hunk has more",
                   true);
    assert_printed("count-too-small", "app/retry.py  wrong counts", true);
    assert_printed("count-too-big", "3 + b = 3\n ! truncated or miscounted: this hunk has fewer",
                   true);
    assert_printed("bare-hunk-header", "  +     pool.drain()\n", true);
    assert_printed("bare-hunk-header", "timeout=5)\n ! no counts", true);
    assert_printed("bare-hunk-header", "def close():", true);
}

TEST(rows_line_up_behind_any_margin) {
    assert_printed("one-change-hg-graph-screen", "\n    4 4\n    5 5\n    6 6", true);
    assert_same_output("NO_COLOR=1 twain --print --width 60 " CASES
                       "jj-log-graph.diff | grep c.txt | "
                       "while IFS= read -r row; do echo \"$row\" | wc -L; done | uniq",
                       "echo 59");
}

TEST(a_records_prefix_counts_characters) {
    assert_same_output("twain --json " CASES
                       "jj-log-graph.diff | grep -m1 teal | grep -o '.prefix.*'",
                       "echo '\"prefix\":4}'");
}

TEST(no_valid_case_gets_a_notice) {
    assert_same_output("cd " CASES "; for f in *.diff; do NO_COLOR=1 twain --print $f | "
                       "grep -qE 'truncated|miscounted|(no|wrong) counts' && echo $f; done; true",
                       "cd " CASES "; ls bare-*.diff count-*.diff truncated-*.diff");
}

TEST(a_mail_is_decoded_except_where_lines_must_stay) {
    assert_printed("quoted-printable-mail", "3 + name = \"café\"\n", true);
    assert_printed("quoted-printable-mail", "rename", false);
    assert_same_output(
        "cd " CASES
        "; cat quoted-printable-mail.diff gh-pr-patch.diff | sed 's/.$/&  /' | twain --numstat",
        "cd " CASES "; cat quoted-printable-mail.expect gh-pr-patch.expect");
    assert_same_output("twain --json " CASES "quoted-printable-mail.diff | grep -o '+name.*é'",
                       "printf '%s\\n' '+name = \\\"café'");
}

/* Branches, merges with conflicts, an octopus, and every kind of file change. */
static void make_history(void) {
    run("exec 2>&1; set -e; git init -q -b main .; seq 40 >n; printf 'a\\0b' >bin; "
        "echo x >'s p'; echo y >é; "
        "printf '\\tone two\\n- item\\n' >w; git add .; git commit -qm '* Start'; "
        "for b in 1 2 3 4; do git checkout -qb b$b main; sed -i \"${b}0s/$/ $b /\" n; "
        "echo \"-- $b\" >f$b; git add .; "
        "git commit -qm \"| b$b\n\n* a point\n  diff --git a/q b/q\"; done; git "
        "checkout -q main; "
        "printf 'c\\0' >bin; chmod +x 's p'; ln -sf n é; : >empty; printf '\\tone "
        "2\\r\\n- item' >w; git add .; "
        "git commit -qm Kinds; git merge -q b1 b2 b3 -m Octopus --no-commit; echo evil "
        ">>n; git commit -qam Octopus; "
        "sed -i '40s/$/ main/' n; git commit -qam Clash; git merge b4 || true; git "
        "diff >../conflict; "
        "seq 41 >n; git commit -qam Resolve; git rm -q empty bin; git commit -qm Drop");
}

TEST(numstat_equals_gits_in_every_log_format) {
    static const char *const flags[] = {
        "",
        "--color",
        "--stat",
        "--graph",
        "--graph --color --stat --summary",
        "--graph --oneline",
        "--graph --format=%s",
        "--graph --format=",
        "--graph --format='  %an'",
        "--graph --all --date-order --color --decorate",
        "--oneline --raw",
        "--format=",
        "--format=email",
        "--format=raw",
        "--format=fuller --numstat",
        "--binary",
        "--graph --binary",
        "--no-prefix",
        "--src-prefix=x/y/ --dst-prefix=z/",
        "-U0",
        "-W",
        "--color --color-moved=zebra --ws-error-highlight=all",
        "--graph --left-right --boundary",
    };
    make_history();
    run("git -c core.quotePath=off log --numstat -m --no-renames --format= | sort >../counts");
    Buffer ours = {0};
    for (size_t i = 0; i < COUNT_OF(flags); i++) {
        buffer_clear(&ours);
        buffer_printf(&ours, "git log -p -m --no-renames %s | twain --numstat | sort", flags[i]);
        assert_same_output(buffer_text(&ours), "cat ../counts");
    }
    buffer_free(&ours);
}

TEST(merges_are_whole_and_numbered_as_the_result_is) {
    make_history();
    Buffer out = {0};
    assert_int_equal(
        shell(
            &out,
            "(git log --cc --graph --color; git log -c; git log --remerge-diff; cat ../conflict) | "
            "NO_COLOR=1 twain --print"),
        0);
    assert_lacks(buffer_text(&out), "truncated");
    assert_lacks(buffer_text(&out), "@@");
    assert_contains(buffer_text(&out), "41 ++++ evil");
    assert_contains(buffer_text(&out), "CONFLICT (content)");
    assert_same_output("git show -c -U99 HEAD~ -- n | twain --json | grep -v '\"new\":0' | "
                       "sed 's/.*\"text\":\"..\\(.*\\)\",\"old.*\"new\":\\([0-9]*\\).*/\\2:\\1/'",
                       "git show HEAD~:n | grep -n ''");
    buffer_free(&out);
}

TEST(colours_change_no_record) {
    make_history();
    assert_same_output("git -c core.whitespace=tab-in-indent log -p -m --color --color-moved "
                       "--ws-error-highlight=all | twain --json",
                       "git log -p -m | twain --json");
}

TEST(a_name_may_really_end_with_a_blank) {
    run("git init -q && seq 9 >'old ' && echo >'mode ' && git add . && git commit -qm One &&"
        "git mv 'old ' 'new  ' && chmod +x 'mode ' && echo x >'added ' && git add .");
    assert_prints("git diff --cached | twain --numstat",
                  "1\t0\tadded \n0\t0\tmode \n0\t0\tnew  \n");
}

TEST(word_diffs_are_text) {
    make_history();
    Buffer out = {0};
    shell(&out, "for how in plain color porcelain; do git log -p --word-diff=$how -- w n | twain "
                "--json; done");
    assert_contains(buffer_text(&out), "{+2+}");
    assert_lacks(buffer_text(&out), "\"kind\":\"context\"");
    buffer_free(&out);
}

TEST(other_indicators_get_no_notice) {
    make_history();
    Buffer out = {0};
    shell(&out,
          "for how in context=. new=* old=! new=N; do for flag in --graph --color; do git log "
          "-p $flag \"--output-indicator-$how\" | NO_COLOR=1 twain --print; done; done");
    assert_contains(buffer_text(&out), "N10 1");
    assert_lacks(buffer_text(&out), "counts");
    buffer_free(&out);
}

TEST(hg_svn_and_diff_are_read) {
#define EDIT "echo three >>'a b'; printf 'y\\0' >bin; "
#define START "echo one >'a b'; printf 'x\\0' >bin; "
    const char *counts = "printf '1\\t0\\ta b\\n-\\t-\\tbin\\n'";
    run("hg init h && cd h && " START "hg -q commit -A -u t -m m && " EDIT);
    assert_same_output("cd h; hg diff | twain --numstat", counts);
    assert_same_output("cd h; hg diff --git --color=always | twain --numstat", counts);
    run("svnadmin create r && svn -q co file://$PWD/r s && cd s && " START
        "svn -q add * && svn -q ci -m m && " EDIT);
    assert_same_output("cd s; svn diff | twain --numstat", counts);
    assert_same_output("mkdir o n; echo a >o/gone; echo b >n/new; TZ=America/Lima diff -ruN "
                       "--color=always o n | twain --numstat",
                       "printf '0\\t1\\to/gone\\n1\\t0\\tn/new\\n'");
}

TEST(git_add_patch_accepts_the_filter) {
    make_history();
    Term *term = term_start(80, 40,
                            "sed -i '2s/$/ first\\r/; 30s/$/ second/' n; "
                            "git -c interactive.diffFilter='twain --color-only' add -p");
    wait_for(term, "(1/2)");
    assert_int_equal(term_cell(term, term_find(term, "+2 first")).bg, 22);
    term_send(term, "y\rn\r");
    assert_int_equal(term_wait_exit(term), 0);
    assert_same_output("git diff --cached | twain --numstat", "printf '1\\t1\\tn\\n'");
}

TEST(hg_pages_through_it) {
    Term *term =
        term_start(80, 10, "hg init; seq 100 >n; hg add -q; hg --config pager.pager=twain diff");
    wait_for(term, "file 1/1");
    wait_for(term, "1 + 1");
    term_send(term, "q");
    assert_int_equal(term_wait_exit(term), 0);
}

TEST(git_difftool_works_by_file_and_by_folder) {
    make_history();
    run("echo more >>n; git mv f1 moved; echo new >added; git add added");
    assert_same_output(
        "git -c difftool.twain.cmd='twain --numstat $LOCAL $REMOTE' difftool -dt twain HEAD",
        "printf '1\\t0\\tadded\\n0\\t0\\tmoved\\n1\\t0\\tn\\n'");
    assert_same_output("git -c difftool.twain.cmd='twain --numstat -L \"$MERGED\" -L \"$MERGED\" "
                       "\"$LOCAL\" \"$REMOTE\"' difftool -yt twain -- n",
                       "printf '1\\t0\\tn\\n'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(each_case_has_its_counts_however_it_was_saved),
        SCRATCH_TEST(json_and_color_only_keep_every_line),
        SCRATCH_TEST(a_damaged_hunk_is_printed_in_its_roles_with_a_notice),
        SCRATCH_TEST(rows_line_up_behind_any_margin),
        SCRATCH_TEST(a_records_prefix_counts_characters),
        SCRATCH_TEST(no_valid_case_gets_a_notice),
        SCRATCH_TEST(a_mail_is_decoded_except_where_lines_must_stay),
        SCRATCH_TEST(every_producers_colours_give_the_same_rows),
        SCRATCH_TEST(numstat_equals_gits_in_every_log_format),
        SCRATCH_TEST(merges_are_whole_and_numbered_as_the_result_is),
        SCRATCH_TEST(colours_change_no_record),
        SCRATCH_TEST(a_name_may_really_end_with_a_blank),
        SCRATCH_TEST(word_diffs_are_text),
        SCRATCH_TEST(other_indicators_get_no_notice),
        SCRATCH_TEST(hg_svn_and_diff_are_read),
        TERM_TEST(git_add_patch_accepts_the_filter),
        TERM_TEST(hg_pages_through_it),
        SCRATCH_TEST(git_difftool_works_by_file_and_by_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
