/* Hunks whose counts are wrong or missing, and the text that only looks like more of a hunk. */
#include "describe.h"

#include "patch/lookahead.h"
#include "patch/reader.h"

#define NAMES "--- a/f\n+++ b/f\n"
#define GITS "diff --git a/f b/f\nindex 1..2 100644\n" NAMES
#define MAIL "From abcdef012 Mon Sep 17 00:00:00 2001\nSubject: S\n\n"

TEST(rows_past_the_counts_keep_their_roles_and_numbers) {
    assert_parsed("@@ -4 +7 @@\n-a\n+b\n c\n-d\n+rm -rf ../cache\n",
                  "h 0 0 @@ -4 +7 @@\nd 4 0 -a\na 0 7 +b\nc 5 8  c\nd 6 0 -d\n"
                  "a 0 9 +rm -rf ../cache\n");
    assert_kinds(NAMES HUNK "+c\n" HUNK, "mmhdaa>hda");
    assert_kinds("@@ -1 +1,3 @@\n-a\n-b\n+c\n", "hdda>");
    assert_kinds(HUNK "\n\n+c\n\nThanks\n", "hdacca>mm");
    assert_kinds(HUNK "\\ No newline at end of file\n+c\n", "hdana>");
    assert_kinds(HUNK " \n c\n", "hdacc>");
    assert_kinds(HUNK "\n c\n" HUNK, "hdacc>hda");
    assert_kinds(HUNK "+c\n--- comment\n-- \n+d\n", "hdaadda>");
    assert_kinds("commit 0123456\n\n" GITS HUNK "+c\n\ncommit 1234567\n", "mmmmmmhdaa>mm");
    assert_kinds("Try this:\n\n" GITS HUNK "+c\n\n" GITS, "mmmmmmhdaa>mmmmm");
}

#define MERGE "@@@ -1 -1 +1 @@@\n- a\n -b\n++c\n"

TEST(a_merges_hunk_can_be_too_long_as_well) {
    assert_kinds(MERGE "++d\n  e\n- f\n", "hddaacd>");
    assert_kinds(MERGE "-- \n2.39.5\n", "hddamm");
    assert_kinds(MERGE "+-d\n", "hddam");
    assert_kinds(MERGE NAMES HUNK, "hddammhda");
}

TEST(other_output_indicators_are_no_damage) {
    assert_kinds(GITS "@@ -1,2 +1,2 @@\n a\n<b\n>c\n", "mmmmmmmm");
    assert_kinds(GITS "@@ -1,3 +1,3 @@\n-b\n+c\n</patch>\n", "mmmmhda<m");
    assert_kinds(GITS "@@ -1,2 +1,3 @@\n a\n-b\nNc\nNd\n", "mmmmmmmmm");
    assert_kinds(GITS "@@ -1 +1 @@\n a\n b\n" GITS, "mmmmmmmmmmm");
    assert_kinds(GITS "@@ -1,3 +1,3 @@\n.a\n-b\n+c\n.d\n", "mmmmmmmmm");
    assert_kinds(GITS "@@ -1 +1,2 @@\n!a\n\\ No newline at end of file\n!b\n!c\n", "mmmmmmmmm");
    assert_kinds(GITS "@@ -1 +1 @@\n-a\n\\ No newline at end of file\n!b\n", "mmmmmmmm");
    assert_kinds(GITS "@@ -1 +1 @@\n-a\nNb\n@@ -5 +5 @@\n-a\nNb\n", "mmmmmmmmmm");
    assert_kinds(GITS "@@ -1,2 +1,2 @@\n-a\nNb\n c\n", "mmmmmmmm");
}

#define ONE_SHORT GITS "@@ -1,3 +1,3 @@\n a\n+b\n c\n"

