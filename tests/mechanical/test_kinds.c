/* Which lines are mechanical, and above all which are not. */
#include "view/model/state.h"
#include "view/shown.h"

/* Each line of `lines` is a marker and some code. "=PATH" starts a file, and "@" another hunk. */
static void write_patch(const char *lines, Buffer *out) {
    size_t first = 1;
    for (Slice rest = slice_of(lines); rest.len > 0; first += 100) {
        Slice head = slice_cut(&rest, '\n');
        if (slice_skip(&head, "="))
            buffer_printf(out, "--- %.*s\n+++ %.*s\n", SLICE_ARGS(head), SLICE_ARGS(head));
        size_t counts[SIDE_COUNT] = {0, 0};
        Slice body = rest;
        while (rest.len > 0 && slice_span(rest, "=@") == 0) {
            char marker = slice_cut(&rest, '\n').ptr[0];
            counts[SIDE_OLD] += marker == ' ' || marker == '-';
            counts[SIDE_NEW] += marker == ' ' || marker == '+';
        }
        buffer_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n%.*s", first, counts[SIDE_OLD], first,
                      counts[SIDE_NEW], SLICE_ARGS(slice_head(body, body.len - rest.len)));
    }
}

/* `expected` has a letter for each changed line: moved, repeat, format, a near miss, or a dot. */
#define assert_mechanical(lines, expected) assert_kinds_at(lines, expected, __LINE__)
static void assert_kinds_at(const char *lines, const char *expected, int source_line) {
    Buffer patch = {0};
    Buffer found = {0};
    Shown shown;
    write_patch(lines, &patch);
    const View *view = show(&shown, buffer_slice(&patch));
    for (size_t line = 0; line < shown.document.line_count; line++) {
        unsigned kind = reader_line(view_reader(view), line)->is.kind;
        const Remark *remark = findings_remark(&view_survey(view, line)->findings, line);
        const char *name = remark && remark->kind == REMARK_NEAR_MISS
                               ? "near"
                               : mechanical_name(item_mechanical(view, line));
        if (kind == TW_ADD || kind == TW_DEL)
            buffer_add(&found, name[0] ? (Slice){name, 1} : SLICE("."));
    }
    hide(&shown);
    assert_slice_at(buffer_slice(&found), expected, __FILE__, source_line);
    buffer_free(&patch);
    buffer_free(&found);
}

#define EDIT(old, new) "-" old "\n+" new "\n"
#define IN(path, old, new) "=" path "\n" EDIT(old, new)

TEST(spacing_and_wrapping_are_format) {
    assert_mechanical(IN("a.c", "  total=add(a,b);", "\ttotal = add(a, b);  "), "ff");
    assert_mechanical(IN("a.c", "run(all);", "run (all);"), "ff");
    assert_mechanical(IN("a.c", "if(done){", "if (done) {"), "ff");
    assert_mechanical(IN("a.c", "char* name=-1;", "char *name = -1;"), "ff");
    assert_mechanical(
        IN("a.c", "send(conn, \"a b\", 30);", "send(conn,\n+     \"a b\",\n+     30);"), "ffff");
    assert_mechanical(IN("a.c", "// one two three\n-// four", "// one two\n+// three four"),
                      "ffff");
    assert_mechanical(
        "=a.c\n /*\n" EDIT(" * one two three four", " * one two\n+ * three four") "  */\n", "fff");
    assert_mechanical("=a.c\n x;\n+\n y;\n-\n z;\n", "ff");
    assert_mechanical(IN("a.py", "    send(conn, body)", "    send(\n+        conn, body\n+    )"),
                      "ffff");
    assert_mechanical("=a.py\n send(conn,\n" EDIT("  body)", "     body)"), "ff");
    assert_mechanical(IN("a.go", "\tName string", "\tName    string"), "ff");
    assert_mechanical(IN("a.yaml", "name:   value", "name: value"), "ff");
    assert_mechanical(IN("a.md", "one two three\n-four", "one two\n+three four"), "ffff");
    assert_mechanical(IN("a.sh", "  make all", "    make  all"), "ff");
}

