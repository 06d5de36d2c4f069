/* Diffs behind a graph, a prefix or a quote, and text that only looks as if it had a margin. */
#include "describe.h"

#define LOG                                                                                        \
    "commit 0123456\nAuthor: A\n\n    One\n\n    diff --git a/q b/q\n    index 1..2\n\n" CHANGE    \
    "\ncommit 1234567\nAuthor: A\n\n    Two\n\n" CHANGE

static const char *prefixed(Buffer *out, const char *prefix, const char *text) {
    buffer_clear(out);
    for (Slice rest = slice_of(text); rest.len > 0;) {
        Slice line = slice_cut(&rest, '\n');
        buffer_printf(out, "%s%.*s\n", prefix, SLICE_ARGS(line));
    }
    return buffer_text(out);
}

TEST(any_prefix_is_a_margin) {
    static const char *const prefixes[] = {
        "> ",      ">",      "> > ",      ">> ",    "ab: ",
        "    ",    "\t",     "+",         "-",      "* ",
        "| ",      "# ",     "日本 ",     "7:",     "\033[33msub\033[m ",
        "--- ",    "+++ ",   "@@ ",       "@@",     "index ",
        "Index: ", "diff -", "warning: ", "x --- ",
    };
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        assert_outline(prefixed(&text, prefixes[i], LOG), "[0123456|One][1234567|Two]f;f;");
        assert_rows(buffer_text(&text), "-a\n+b\n-a\n+b\n");
        assert_outline(prefixed(&text, prefixes[i], "1234567 One\n" CHANGE "2345678 Two\n" CHANGE),
                       "[1234567|One][2345678|Two]f;f;");
        assert_kinds(prefixed(&text, prefixes[i], CHANGE "+c\n"), "mmmhdaa>");
    }
    assert_outline(prefixed(&text, "--- ", "One\n\n" CHANGE CHANGE), "f;f;");
    assert_outline(prefixed(&text, "@@ ", "One\n\n" CHANGE CHANGE), "f;f;");
    assert_outline(prefixed(&text, "# ", "--- o\n+++ n\n" HUNK), "o>n;");
    buffer_free(&text);
}

TEST(a_patch_within_another_format_is_not_behind_a_margin) {
    static const char *const forms[][2] = {
        {"0a1,6\n", "> "},
        {"1,6d0\n", "< "},
        {"\033[36m1,6c1\033[0m\n", "< "},
        {"*** o\n--- n\n***************\n*** 0 ****\n--- 1,6 ----\n", "+ "},
        {" 1:  0123456 !  1:  1234567 One\n    @@ p\n", "     "},
        {" -:  ------- >  1:  1234567 One\n    @@ p\n", "    +"},
    };
    Buffer rows = {0};
    Buffer text = {0};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        buffer_clear(&text);
        buffer_printf(&text, "%s%s", forms[i][0], prefixed(&rows, forms[i][1], CHANGE));
        assert_rows(buffer_text(&text), "");
        buffer_printf(&text, "\nYou wrote:\n%s", prefixed(&rows, "> ", CHANGE));
        assert_rows(buffer_text(&text), "-a\n+b\n");
    }
    buffer_clear(&text);
    buffer_printf(&text, "diff --git a/p b/p\nindex 0..1\n@@ -0,0 +1,6 @@\n%s",
                  prefixed(&rows, "N", CHANGE));
    assert_outline(buffer_text(&text), "p as text;");
    buffer_free(&rows);
    buffer_free(&text);
}

TEST(a_diff_line_alone_in_a_mail_opens_no_file) {
    assert_outline("From abcdef012 Mon Sep 17 00:00:00 2001\nSubject: S\n\nIt chokes on\n"
                   "diff --git a/q b/q\nas a line.\n---\n" CHANGE,
                   "[abcdef012|S]f;");
    assert_outline("Subject: Re: S\n\n> diff --git a/q b/q\n> index 1..2\nWhy this file?\n", "q;");
}

TEST(a_header_may_start_at_the_end_of_a_commits_line) {
    assert_outline("0123456 Onediff --git a/f b/f\nindex 1..2\n--- a/f\n+++ b/f\n" HUNK
                   "1234567 Twodiff --git a/g b/h\nrename from g\nrename to h\n"
                   "2345678 Newdiff --git a/n b/n\nnew file mode 100644\nindex 0..2\n"
                   "--- /dev/null\n+++ b/n\n@@ -0,0 +1 @@\n+a\n"
                   "3456789 Olddiff --git a/z b/z\ndeleted file mode 100644\nindex 1..0\n"
                   "Binary files a/z and /dev/null differ\n",
                   "[0123456|Onediff --git a/f b/f][1234567|Twodiff --git a/g b/h]"
                   "[2345678|Newdiff --git a/n b/n][3456789|Olddiff --git a/z b/z]f;g>h;n;z gone;");
    assert_outline("index 1..2 is a range\nnew mode of work\nrename to taste\n", "");
}

