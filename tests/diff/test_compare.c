#include "support/support.h"

#include "diff/compare.h"
#include "diff/writer.h"

#include <stdio.h>
#include <unistd.h>

/* What the last comparison wrote. */
static Buffer patch, problems;

static bool keep_problem(void *context, Slice line) {
    assert_int_equal(slice_find_byte(line, '\n'), NONE);
    buffer_printf(context, "%.*s\n", SLICE_ARGS(line));
    return true;
}

static CompareResult compare_operands(Operand old_side, Operand new_side, SpaceMode space) {
    buffer_clear(&patch);
    buffer_clear(&problems);
    return compare_paths(old_side, new_side, (CompareOptions){3, space},
                         (Sink){writer_keep, &patch}, (Sink){keep_problem, &problems});
}

static CompareResult compare(const char *old_path, const char *new_path) {
    return compare_operands((Operand){.path = old_path}, (Operand){.path = new_path}, SPACE_EXACT);
}

static void check_patch(const char *old_path, const char *new_path, const char *expected) {
    assert_int_equal(compare(old_path, new_path), *expected ? COMPARE_DIFFERENT : COMPARE_SAME);
    assert_slice(buffer_slice(&patch), expected);
    assert_slice(buffer_slice(&problems), "");
}

static void check_problems(const char *old_path, const char *new_path, const char *expected) {
    assert_int_equal(compare(old_path, new_path), COMPARE_TROUBLE);
    assert_slice(buffer_slice(&problems), expected);
}

static size_t count_in_patch(const char *part) {
    size_t count = 0;
    for (Slice rest = buffer_slice(&patch); rest.len > 0;)
        count += slice_starts(slice_cut(&rest, '\n'), part);
    return count;
}

TEST(two_files) {
    run("echo 1 >x; echo 2 >'y z'; echo 2 >'é\"\t'; mkdir d; echo 3 >d/x");
    check_patch("x", "x", "");
    check_patch("x", "y z", "--- x\n+++ y z\t\n@@ -1 +1 @@\n-1\n+2\n");
    check_patch("/dev/null", "é\"\t",
                "--- /dev/null\n+++ \"\\303\\251\\\"\\t\"\n@@ -0,0 +1 @@\n+2\n");
    check_patch("x", "d", "--- x\n+++ d/x\n@@ -1 +1 @@\n-1\n+3\n");
    check_patch("d/", "./x", "--- d/x\n+++ ./x\n@@ -1 +1 @@\n-3\n+1\n");
    check_problems("x", "no\nne", "no^Jne: No such file or directory\n");
}

TEST(texts_already_read) {
    run("echo 'a b' >x; mkdir d");
    Operand piped = {"-", "input", &SLICE("ab\n")};
    Operand file = {.path = "x", .label = "mine"};
    assert_int_equal(compare_operands(piped, file, SPACE_IGNORE_CHANGE), COMPARE_DIFFERENT);
    assert_slice(buffer_slice(&patch), "--- input\n+++ mine\n@@ -1 +1 @@\n-ab\n+a b\n");
    assert_int_equal(compare_operands(piped, file, SPACE_IGNORE_ALL), COMPARE_SAME);
    assert_int_equal(patch.len, 0);
    assert_int_equal(compare_operands(piped, (Operand){.path = "d"}, SPACE_EXACT), COMPARE_TROUBLE);
}

TEST(binary_files_are_named) {
    write_file("wide", SLICE("\xFF\xFEh\0i\0"));
    run("echo hi >text; cp wide copy; printf '%%8000s\\0' '' >late");
    check_patch("wide", "text", "Binary files wide and text differ\n");
    check_patch("wide", "copy", "");
    assert_int_equal(compare("text", "late"), COMPARE_DIFFERENT);
    assert_int_equal(count_in_patch("@@"), 1);
}

TEST(long_lines_apply) {
    run("printf '1\\n%%200000s\\n2' a >x; printf '1\\n%%200000s' b >y");
    assert_int_equal(compare("x", "y"), COMPARE_DIFFERENT);
    write_file("patch", buffer_slice(&patch));
    run("patch -s x patch && cmp x y");
}