TEST(a_string_is_never_reformatted) {
    assert_mechanical(IN("a.c", "puts(\"one two\");", "puts(\"one  two\");"), "..");
    assert_mechanical(IN("a.c", "puts(\"one,two\");", "puts(\"one, two\");"), "..");
    assert_mechanical(IN("a.c", "puts(\"one\");", "puts(\"one \");"), "..");
    assert_mechanical(IN("a.c", "split(text, ' ');", "split(text, '\t');"), "..");
    assert_mechanical(IN("a.json", "\"a key\": 1,", "\"a  key\": 1,"), "..");
    assert_mechanical(IN("a.js", "find(/a, b/, text);", "find(/a,b/, text);"), "..");
    assert_mechanical(IN("a.unknown", "say 'one two'", "say 'one  two'"), "..");
    assert_mechanical("=a.js\n const text = `\n" EDIT("one two", "  one two") " `;\n", "..");
    assert_mechanical("=a.js\n const text = `\n" EDIT("one two", "one two ") " `;\n", "..");
    assert_mechanical("=a.py\n text = \"\"\"\n one\n+\n \"\"\"\n", ".");
    assert_mechanical(
        "=a.py\n - sep is what parts one path from another\n" EDIT("- see(also)", "- see (also)"),
        "..");
    assert_mechanical("=a.sh\n cat <<END\n" EDIT("one two", "  one two") " END\n", "..");
    assert_mechanical("=a.c\n puts(\"one\\\n" EDIT(" two\");", "  two\");"), "..");
}

TEST(nor_are_tokens_that_join_or_split) {
    assert_mechanical(IN("a.c", "return long_value;", "returnlong_value;"), "..");
    assert_mechanical(IN("a.c", "total = a + +b;", "total = a ++b;"), "..");
    assert_mechanical(IN("a.c", "total = a & &b;", "total = a && b;"), "..");
    assert_mechanical(IN("a.c", "total = 1.5;", "total = 1 .5;"), "..");
    assert_mechanical(IN("a.c", "wide(L\"a\");", "wide(L \"a\");"), "..");
    assert_mechanical(IN("a.c", "#define TWICE(x) x", "#define TWICE (x) x"), "..");
    assert_mechanical(IN("a.sh", "rm -rf /tmp/work", "rm -rf / tmp/work"), "..");
    assert_mechanical(IN("a.sh", "name=value", "name = value"), "..");
    assert_mechanical(IN("a.css", "nav .item {", "nav.item {"), "..");
}

TEST(nor_is_white_space_that_has_a_meaning) {
    assert_mechanical(IN("a.py", "    check(user)", "check(user)"), "..");
    assert_mechanical("=a.py\n # first,\n" EDIT("    check(user)", "check(user)"), "..");
    assert_mechanical(IN("a.py", "return first, second", "return first,\n+second"), "...");
    assert_mechanical(IN("a.yaml", "  name: value", "name: value"), "..");
    assert_mechanical(IN("Makefile", "\tcc main.c", "        cc main.c"), "..");
    assert_mechanical(IN("Makefile", "DIR = build", "DIR = build "), "..");
    assert_mechanical(IN("a.hs", "  where go = 1", "where go = 1"), "..");
    assert_mechanical(IN("a.nim", "  check(user)", "check(user)"), "..");
    assert_mechanical(IN("a.js", "return total;", "return\n+  total;"), "...");
    assert_mechanical(IN("a.sh", "make\n-clean", "make clean"), "...");
    assert_mechanical(IN("a.c", "// careful\n-check(user);", "// careful check(user);"), "...");
    assert_mechanical(IN("a.c", "#define LIMIT\n-limit();", "#define LIMIT limit();"), "...");
    assert_mechanical(IN("a.c", "  step(); \\", "  step(); \\ "), "..");
    assert_mechanical(IN("a.c", "step();", "step();\r"), "..");
    assert_mechanical(IN("a.c", "step();\n\\ No newline at end of file", "step();"), "..");
    assert_mechanical("=a.md\n one\n+\n two\n", ".");
}

