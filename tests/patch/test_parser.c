/* tw_parse, and the names and commits that the outline finds. */
#include "describe.h"

#include "base/utf8.h"

TEST(lines_get_kinds_and_numbers) {
    assert_parsed("", "");
    assert_parsed("hello\n@@ -4,2 +7,2 @@ f()\n a\n-b\n\\ No newline at end of file\n+c\nbye",
                  "m 0 0 hello\nh 0 0 @@ -4,2 +7,2 @@ f()\nc 4 7  a\nd 5 0 -b\n"
                  "n 0 0 \\ No newline at end of file\na 0 8 +c\nm 0 0 bye\n");
    assert_parsed("@@ -0,0 +1 @@\n+a\n+b\n", "h 0 0 @@ -0,0 +1 @@\na 0 1 +a\na 0 2 +b\n");
    assert_parsed("\\ No newline at end of file\n", "m 0 0 \\ No newline at end of file\n");
}

TEST(the_counts_decide_what_is_a_body_line) {
    assert_parsed("@@ -1,2 +1 @@\n--- a\n-@@ -1 +1 @@\n+++ b\n-- \n",
                  "h 0 0 @@ -1,2 +1 @@\nd 1 0 --- a\nd 2 0 -@@ -1 +1 @@\na 0 1 +++ b\nm 0 0 -- \n");
    assert_parsed("@@ -99999999999 +1 @@\n+a\n", "m 0 0 @@ -99999999999 +1 @@\nm 0 0 +a\n");
}

TEST(a_warning_from_git_does_not_end_a_hunk) {
    assert_parsed("@@ -1 +1 @@\n-a\nwarning: x\n+b\n",
                  "h 0 0 @@ -1 +1 @@\nd 1 0 -a\nm 0 0 warning: x\na 0 1 +b\n");
}

TEST(a_converted_patch_reads_as_a_clean_one_but_content_keeps_its_cr) {
    assert_parsed(UTF8_BOM "@@ -1,3 +1,3 @@\r\n\r\n\tx\r\n-a\r\r\n+a\r\n",
                  "h 0 0 @@ -1,3 +1,3 @@\nc 1 1 \nc 2 2 \tx\nd 3 0 -a\r\na 0 3 +a\n");
    assert_parsed("@@ -1 +1 @@\n-a\r\n+a\n", "h 0 0 @@ -1 +1 @@\nd 1 0 -a\r\na 0 1 +a\n");
}

TEST(the_producers_colours_go_and_the_contents_escapes_stay) {
    assert_parsed("\033[36m@@ -1,3 +1,4 @@\033[m\n"
                  " \033[32mok\033[0m\033[m\n"
                  "\033[31m-\033[1ma\033[m b\033[m\n"
                  "\033[31m-a\033[m\033[m\n"
                  "\033[32m+\033[m\033[41m \033[m\t\033[32mx\033[m\033[41m  \033[m\n"
                  "\033[32m+\033[m\033[32m\033[31mred\033[0m\033[m\n"
                  "\033[32m+\033[m\033[32my\033[m\033[41m\r\033[m\n",
                  "h 0 0 @@ -1,3 +1,4 @@\nc 1 1  \033[32mok\033[0m\nd 2 0 -\033[1ma\033[m b\n"
                  "d 3 0 -a\033[m\na 0 2 + \tx  \na 0 3 +\033[31mred\033[0m\na 0 4 +y\r\n");
    assert_parsed("@@ -0,0 +1 @@\n+\033[31ma\033[m\n",
                  "h 0 0 @@ -0,0 +1 @@\na 0 1 +\033[31ma\033[m\n");
}

TEST(a_combined_diff_is_numbered_by_its_first_parent_and_result) {
    assert_parsed(
        "@@@@ -1,2 -5,2 -9,1 +1,2 @@@@\n   a\n-  b\n - c\n+++d\n",
        "h 0 0 @@@@ -1,2 -5,2 -9,1 +1,2 @@@@\nc 1 1    a\nd 2 0 -  b\nd 0 0  - c\na 0 2 +++d\n");
}

