/* tw_parse, and the names and commits that the outline finds. */
#include "support/support.h"

#include "base/utf8.h"
#include "patch/reader.h"

/* A row for each line: its kind's letter, its numbers, and its text. */
static void assert_parsed(const char *unified, const char *expected) {
    TwLines lines;
    Buffer out = {0};
    assert_int_equal(tw_parse(slice_of(unified), &lines), TW_OK);
    for (size_t i = 0; i < lines.len; i++)
        buffer_printf(&out, "%c %zu %zu %.*s\n", "cadhmn"[lines.at[i].kind], lines.at[i].old_no,
                      lines.at[i].new_no, SLICE_ARGS(lines.at[i].text));
    assert_slice(buffer_slice(&out), expected);
    free(lines.at);
    buffer_free(&out);
}

TEST(lines_get_kinds_and_numbers) {
    assert_parsed("", "");
    assert_parsed("hello\n@@ -4,2 +7,2 @@ f()\n a\n-b\n\\ No newline at end of file\n+c\nbye",
                  "m 0 0 hello\nh 0 0 @@ -4,2 +7,2 @@ f()\nc 4 7  a\nd 5 0 -b\n"
                  "n 0 0 \\ No newline at end of file\na 0 8 +c\nm 0 0 bye\n");
    assert_parsed("@@ -0,0 +1 @@\n+a\n+b\n", "h 0 0 @@ -0,0 +1 @@\na 0 1 +a\nm 0 0 +b\n");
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

TEST(other_encodings_are_refused) {
    TwLines lines;
    assert_int_equal(tw_parse(SLICE("--- a\r+++ b\r@@ -0,0 +1 @@\r+a\r"), &lines), TW_CR_ONLY);
    assert_int_equal(tw_parse(SLICE("\xFF\xFE"
                                    "d\0i\0"),
                              &lines),
                     TW_UTF16);
    assert_int_equal(tw_parse(SLICE("d\0i\0f\0f\0 \0\n\0"), &lines), TW_UTF16);
    assert_null(lines.at);
}

/* Each commit as "[id|subject]", and each file as "old>new" or its one path. */
static void assert_outline(const char *unified, const char *expected) {
    Document document;
    Reader reader;
    Buffer out = {0};
    Buffer id = {0};
    Buffer subject = {0};
    document_init(&document, SIZE_MAX);
    reader_init(&reader, &document, 1);
    assert_true(document_add(&document, slice_of(unified), NULL) &&
                document_finish(&document, NULL));
    const Outline *outline = &document.outline;
    for (size_t i = 0; i < outline->commits.len; i++) {
        reader_commit_title(&reader, i, &id, &subject);
        buffer_printf(&out, "[%s|%s]", buffer_text(&id), buffer_text(&subject));
    }
    for (const File *file = outline->files.at;
         file && file < outline->files.at + outline->files.len; file++) {
        if (file->flags & FILE_TWO_PATHS)
            buffer_printf(&out, "%s>", outline_old_path(outline, file).ptr);
        buffer_printf(&out, "%s%s;", outline_path(outline, file).ptr,
                      file->flags & FILE_DELETED ? " gone" : "");
    }
    assert_slice(buffer_slice(&out), expected);
    buffer_free(&out);
    buffer_free(&id);
    buffer_free(&subject);
    reader_free(&reader);
    document_free(&document);
}

#define HUNK "@@ -1 +1 @@\n-a\n+b\n"
#define CHANGE "diff --git a/f b/f\n--- a/f\n+++ b/f\n" HUNK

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

TEST(commits_are_found_in_any_format) {
    assert_outline("commit 0123456789 (HEAD)\nAuthor: A\n\n    fix: it\n\n" CHANGE,
                   "[0123456|fix: it]f;");
    assert_outline("abcdef0 One\n" CHANGE "abcdef1 Merge\nabcdef2 Two\n" CHANGE,
                   "[abcdef0|One][abcdef2|Two]f;f;");
    assert_outline("One\n\n" CHANGE "Two\n\n" CHANGE, "[|One][|Two]f;f;");
    assert_outline("commit 0123456789\ntree 1\ngpgsig a\n b\nReflog message: x\n\n    Raw\n",
                   "[0123456|Raw]");
    assert_outline("abcdef0|A|One\n" CHANGE, "[abcdef0|A|One]f;");
    assert_outline("# HG changeset patch\n# Node ID abcdef012\nHg\n", "[abcdef0|Hg]");
    assert_outline("From 0123456789 Mon Sep 17 00:00:00 2001\nSubject: [P] "
                   "=?UTF-8?q?=C3=9C=20a?=\n =?UTF-8?q?b?=\nTo: x\n",
                   "[0123456|[P] Ü ab]");
    assert_outline("Hello,\nhere it is:\n" CHANGE, "f;");
    assert_outline("From 0123456789 Mon Sep 17 00:00:00 2001\nSubject: [PATCH] Mail\n\ncommit "
                   "abcdef0123\n" CHANGE "-- \n2.39\n",
                   "[0123456|[PATCH] Mail]f;");
    assert_outline(CHANGE "Submodule lib 1234567..89abcde:\n  > Subject\n" CHANGE, "f;f;");
    assert_outline("commit 0123456789\n\n    diff --git a/q b/q\n", "[0123456|diff --git a/q b/q]");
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
        cmocka_unit_test(other_encodings_are_refused),
        cmocka_unit_test(paths_lose_any_prefix_and_label),
        cmocka_unit_test(commits_are_found_in_any_format),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