static void make_changed_trees(void) {
    run("mkdir -p a/d a/gone b/d b/fresh/deep;"
        "seq 20 >a/d/f; seq 2 21 >b/d/f; echo 1 >a/d.c; echo 2 >b/d.c; echo 1 >a/d0; echo 2 >b/d0;"
        "echo same | tee a/same >b/same; echo old >a/gone/x; printf new >b/fresh/deep/y;"
        ": >b/empty; echo run | tee a/mode >b/mode; echo 1 >a/both; echo 2 >b/both;"
        "seq 50 | tee a/from >b/d/to; seq 60 | tee a/tool >b/tool2; chmod +x b/mode b/both b/tool2;"
        "echo 1 >'a/é\"'; echo 2 >'b/é\"'; echo 1 >'a/s p'; echo 3 >'b/s p';"
        "echo copy | tee a/gone/k a/gone/m b/fresh/m >b/fresh/z;"
        "ln -s nowhere a/lost; echo file >a/type; ln -s void b/type");
}

TEST(trees_are_written_as_git_writes_them) {
    make_changed_trees();
    run("printf 'x\\0' >a/bin; printf 'y\\0' >b/bin; printf 'z\\0' >b/bin2;"
        "echo was >a/turns; mkdir b/turns; echo is >b/turns/f");
    Buffer expected = {0};
    shell(&expected, "git init -q r; export GIT_DIR=r/.git; git --work-tree=a add -A;"
                     "old=$(git write-tree); git --work-tree=b add -A;"
                     "git diff --cached -M100%% $old | grep -av '^index '");
    run("mkdir a/.git b/d/.git; echo 1 >a/.git/HEAD; echo 2 >b/d/.git/HEAD");
    check_patch("a", "b/", buffer_text(&expected));
    check_patch("a", "a", "");
    buffer_free(&expected);
}

TEST(tree_patches_apply) {
    make_changed_trees();
    run(": >'b/no text'; seq 70 | tee 'a/old name' >'b/new name'; : >a/hollow;"
        "ln -s nowhere a/link; ln -s elsewhere b/link");
    assert_int_equal(compare("a", "b"), COMPARE_DIFFERENT);
    write_file("patch", buffer_slice(&patch));
    run("cp -RP a c; cd c; git apply ../patch");
    check_patch("c", "b", "");
    run("cd a; patch -s -p1 <../patch");
    check_patch("a", "b", "");
}

TEST(empty_files_are_never_renames) {
    run("mkdir a b; : >a/x; : >b/y");
    check_patch("a", "b",
                "diff --git a/x b/x\ndeleted file mode 100644\nindex e69de29..0000000\n"
                "diff --git a/y b/y\nnew file mode 100644\n");
}

TEST(links_are_followed) {
    run("mkdir a b a/d real; echo 1 >a/f; echo 2 >work; ln -s \"$PWD/work\" b/f;"
        "echo 3 | tee a/d/g >real/g; ln -s ../real b/d");
    check_patch("a", "b", "diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1 +1 @@\n-1\n+2\n");
}

TEST(link_loops_are_compared_as_text) {
    run("for t in a b; do mkdir -p $t/d; ln -s self $t/self; ln -s .. $t/d/up; ln -s .. $t/out;"
        "done");
    check_patch("a", "b", "");
    run("ln -s . b/here");
    check_patch("a", "b",
                "diff --git a/here b/here\nnew file mode 120000\n--- /dev/null\n+++ b/here\n"
                "@@ -0,0 +1 @@\n+.\n\\ No newline at end of file\n");
}

TEST(links_that_fan_out_are_cut_short) {
    run("mkdir a b 30; echo leaf >30/f; ln -s ../0 b/top; for i in $(seq 0 29); do mkdir $i;"
        "ln -s ../$((i + 1)) $i/l; ln -s ../$((i + 1)) $i/r; done");
    assert_int_equal(compare("a", "b"), COMPARE_TROUBLE);
    assert_contains(buffer_text(&problems), "links have led to this folder 64 times");
    assert_int_equal(count_in_patch("+leaf"), 64);
}

TEST(special_files_are_named) {
    run("mkdir a b; mkfifo a/p b/q; echo 1 >b/p; ln -s /dev/null a/n");
    check_patch("a", "b",
                "File a/n is a device while file b/n is missing\n"
                "File a/p is a fifo while file b/p is a regular file\n"
                "File a/q is missing while file b/q is a fifo\n");
    check_problems("a/p", "b/p", "a/p: not a regular file\n");
}