TEST(a_prefix_that_git_writes_twice_is_still_one) {
    assert_outline("# # diff --git a/f b/f\n# index 1..2\n# @@ -0,0 +1 @@\n# +a\n"
                   "# # diff --git a/g b/g\n# index 1..2\n",
                   "f;g;");
    assert_kinds("    diff --git a/f b/f\n  index 1..2\n  @@ -0,0 +1 @@\n  +a\n"
                 "      diff --git a/g b/g\n  index 1..2\n",
                 "mmhamm");
    assert_outline("p: * p: | diff --git a/f b/f\np: | index 1..2\np: *   \n"
                   "p: |\\  p: | | diff --git a/g b/g\np: | | index 1..2\n",
                   "f;g;");
}

TEST(the_no_newline_marker_may_lack_the_margin) {
    assert_kinds("* commit 0123456\n| diff --git a/f b/f\n| @@ -1 +1 @@\n| -a\n"
                 "\\ No newline at end of file\n| +b\n",
                 "mmhdna");
}

TEST(text_that_mentions_a_header_has_no_margin) {
    assert_outline("1234567 Parse diff --git lines\n" CHANGE "2345678 Use --- here\n" CHANGE,
                   "[1234567|Parse diff --git lines][2345678|Use --- here]f;f;");
    assert_outline("p:1:diff --git a/f b/f\np:2:index 1..2\np:3:--- a/f\np:4:+++ b/f\n", "");
    assert_outline("p:diff --git a/f b/f\np:diff --git a/g b/g\n", "");
    assert_outline("Like this\n\n    diff --git a/q b/q\n    index 1..2\n\n" CHANGE, "f;");
    assert_outline("From 0123456 Mon Sep 17 00:00:00 2001\nSubject: S\n\n"
                   "> diff --git a/q b/q\n> index 1..2\n---\n" CHANGE,
                   "[0123456|S]f;");
}

#define QUOTED_HEADER "> diff --git a/f b/f\n> --- a/f\n> +++ b/f\n"

TEST(a_reply_interrupts_a_quote_without_ending_it) {
    assert_parsed("> @@ -4,3 +4,3 @@\n>  a\n>\n> -b\n\n - why?\n\n> +c\n",
                  "h 0 0 > @@ -4,3 +4,3 @@\nc 4 4 >  a\nc 5 5 >\nd 6 0 > -b\n"
                  "m 0 0 \nm 0 0  - why?\nm 0 0 \na 0 6 > +c\n");
    assert_outline("> --- o\n> +++ n\nWhy?\n> @@ -1 +1 @@\n> -a\n> +b\nAnd\n" QUOTED_HEADER,
                   "o>n;f;");
    assert_kinds("> > @@ -1 +1 @@\n> > -a\n> +1 to that\n-1 from me\n> > +b\n", "hdmma");
    assert_kinds("> @@ -1 +1,2 @@\n> -a\n> +a long\n> wrapped line\n> +b\n", "hdama");
    assert_kinds("From a@b.c Mon Jan  5 10:00:00 2026\nSubject: Re: S\n\n" QUOTED_HEADER
                 "> @@ -1 +1 @@\n> -a\n> +b\n> -- \n> 2.39.5\n",
                 "mmmmmmhdamm");
}

TEST(a_replys_own_patch_ends_the_quote) {
    assert_kinds(QUOTED_HEADER "> @@ -1,9 +1,9 @@\n> -a\nRather:\n" CHANGE, "mmmhdm~mmmhda");
}

TEST(numbers_are_unknown_after_an_omission) {
    assert_parsed("> @@ -4,9 +4,9 @@\n> -a\n[...]\n> +b\n",
                  "h 0 0 > @@ -4,9 +4,9 @@\nd 4 0 > -a\nm 0 0 [...]\na 0 0 > +b\n");
    assert_kinds("> @@ -4,9 +4,9 @@\n> -a\n> <snip>\n> +b\n", "hdma~");
}

TEST(a_graph_may_change_under_a_header) {
    assert_outline("@    changeset:   3:6bdc727\n|\\   summary:     One\n"
                   "| |  diff -r 105261645551 -r 6bdc727596b8 f\n| |  --- a/f\n"
                   "+---o  changeset:   2:1052616\n| |    summary:     Two\n",
                   "[6bdc727|One][1052616|Two]f;");
    assert_rows("○    diff --git a/f b/f\n├─╮  --- a/f\n│ │  +++ b/f\n│ │  @@ -1,2 +1,2 @@\n"
                "│ │\n│ │  -a\n~ │  +b\n",
                "\n-a\n+b\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_prefix_is_a_margin),
        cmocka_unit_test(a_patch_within_another_format_is_not_behind_a_margin),
        cmocka_unit_test(a_diff_line_alone_in_a_mail_opens_no_file),
        cmocka_unit_test(a_header_may_start_at_the_end_of_a_commits_line),
        cmocka_unit_test(a_prefix_that_git_writes_twice_is_still_one),
        cmocka_unit_test(the_no_newline_marker_may_lack_the_margin),
        cmocka_unit_test(text_that_mentions_a_header_has_no_margin),
        cmocka_unit_test(a_reply_interrupts_a_quote_without_ending_it),
        cmocka_unit_test(a_replys_own_patch_ends_the_quote),
        cmocka_unit_test(numbers_are_unknown_after_an_omission),
        cmocka_unit_test(a_graph_may_change_under_a_header),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