TEST(an_indented_word_diff_is_text) {
    assert_parsed("@@ -1,2 +1,2 @@\n  a\n  [-b-]{+c+}\n",
                  "m 0 0 @@ -1,2 +1,2 @@\nm 0 0   a\nm 0 0   [-b-]{+c+}\n");
    assert_parsed("@@ -1,2 +1,2 @@\n [-b-]\n-c\n+d\n",
                  "h 0 0 @@ -1,2 +1,2 @@\nc 1 1  [-b-]\nd 2 0 -c\na 0 2 +d\n");
}

TEST(a_short_hunk_that_adds_lines_is_no_word_diff) {
    assert_parsed("@@ -1,9 +1,9 @@\n-c\n+usage [-x-]\n",
                  "h 0 0 @@ -1,9 +1,9 @@\nd 1 0 -c\na 0 1 +usage [-x-]\n");
}

TEST(other_encodings_are_refused) {
    TwLines lines;
    assert_int_equal(tw_parse(SLICE("--- a\r+++ b\r@@ -0,0 +1 @@\r+a\r"), &lines), TW_CR_ONLY);
    assert_int_equal(tw_parse(SLICE("--- a\r+++ b\r@@\r+a\r"), &lines), TW_CR_ONLY);
    assert_int_equal(tw_parse(SLICE("Hi\r> @@ -0,0 +1 @@\r> +a\r"), &lines), TW_CR_ONLY);
    assert_int_equal(tw_parse(SLICE("diff --git a/f b/f\rold mode 1\rnew mode 2\r"), &lines),
                     TW_CR_ONLY);
    assert_kinds("1%\r2%\r@@ -1 +1 @@\n", "m");
    assert_int_equal(tw_parse(SLICE("\xFF\xFE"
                                    "d\0i\0"),
                              &lines),
                     TW_UTF16);
    assert_int_equal(tw_parse(SLICE("d\0i\0f\0f\0 \0\n\0"), &lines), TW_UTF16);
    assert_null(lines.at);
}

TEST(paths_lose_any_prefix_and_label) {
    assert_outline("diff --git old:x.c new:x.c\n", "x.c;");
    assert_outline("diff --git old-x.c new-x.c\n", "x.c;");
    assert_outline("diff --git x.c new/tree/x.c\n", "x.c;");
    assert_outline("diff --git a/sm/x b/sm/y\nrename from x\nrename to y\n", "sm/x>sm/y;");
    assert_outline("diff --git a/x b/x\nrename from a/x\nrename to b/x\n", "a/x>b/x;");
    assert_outline("diff --git a/one/x b/two/x\n", "one/x>two/x;");
    assert_outline("diff --git \"a/t\\tq\\\"\" \"b/t\\tq\\\"\"\n", "t\tq\";");
    assert_outline("diff --git a/a b \"b/\\303\\251\"\nrename from a b\nrename to \"\\303\\251\"\n",
                   "a b>é;");
    assert_outline(
        "--- a b    2020-01-02 03:04:05 +0000\n+++ a b    2020-01-02 03:04:06 +0000\n" HUNK,
        "a b;");
    assert_outline(
        "--- o/x\t2020-01-02 03:04:05\n+++ n/x\t1969-12-31 16:00:00 -0800\n@@ -1 +0,0 @@\n-a\n",
        "o/x gone;");
    assert_outline("--- o/x\t1970-01-01 00:00:01\n+++ n/x\t1970-01-01 00:00:01\n" HUNK, "o/x>n/x;");
    assert_outline("Binary files o/a and b and n/a and b differ\n", "o/a and b>n/a and b;");
    assert_outline("--- not a file\n+++ really\ntext\n", "");
}