TEST(unreadable_entries_are_no_deletions) {
    run("mkdir -p a/d b/d a/e b/e; for f in d/x e/x f z; do echo 1 >a/$f; echo 2 >b/$f; done;"
        "chmod -R a+rX .; chmod 0 b/d b/f; chmod 444 b/e");
    /* Permissions do not bind root. */
    uid_t user = geteuid();
    if (user == 0 && seteuid(1) != 0)
        skip();
    CompareResult result = compare("a", "b");
    assert_int_equal(seteuid(user), 0);
    assert_int_equal(result, COMPARE_TROUBLE);
    assert_slice(buffer_slice(&problems),
                 "b/d: Permission denied\nb/e/x: Permission denied\nb/f: Permission denied\n");
    assert_slice(buffer_slice(&patch),
                 "diff --git a/z b/z\n--- a/z\n+++ b/z\n@@ -1 +1 @@\n-1\n+2\n");
}

TEST(limits_are_reported) {
    run("mkdir a; p=b; for i in $(seq %d); do p=$p/d; done; mkdir -p $p/d;"
        "echo within >$p/f; echo beyond >$p/d/f; : >b/big",
        LIMIT_TREE_DEPTH);
    assert_int_equal(truncate("b/big", LIMIT_COMPARED_BYTES + 1), 0);
    assert_int_equal(compare("a", "b"), COMPARE_TROUBLE);
    assert_contains(buffer_text(&problems), "/d: deeper than the limit of 256 folders\n");
    assert_contains(buffer_text(&problems), "b/big: larger than the limit of 1023 MiB\n");
    assert_int_equal(count_in_patch("+within"), 1);
    assert_int_equal(count_in_patch("diff "), 1);
    check_problems("/dev/null", "b/big", "b/big: larger than the limit of 1023 MiB\n");
}

static bool refuse(void *context, __attribute__((unused)) Slice bytes) {
    ++*(size_t *)context;
    return false;
}

/* Enough files to be shared among threads. */
TEST(many_files_keep_their_order) {
    enum { FILES = 1500 };
    run("mkdir a b");
    Buffer expected = {0};
    for (int i = 0; i < FILES; i++) {
        char name[32];
        snprintf(name, sizeof name, "a/x%04d", i);
        write_file(name, SLICE("one content\n"));
        snprintf(name, sizeof name, "b/y%04d", i);
        write_file(name, SLICE("one content\n"));
        buffer_printf(&expected,
                      "diff --git a/x%04d b/y%04d\nsimilarity index 100%%\n"
                      "rename from x%04d\nrename to y%04d\n",
                      i, i, i, i);
        if (i == FILES / 2) { /* too large for a helper, so the rest must wait for it */
            run("truncate -s 17M a/y0750z b/y0750z; echo >>b/y0750z");
            buffer_add_text(&expected, "diff --git a/y0750z b/y0750z\n"
                                       "Binary files a/y0750z and b/y0750z differ\n");
        }
    }
    check_patch("a", "b", buffer_text(&expected));
    buffer_free(&expected);

    size_t writes = 0;
    Sink closed = {refuse, &writes};
    compare_paths((Operand){.path = "a"}, (Operand){.path = "b"}, (CompareOptions){0}, closed,
                  closed);
    assert_int_equal(writes, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCRATCH_TEST(two_files),
        SCRATCH_TEST(texts_already_read),
        SCRATCH_TEST(binary_files_are_named),
        SCRATCH_TEST(long_lines_apply),
        SCRATCH_TEST(trees_are_written_as_git_writes_them),
        SCRATCH_TEST(tree_patches_apply),
        SCRATCH_TEST(empty_files_are_never_renames),
        SCRATCH_TEST(links_are_followed),
        SCRATCH_TEST(link_loops_are_compared_as_text),
        SCRATCH_TEST(links_that_fan_out_are_cut_short),
        SCRATCH_TEST(special_files_are_named),
        SCRATCH_TEST(unreadable_entries_are_no_deletions),
        SCRATCH_TEST(limits_are_reported),
        SCRATCH_TEST(many_files_keep_their_order),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    buffer_free(&patch);
    buffer_free(&problems);
    return failed;
}