#define RENAME(rest) "@\n" EDIT("fetch(" rest ");", "download(" rest ");")
#define THREE_RENAMES "=a.c\n" RENAME("a") RENAME("b, c") "=b.c\n" RENAME("d")

TEST(an_edit_made_three_times_is_shown_once) {
    assert_mechanical(THREE_RENAMES, "..rrrr");
    assert_mechanical("=a.c\n" RENAME("a") RENAME("b"), "....");
    assert_mechanical(
        "=a.c\n" EDIT("get(url);", "get(repo, url);") "@\n" EDIT(
            "put(url, a);", "put(url, a, repo);") "@\n" EDIT("drop(first, second);",
                                                             "drop(repo, first,\n+     second);"),
        "..rrrrr");
    assert_mechanical("=a.c\n+#include \"log.h\"\n=b.c\n+#include \"log.h\"\n=c.c\n+#include "
                      "\"log.h\"\n+#include \"net.h\"\n",
                      ".rr.");
    assert_mechanical("=a.py\n-  trace(x)\n@\n-    trace(x)\n@\n-trace(x)\n", ".rr");
    assert_mechanical(
        "=a.c\n" EDIT("a();", "a();\r") "@\n" EDIT("b();", "b();\r") "@\n" EDIT("c();", "c();\r"),
        "..rrrr");
}

#define NOTICE(name)                                                                               \
    "=" name ".c\n+/* Copyright the authors of this program.\n+ * It may be copied and changed "   \
    "by anybody,\n+ * so long as this notice stays. */\n+int " name ";\n"
#define FUNCTION(name)                                                                             \
    "+int " name "(void) {\n+    if (!" name                                                       \
    "_ready)\n+        return -EINVAL;\n+    return 0;\n+}\n"

TEST(new_code_repeats_only_by_long_stretches) {
    assert_mechanical(NOTICE("a") NOTICE("b") NOTICE("c"), "....rrr.rrr.");
    assert_mechanical("=a.c\n" FUNCTION("a") "@\n" FUNCTION("b") "@\n" FUNCTION("c"),
                      "...............");
    assert_mechanical("=a.c\n+}\n@\n+}\n@\n+}\n", "...");
}

TEST(any_other_edit_keeps_both_lines_on_show) {
    assert_mechanical(THREE_RENAMES "@\n" EDIT("fetch(url, 30);", "download(url, 31);"),
                      "..rrrr..");
    assert_mechanical(THREE_RENAMES "@\n" EDIT("if (!fetch(url))", "if (download(url))"),
                      "..rrrr..");
    assert_mechanical(THREE_RENAMES "@\n" EDIT("fetch(\"a b\");", "download(\"a  b\");"),
                      "..rrrr..");
    assert_mechanical(THREE_RENAMES "=c.py\n" EDIT("  fetch(url)", "download(url)"), "..rrrr..");
    assert_mechanical(
        "=a.py\n" EDIT("a(x)", "  a(x)") "@\n" EDIT("b(x)", "  b(x)") "@\n" EDIT("c(x)", "  c(x)"),
        "......");
}

TEST(changed_data_is_no_repeat) {
    assert_mechanical(
        "=a.c\n" EDIT("{0, 5, 0, 5, 0, 7},", "{1, 5, 1, 5, 1, 7},") "@\n" EDIT(
            "{0, 6, 0, 6, 0, 8},", "{1, 6, 1, 6, 1, 8},") "@\n" EDIT("{0, 4, 0, 4, 0, 9},",
                                                                     "{1, 4, 1, 4, 1, 9},"),
        "......");
}

TEST(a_near_miss_is_pointed_out) {
    assert_mechanical(THREE_RENAMES "@\n" EDIT("fetch(url);", "downlaod(url);"), "..rrrr.n");
    assert_mechanical(
        "=a.c\n" EDIT("get(a);", "get(repo, a);") "@\n" EDIT("get(b);", "get(repo, b);") "@\n" EDIT(
            "get(c);", "get(rep, c);") "@\n" EDIT("get(d);", "get(repo, d);"),
        "..rr.nrr");
}