TEST(names_end_where_their_labels_start) {
    assert_outline("diff --git src://d/x.c dst://d/x.c\n", "d/x.c;");
    assert_outline("diff --git a/t\tq b/t\tq\n--- a/t\tq\n+++ b/t\tq\n" HUNK, "t\tq;");
    assert_outline("--- t\tq\t2020-01-02 03:04:05\n+++ t\tq\t2020-01-02 03:04:06\n" HUNK, "t\tq;");
    assert_outline("--- x\t(.../trunk/x)\t(revision 1)\n+++ x\t(working copy)\n" HUNK, "x;");
    assert_outline("--- x\t5 Jan 2026 10:00:00 -0000\t1.2\n+++ x\tnew\n" HUNK, "x;");
    assert_outline("--- a b Mon Jan  5 10:00:00 2026\n+++ a b Jan 15 9:00:00 2026\n" HUNK, "a b;");
    assert_outline("--- a 2026/01/05 10:00:00\n+++ a 2026-01-05T10:00:00Z\n" HUNK, "a;");
    assert_outline("--- a Mon, 5 Jan 2026 10:00\n+++ a 5 Jan 2026 10:00:00\n" HUNK, "a;");
    assert_outline("--- May 2026 notes\n+++ May 2026 notes\n" HUNK, "May 2026 notes;");
}

TEST(blanks_that_pad_a_header_are_not_in_its_names) {
    assert_outline("diff --git a/x b/x   \n--- a/x  \n+++ b/x \n" HUNK, "x;");
    assert_outline("diff --git a/x b/y \nrename from x \nrename to y \n--- a/x \n+++ b/y \n" HUNK,
                   "x>y;");
    assert_outline("--- x \n+++ /dev/null \n" HUNK, "x gone;");
    assert_outline("diff --git a/x  b/x \n--- a/x \t\n+++ b/x \t\n" HUNK, "x ;");
}

TEST(a_header_with_no_names_starts_a_file_with_none) {
    assert_outline(CHANGE "--- \n+++ \n" HUNK, "f;;");
    assert_outline(CHANGE "---\n+++\n" HUNK, "f;;");
    assert_outline("--- \t2020-01-02 03:04:05\n+++ \t2020-01-02 03:04:06\n" HUNK, ";");
}

TEST(perforce_gives_the_depot_path) {
    assert_outline("Change 812 by a@ws on 2026/01/05 10:00:00\n\n\tTweak\n\n"
                   "==== //d/a b.c#4 (text) ====\n\n" HUNK "\n==== //d/same.c#1 (text) ====\n\n"
                   "==== //d/i.png#2 (binary+F) ====\n",
                   "[812|Tweak]//d/a b.c;//d/i.png;");
    assert_outline("==== //d/a.c#4 - /ws/a.c ====\n" HUNK, "//d/a.c;");
    assert_outline("==== //d/a.c#4 (text) - //e/a.c#1 (text) ==== content\n" HUNK,
                   "//d/a.c>//e/a.c;");
    assert_outline("==== //d/i#4 (binary) - //e/i#1 (binary) ==== identical\n", "");
    assert_outline("==== //d/a.c#4 - <none> ===\n" HUNK, "//d/a.c gone;");
    assert_outline("--- //d/a.c#4\t2026/01/05 10:00:00\n+++ /ws/a.c\t2026/01/05 10:00:00\n" HUNK,
                   "//d/a.c;");
    assert_outline("==== //d/a.c#4 (text) ====\n\n2c2\n< a\n---\n> b\n", "");
}

#define INDEX "Index: f\n===================================================================\n"

TEST(a_context_or_normal_diff_under_a_header_is_text) {
    assert_outline(INDEX "*** f\t(revision 1)\n--- f\t(revision 2)\n***************\n",
                   "f as text;");
    assert_outline(INDEX "RCS file: f,v\ndiff -r1.1 f\n2,3c2\n< a\n", "f as text;");
    assert_outline("diff --git a/f b/f\nindex 1..2\n*** a/f\n--- b/f\n", "f as text;");
    assert_outline(INDEX INDEX "--- f\n+++ f\n" HUNK, "f;f;");
}

