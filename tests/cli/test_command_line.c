/* The program when its output is no terminal. */
#include "support/support.h"

#include "base/limits.h"

#define CHANGE "--- a.c\\n+++ a.c\\n@@ -1,2 +1,2 @@\\n int x;\\n-foo(a, 1)\\n+foo(b, 2)\\n"

static void assert_runs(const char *command, int status, const char *expected) {
    Buffer out = {0};
    int got = shell(&out, "exec 2>&1; %s", command);
    assert_slice(buffer_slice(&out), expected);
    assert_int_equal(got, status);
    buffer_free(&out);
}

TEST(input_passes_through_unchanged) {
    assert_runs("printf 'a\\033[31m\\r\\n\\377' | twain", 0, "a\033[31m\r\n\377");
    assert_runs("printf x >p; twain p", 0, "x");
    assert_runs("twain -- sh -c 'echo -u; exit 3'", 3, "-u\n");
}

TEST(comparing_has_diffs_statuses) {
    assert_runs("printf 'a\\nb\\n' >o; printf 'a\\nc\\n' >n; twain -U0 o n", 1,
                "--- o\n+++ n\n@@ -2 +2 @@ a\n-b\n+c\n");
    assert_runs("twain o n >p; patch -s o p; twain o n", 0, "");
    assert_runs("echo 'a ' | twain -L x -L y -w - /dev/fd/3 3<<E\n a\nE", 0, "");
    assert_runs("bash -c 'twain -L x -L y <(echo a) <(echo b)'", 1,
                "--- x\n+++ y\n@@ -1 +1 @@\n-a\n+b\n");
    assert_runs("printf '\\0' >bin; twain o bin", 1, "Binary files o and bin differ\n");
    assert_runs("twain o missing", 2, "twain: missing: No such file or directory\n");
}

TEST(a_mistake_gets_one_line_and_status_2) {
    assert_runs("twain --bogus", 2, "twain: unknown option --bogus; see twain --help\n");
    assert_runs("twain -sz", 2, "twain: unknown option -z; see twain --help\n");
    assert_runs("twain -U", 2, "twain: -U needs a value; see twain --help\n");
    assert_runs("twain --paging=x", 2, "twain: paging takes auto|always|never|diffs, not 'x'\n");
    assert_runs("twain --width 0", 2, "twain: width takes a number from 1 to 10000, not '0'\n");
    assert_runs("twain --theme=x", 2,
                "twain: unknown theme 'x'; there are dark, light and colorblind\n");
    assert_runs("twain --json --print", 2,
                "twain: choose one kind of output or note command at a time\n");
    assert_runs("twain \"$(printf 'a\\033b')\"", 2, "twain: a^[b: No such file or directory\n");
    assert_runs("twain .", 2, "twain: . is a folder; give two folders to compare them\n");
    assert_runs("twain -- no-such-program", 2,
                "twain: cannot run no-such-program: No such file or directory\n");
    assert_runs("echo x | twain --print >/dev/full", 2,
                "twain: cannot write the output: No space left on device\n");
    assert_runs("printf -- '" CHANGE "' | iconv -t UTF-16 | twain --numstat", 2,
                "twain: the input is UTF-16, as PowerShell saves it; convert it with: iconv -f "
                "UTF-16 -t UTF-8\n");
}

TEST(json_has_pairs_and_code_point_offsets) {
    assert_runs(
        "printf '@@ -1,2 +1 @@\\n-é↑ x\\n-gone\\n+é↓ x\\n' | twain --json --highlight=middle", 0,
        "{\"kind\":\"hunk\",\"text\":\"@@ -1,2 +1 "
        "@@\",\"old\":0,\"new\":0,\"pair\":null,\"changed\":null}\n"
        "{\"kind\":\"del\",\"text\":\"-é↑ x\",\"old\":1,\"new\":0,\"pair\":3,\"changed\":[[1,2]]}\n"
        "{\"kind\":\"del\",\"text\":\"-gone\",\"old\":2,\"new\":0,\"pair\":null,\"changed\":null}\n"
        "{\"kind\":\"add\",\"text\":\"+é↓ "
        "x\",\"old\":0,\"new\":1,\"pair\":1,\"changed\":[[1,2]]}\n");
    assert_runs("printf '@@ -1 +1 @@\\n-aa\\n+aaa\\n' | twain --json --highlight=middle | sed "
                "'s/.*changed\"://'",
                0, "null}\n[]}\n[[2,3]]}\n");
}