TEST(what_follows_a_short_hunk_has_no_other_indicator) {
    assert_kinds(ONE_SHORT "```\n", "mmmmhcac<m");
    assert_kinds(ONE_SHORT "...\n", "mmmmhcac<m");
    assert_kinds(ONE_SHORT "*** End\n", "mmmmhcac<m");
    assert_kinds(ONE_SHORT "Thanks\n\n" GITS, "mmmmhcac<mmmmmm");
    assert_kinds(ONE_SHORT GITS HUNK, "mmmmhcac<mmmmhda");
    assert_kinds(ONE_SHORT HUNK, "mmmmhcac<hda");
    assert_kinds(ONE_SHORT "commit 0123456\n", "mmmmhcac<m");
    assert_kinds(GITS "@@ -1,2 +1,2 @@\nint a;\n-b\n+c\n", "mmmmh<mmm");
    assert_kinds(ONE_SHORT "```\n> --- o\n> +++ n\n> @@ -1 +0,0 @@\n> -a\n", "mmmmhcac<mmmhd");
    assert_kinds(GITS "@@ -1,3 +1,3 @@\n a\n-b\n+c\n```\n", "mmmmhcda<m");
    assert_kinds(GITS "@@ -1,4 +1,4 @@\n-b\n+c\nThat is\nall of it,\nI think.\n", "mmmmhda<mmm");
}

TEST(what_follows_a_whole_hunk_stays_text) {
    assert_kinds(HUNK "-- \n2.39.5\n", "hdamm");
    assert_kinds(HUNK "--\n- A U Thor\n", "hdamm");
    assert_kinds(HUNK NAMES HUNK, "hdammhda");
    assert_kinds(HUNK "---\n f | 1 +\n", "hdamm");
    assert_kinds(HUNK "\n f | 1 +\n", "hdamm");
    assert_kinds(HUNK "\n- This renames a\n- And that is all\n", "hdammm");
    assert_kinds(HUNK "\n----------\nr2 | a | today | 1 line\n", "hdammm");
    assert_kinds(HUNK "--part\nContent-Type: text/plain\n", "hdamm");
    assert_kinds(HUNK "--part--\n", "hdam");
    assert_kinds(HUNK "--- FAIL: TestIt\n    it.go:3\n", "hdamm");
    assert_kinds("\033[36m@@ -1 +1 @@\033[m\n\033[31m-a\033[m\n\033[32m+b\033[m\n+ text\n", "hdam");
    assert_kinds(MAIL HUNK "+c\n-- \n+1 555 0100\n", "mmmhdaa>mm");
}

TEST(a_custom_logs_next_message_stays_text) {
    assert_kinds("One\n\n" GITS HUNK "- Two\n- Three\n\n" GITS, "mmmmmmhdammmmmmm");
    assert_kinds("One\n\n" GITS HUNK "+Two\n---\n f | 1 +\n\n" GITS, "mmmmmmhdammmmmmmm");
    assert_kinds("  One\n\n" GITS HUNK "  Two\n\n" GITS, "mmmmmmhdammmmmm");
    assert_kinds("One\n" GITS HUNK "\n-Two\n" GITS, "mmmmmhdammmmmm");
    assert_kinds("+ 1234567 One\n" GITS HUNK "+ 2345678 Two\n" GITS, "mmmmmhdammmmm");
    assert_kinds("One\n\n" GITS HUNK "-c\n+d\n\n" GITS, "mmmmmmhdada>mmmmm");
}

TEST(a_short_hunk_ends_at_the_next_header_or_the_signature) {
    assert_kinds("@@ -1,5 +1,5 @@\n-a\n-b\n" NAMES HUNK, "hdd<mmhda");
    assert_kinds("@@ -1,2 +1,2 @@\n-a\n+b\n--- x\n+++ y\n" HUNK, "hda<mmhda");
    assert_kinds("@@ -1,2 +1,2 @@\n a\n" NAMES "@@ -9 +9 @@\n-a\n+b\n", "hc<mmhda");
    assert_kinds("@@ -1,5 +1,5 @@\n-a\n+b\n-- \n2.39.5\n", "hda<mm");
    assert_kinds(MAIL "@@ -1,2 +1 @@\n-a\n+b\n-- \n2.39.5\n", "mmmhda<mm");
    assert_kinds(MAIL "@@ -1,5 +1,5 @@\n-a\n--part\nContent-Type: text/plain\n", "mmmhd<mm");
}