TEST(commits_are_found_in_any_format) {
    assert_outline("commit 0123456789 (HEAD)\nAuthor: A\n\n    fix: it\n\n" CHANGE,
                   "[0123456789|fix: it]f;");
    assert_outline("abcdef0 One\n" CHANGE "abcdef1 Merge\nabcdef2 Two\n" CHANGE,
                   "[abcdef0|One][abcdef2|Two]f;f;");
    assert_outline("commit abcd\n\n    Short\n", "[abcd|Short]");
    assert_outline("abcdef012345 One\n" CHANGE, "[abcdef012345|One]f;");
    assert_outline("One\n\n" CHANGE "Two\n\n" CHANGE, "[|One][|Two]f;f;");
    assert_outline("commit 0123456789\ntree 1\ngpgsig a\n b\nReflog message: x\n\n    Raw\n",
                   "[0123456789|Raw]");
    assert_outline("abcdef0|A|One\n" CHANGE, "[abcdef0|A|One]f;");
    assert_outline("# HG changeset patch\n# Node ID abcdef012\nHg\n", "[abcdef012|Hg]");
    assert_outline("From 0123456789 Mon Sep 17 00:00:00 2001\nSubject: [P] "
                   "=?UTF-8?q?=C3=9C=20a?=\n =?UTF-8?q?b?=\nTo: x\n",
                   "[0123456789|[P] Ü ab]");
    assert_outline(
        "From a Mon Sep 17 00:00:00 2001\nSubject: =?utf-8?B?w5w=?= =?ISO-8859-1?Q?_=E9?=\n\n",
        "[|Ü é]");
    assert_outline(
        "From a Mon Sep 17 00:00:00 2001\nSubject: [P] Mend\n =?UTF-8?q?=C3=9C?=\n a\n\n",
        "[|[P] Mend Ü a]");
    assert_outline("@  vspmmvmv a@b.c 2026-12-25 16:23:15 main eff5c437 (conflict)\n│  One\n"
                   "○  ozzpxywx a 2026-12-25 16:23:15 46bff3e9 Two\n◆  zzzzzzzz root() 00000000\n",
                   "[eff5c437|One][46bff3e9|Two][00000000|]");
    assert_outline("Hello,\nhere it is:\n" CHANGE, "f;");
    assert_outline("From 0123456789 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Mail\n\ncommit "
                   "abcdef0123\n" CHANGE "-- \n2.39\n",
                   "[0123456789|[PATCH] Mail]f;");
    assert_outline(CHANGE "Submodule lib 1234567..89abcde:\n  > Subject\n" CHANGE, "f;f;");
    assert_outline("commit 0123456789\n\n    diff --git a/q b/q\n",
                   "[0123456789|diff --git a/q b/q]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_get_kinds_and_numbers),
        cmocka_unit_test(the_counts_decide_what_is_a_body_line),
        cmocka_unit_test(a_warning_from_git_does_not_end_a_hunk),
        cmocka_unit_test(a_converted_patch_reads_as_a_clean_one_but_content_keeps_its_cr),
        cmocka_unit_test(the_producers_colours_go_and_the_contents_escapes_stay),
        cmocka_unit_test(a_combined_diff_is_numbered_by_its_first_parent_and_result),
        cmocka_unit_test(an_indented_word_diff_is_text),
        cmocka_unit_test(a_short_hunk_that_adds_lines_is_no_word_diff),
        cmocka_unit_test(other_encodings_are_refused),
        cmocka_unit_test(paths_lose_any_prefix_and_label),
        cmocka_unit_test(names_end_where_their_labels_start),
        cmocka_unit_test(blanks_that_pad_a_header_are_not_in_its_names),
        cmocka_unit_test(a_header_with_no_names_starts_a_file_with_none),
        cmocka_unit_test(perforce_gives_the_depot_path),
        cmocka_unit_test(a_context_or_normal_diff_under_a_header_is_text),
        cmocka_unit_test(commits_are_found_in_any_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