TEST(print_draws_both_layouts) {
    assert_runs(
        "printf -- '" CHANGE "' | NO_COLOR=1 twain --print --width 30", 0,
        " a.c                    +1 −1\n 1 1   int x;\n 2   - foo(a, 1)\n   2 + foo(b, 2)\n");
    assert_runs("printf -- '" CHANGE "' | NO_COLOR=1 twain --print -s --ascii --width 27", 0,
                " a.c                 +1 -1\n 1   int x;  | 1   int x;\n"
                " 2 - foo(a,  | 2 + foo(b,\n   \\ 1)      |   \\ 2)\n");
}

TEST(a_patch_that_is_cut_short_says_so) {
    assert_runs("for lines in 2 3 4 5 6 7; do printf 'diff --git a/a.c b/a.c\\n" CHANGE
                "' | head -$lines | "
                "twain --print | grep -c truncated; done | tr -d '\\n'",
                0, "111110");
}

TEST(print_streams_and_ends_quietly) {
    assert_runs("mkfifo go; (printf -- '" CHANGE
                "'; cat go) | NO_COLOR=1 twain --print | (grep -m1 -o 'foo(b'; : >go)",
                0, "foo(b\n");
    assert_runs("(yes | twain --print; echo $? >status) | head -1; cat status", 0, "y\n0\n");
}

/* The code moves from the first file to the second, which comes after the pause. */
TEST(a_pause_in_the_input_changes_nothing_that_is_printed) {
    assert_runs(
        "seq -f 'a line that is going to move, %g' 200 >code;"
        "diff -u -L one -L one code /dev/null >first; diff -u -L two -L two /dev/null code >second;"
        "cat first second | twain --print >steady; grep -c 'moved to' steady;"
        "{ cat first; sleep 0.5; cat second; } | twain --print | cmp - steady &"
        "{ cat first; sleep 2.2; cat second; } | twain --print >file; wait; cmp file steady",
        0, "1\n");
}

TEST(print_is_the_same_for_input_that_is_spilled) {
    assert_runs("(echo '@@ -1,3 +1,3 @@'; printf -- -; head -c 40000000 /dev/zero | tr '\\0' x; "
                "printf '\\n+y\\n a\\n b\\n') | "
                "NO_COLOR=1 twain --print -u --width 10000 | tr -s x | uniq | tail -4",
                0, "     ↪ x\n   1 + y\n 2 2   a\n 3 3   b\n");
}

TEST(no_name_or_message_drives_the_terminal) {
    assert_runs("printf 'commit 0123456\\n\\n    \\033[8mhid\\033]0;t\\a\\n\\ndiff --git "
                "\"a/\\\\033c\" \"b/\\\\033c\"\\n' >p; "
                "NO_COLOR=1 twain --print p; twain --numstat p",
                0, "commit 0123456\n\n    ^[[8mhid^[]0;t^G\n\n ^[c\n0\t0\t\"\\033c\"\n");
}

TEST(text_keeps_its_own_colours_and_nothing_else) {
    assert_runs("printf '\\033[1;32mok\\033[m\\033[K _\\bu \\033[2J\\n' | twain --print --dark", 0,
                "\033[1;32mok\033[0m \033[4mu\033[0;1;38;5;213m ^[\033[0m[2J\n");
}

TEST(text_that_only_looks_like_a_graph_wraps_as_text) {
    assert_runs("printf '* main one two\\n  other\\n' | twain --print --width 11", 0,
                "* main one\ntwo\n  other\n");
}

TEST(a_merge_past_the_limit_is_shown_as_text) {
    Buffer text = {0};
    buffer_add_repeat(&text, '@', LIMIT_PARENTS + 2);
    for (int i = 0; i <= LIMIT_PARENTS; i++)
        buffer_add_text(&text, " -1");
    buffer_add_text(&text, " +1 @@@\n");
    write_file("p", buffer_slice(&text));
    assert_runs("twain --numstat p", 2,
                "twain: a merge with more than the limit of 255 parents is shown as text\n");
    buffer_free(&text);
}