TEST(valid_rows_that_look_like_a_header_stay_rows) {
    assert_kinds("@@ -1 +1 @@\n" NAMES "@@ -9 +9 @@\n-a\n+b\n", "hdahda");
    assert_kinds("@@ -1,2 +1,2 @@\n" NAMES " c\n", "hdac");
    assert_kinds("@@ -1,2 +1,2 @@\n c\n" NAMES, "hcda");
    assert_kinds(MAIL "@@ -1,2 +1 @@\n c\n-- \n-- \n2.39.5\n", "mmmhcdmm");
}

TEST(a_bare_header_starts_a_hunk_with_no_numbers) {
    assert_parsed(NAMES "@@\n a\n-b\n+c\n",
                  "m 0 0 --- a/f\nm 0 0 +++ b/f\nh 0 0 @@\nc 0 0  a\nd 0 0 -b\na 0 0 +c\n");
    assert_kinds(NAMES "@@ ... @@\n-a\n\n b\n\n@@ -x,y +x,z @@\n+c\n" HUNK, "mmhdcc?mha?hda");
    assert_kinds(NAMES "@@\n-a\n" NAMES "@@ f()\n+b\n", "mmhd?mmha?");
    assert_kinds("@@\n a\n-b\n", "hcd?");
    assert_kinds("@@ a note\n indented\n", "mm");
    assert_kinds(MAIL "@@\nexpression x;\n@@\n- f(x)\n+ g(x)\n", "mmmmmmmm");
}

/* Streaks of like lines are counted without being parsed, but only well into the input. */
TEST(a_header_ends_a_long_streak_of_removed_lines) {
    Buffer text = {0};
    buffer_add_text(&text, NAMES "@@ -1,9999 +1,9 @@\n");
    for (int i = 0; i < 3001; i++)
        buffer_add_text(&text, "-removed line\n");
    buffer_add_text(&text, "--- a/second\n+++ b/second\n" HUNK);
    assert_outline(buffer_text(&text), "a/f>b/f;a/second>b/second;");
    buffer_free(&text);
}

TEST(a_line_waits_for_the_next_only_while_that_could_matter) {
    Document document;
    document_init(&document, SIZE_MAX);
    assert_true(document_add(&document, SLICE(HUNK "+c\n\n"), NULL));
    assert_int_equal(document.line_count, 4);
    Buffer endless = {0};
    buffer_add_repeat(&endless, ' ', LOOKAHEAD_BYTES);
    assert_true(document_add(&document, buffer_slice(&endless), NULL));
    assert_int_equal(document.line_count, 5);
    buffer_free(&endless);
    document_free(&document);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_past_the_counts_keep_their_roles_and_numbers),
        cmocka_unit_test(a_merges_hunk_can_be_too_long_as_well),
        cmocka_unit_test(other_output_indicators_are_no_damage),
        cmocka_unit_test(what_follows_a_short_hunk_has_no_other_indicator),
        cmocka_unit_test(what_follows_a_whole_hunk_stays_text),
        cmocka_unit_test(a_custom_logs_next_message_stays_text),
        cmocka_unit_test(a_short_hunk_ends_at_the_next_header_or_the_signature),
        cmocka_unit_test(valid_rows_that_look_like_a_header_stay_rows),
        cmocka_unit_test(a_bare_header_starts_a_hunk_with_no_numbers),
        cmocka_unit_test(a_header_ends_a_long_streak_of_removed_lines),
        cmocka_unit_test(a_line_waits_for_the_next_only_while_that_could_matter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