TEST(an_example_in_a_folded_file_shows_nothing) {
    assert_mechanical(IN("a.lock", "alpha 12", "alpha 13") IN("b.lock", "bravo 12", "bravo 13")
                          IN("c.txt", "uses 12", "uses 13"),
                      "..rr..");
}

#define BLOCK(sign, in, third)                                                                     \
    sign in "file = open_file(path)\n" sign in "check_access(file, user)\n" sign third             \
            "\n" sign in "flush_buffers(file)\n" sign in "close_file(file)\n"

TEST(a_moved_line_differs_only_in_indentation) {
    assert_mechanical(
        "=a.c\n" BLOCK("-", "", "write(file)") "=b.c\n" BLOCK("+", "  ", " write(file)"),
        "mmmmmmmmmm");
    assert_mechanical("=a.c\n" BLOCK("-", "", "write(file)") "=b.c\n" BLOCK("+", "", "write(fill)"),
                      "mm.mmmm.mm");
    assert_mechanical(
        "=a.c\n" BLOCK("-", "", "write(file)") "=b.c\n" BLOCK("+", "", "write( file )"),
        "mmfmmmmfmm");
    assert_mechanical(
        "=a.py\n" BLOCK("-", "", "write(file)") "=b.py\n" BLOCK("+", "  ", "  write(file)"),
        "mmmmmmmmmm");
    assert_mechanical(
        "=a.py\n" BLOCK("-", "", "write(file)") "=b.py\n" BLOCK("+", "  ", "write(file)"),
        "mm.mmmm.mm");
    assert_mechanical(
        "=a.py\n" BLOCK("-", "", "write(file)") " if ready:\n" BLOCK("+", "  ", "  write(file)"),
        "..........");
    assert_mechanical(THREE_RENAMES
                      "@\n" BLOCK("-", "", "fetch(file)") "@\n" BLOCK("+", "", "download(file)"),
                      "..rrrrmmrmmmmrmm");
}

/* There are more small commits within reach than there are surveys kept. */
TEST(the_next_commits_are_surveyed_ahead_and_then_no_more) {
    Buffer log = {0};
    for (int i = 0; i < 200; i++) {
        buffer_printf(&log, "commit %040d\n\n    Rename\n\n", i);
        write_patch(THREE_RENAMES, &log);
    }
    Shown shown;
    View *view = show(&shown, buffer_slice(&log));
    const Outline *outline = view_outline(view);
    for (size_t commit = 0; commit + 1 < outline->commits.len; commit += 7) {
        for (size_t steps = 0; view_survey_ahead(view, outline->commits.at[commit].first); steps++)
            assert_true(steps < 100);
        Span next = document_commit_span(&shown.document, outline->commits.at[commit + 1].first);
        const Survey *survey = surveys_find(&view->caches->surveys, next, true);
        assert_true(survey && survey->mechanical == 4);
    }
    assert_int_equal(outline->commits.len, 200);
    hide(&shown);
    buffer_free(&log);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spacing_and_wrapping_are_format),
        cmocka_unit_test(a_string_is_never_reformatted),
        cmocka_unit_test(nor_are_tokens_that_join_or_split),
        cmocka_unit_test(nor_is_white_space_that_has_a_meaning),
        cmocka_unit_test(an_edit_made_three_times_is_shown_once),
        cmocka_unit_test(new_code_repeats_only_by_long_stretches),
        cmocka_unit_test(any_other_edit_keeps_both_lines_on_show),
        cmocka_unit_test(changed_data_is_no_repeat),
        cmocka_unit_test(a_near_miss_is_pointed_out),
        cmocka_unit_test(an_example_in_a_folded_file_shows_nothing),
        cmocka_unit_test(a_moved_line_differs_only_in_indentation),
        cmocka_unit_test(the_next_commits_are_surveyed_ahead_and_then_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