TEST(flags_win_over_the_file_and_its_mistakes_stop_nothing) {
    assert_runs("mkdir -p ~/.config/twain; cd ~/.config/twain; "
                "printf '\\357\\273\\277[twain]\\r\\n  tabs = 2\\r\\nwrap = maybe\\r\\nwidth = "
                "20\\r\\n' >config.ini; "
                "printf 'a\\tb\\n' | twain --print 2>err; printf 'a\\tb\\n' | twain --print --tabs "
                "4 2>err; sed 's|/.*/||' err",
                0, "a b\na   b\ntwain: config.ini:3: wrap takes true|false, not 'maybe'\n");
    assert_runs("printf '[colors]\\nadded = on #010203\\n[keys]\\ndown = Hyper-x\\n' >c; printf "
                "'@@ -0,0 +1 @@\\n+a\\n' | "
                "twain --config c --color-only --colors=24bit | grep -c '48;2;1;2;3'",
                0, "twain: c:4: unknown key 'Hyper-x'\n1\n");
}

TEST(every_theme_loads_at_every_depth) {
    assert_runs("for t in dark light colorblind-dark colorblind-light; do for c in 24bit 256 16; "
                "do printf -- '" CHANGE
                "' | twain --print --theme $t --colors $c | cksum; done; done | sort -u | wc -l",
                0, "10\n");
}

TEST(notes_are_added_listed_resolved_and_deleted) {
    assert_runs("git init -q .; echo 'one twö three' >f; twain --add-note f:1:5-7 '- why?'; sed -i "
                "'1s/^/zero\\n/' f; "
                "twain --notes=quickfix; twain --resolve-note 1; twain --notes=json | grep -o "
                "'state.*why.'; "
                "twain --delete-note 1; twain --notes=json",
                0, "1\nf:2:5: - why?\nstate\":\"resolved\",\"quote\":\"twö\",\"text\":\"- why?\n");
}

TEST(threads_print_what_one_thread_would) {
    assert_runs(
        "cat " SOURCE_ROOT
        "/assets/sample.diff >p; twain --print -s p >one; for i in 1 2 3 4 5 6 7 8 9; do "
        "cat p p >q; mv q p; cat one one >q; mv q one; done; twain --print -s p | cmp - one",
        0, "");
}

TEST(a_reader_that_stops_early_is_not_told_that_files_are_the_same) {
    assert_runs("seq 100000 >n; (twain /dev/null n; echo $? >status) | head -1; cat status", 0,
                "--- /dev/null\n1\n");
}

TEST(a_user_adds_themes_and_languages) {
    assert_runs("cd; mkdir -p .config/twain/themes .config/twain/languages; "
                "printf 'inherit = light\\n[256]\\nkeyword = 99\\nbad = 1\\nworse = 2\\n' "
                ">.config/twain/themes/mine.ini; "
                "printf '[files]\\nextensions = zz\\n[words]\\nkeyword = zap\\n' "
                ">.config/twain/languages/zz.ini; "
                "printf -- '--- a.zz\\n+++ a.zz\\n@@ -0,0 +1 @@\\n+zap\\n' | twain --color-only "
                "--theme mine 2>&1 | "
                "grep -oE '38;5;99mzap|48;5;194|mine.ini.*'",
                0, "48;5;194\n38;5;99mzap\nmine.ini:4: unknown colour role 'bad' (and 1 more)\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(input_passes_through_unchanged),
        SCRATCH_TEST(comparing_has_diffs_statuses),
        SCRATCH_TEST(a_mistake_gets_one_line_and_status_2),
        SCRATCH_TEST(json_has_pairs_and_code_point_offsets),
        SCRATCH_TEST(print_draws_both_layouts),
        SCRATCH_TEST(a_patch_that_is_cut_short_says_so),
        SCRATCH_TEST(print_streams_and_ends_quietly),
        SCRATCH_TEST(a_pause_in_the_input_changes_nothing_that_is_printed),
        SCRATCH_TEST(print_is_the_same_for_input_that_is_spilled),
        SCRATCH_TEST(no_name_or_message_drives_the_terminal),
        SCRATCH_TEST(text_keeps_its_own_colours_and_nothing_else),
        SCRATCH_TEST(text_that_only_looks_like_a_graph_wraps_as_text),
        SCRATCH_TEST(a_merge_past_the_limit_is_shown_as_text),
        SCRATCH_TEST(flags_win_over_the_file_and_its_mistakes_stop_nothing),
        SCRATCH_TEST(every_theme_loads_at_every_depth),
        SCRATCH_TEST(notes_are_added_listed_resolved_and_deleted),
        SCRATCH_TEST(threads_print_what_one_thread_would),
        SCRATCH_TEST(a_reader_that_stops_early_is_not_told_that_files_are_the_same),
        SCRATCH_TEST(a_user_adds_themes_and_languages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
